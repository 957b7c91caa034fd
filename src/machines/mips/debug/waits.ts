import type { Unwatch, Wait } from '../../../debug/target.ts';
import { LED_OFFSET } from '../../../devices/displays/led-panel.ts';
import type { MipsMachine } from '../machine.ts';
import { READ_TIME, SLEEP } from '../system/services.ts';

const SERVICES = { clock: READ_TIME, sleep: SLEEP };

/** A MIPS program sleeps and reads the clock by system calls, and polls the key registers. */
export function watchWaits(
  machine: MipsMachine,
  kind: Wait,
  onWait: (address: number, instructions: number) => unknown,
): Unwatch {
  const { cpu, image } = machine;
  const report = (): unknown => onWait(cpu.pc, machine.instructions + cpu.elapsed);
  if (kind !== 'keys') {
    return machine.watch({ service: SERVICES[kind], syscall: report });
  }
  const { start } = image.layout.devices;
  return machine.watch({ ranges: [{ start, end: start + LED_OFFSET }], load: report });
}
