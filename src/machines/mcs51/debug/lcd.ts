import { msToTicks } from '../../../core/machine.ts';
import { type LcdBusWatcher, type LcdDecoder, lcdDisplay } from '../../../debug/lcd/decoder.ts';
import type { TargetDisplay } from '../../../debug/target.ts';
import { BOTH } from '../parts/lcd/checks/check.ts';
import type { LcdPort, Link } from '../parts/lcd/links/link.ts';
import type { LcdModule } from '../parts/lcd/module.ts';
import type { DisplayCpu } from '../parts/part.ts';

/** Firmware that has left the LCD alone for this long has finished drawing. */
const QUIET_MS = 5;

/** The debugger watches an LCD from between its link and its module, so neither knows of it. */
export function lcdTarget(
  decoder: LcdDecoder,
  link: Link,
  module: LcdModule,
  cpu: DisplayCpu,
): TargetDisplay {
  const setWatcher = (watcher: LcdBusWatcher | null): void =>
    link.connect(watcher ? watchedPort(module, watcher) : module);
  return lcdDisplay(decoder, { ...cpu, setWatcher }, msToTicks(cpu, QUIET_MS));
}

function watchedPort(module: LcdModule, watcher: LcdBusWatcher): LcdPort {
  return {
    write(isData, byte) {
      watcher.before(isData ? 'write' : 'command', byte, module.selected);
      module.write(isData, byte);
      watcher.after();
    },
    output: (isData) => module.output(isData),
    read() {
      watcher.before('read', module.output(true), module.selected);
      module.read();
      watcher.after();
    },
    reset() {
      watcher.before('reset', 0, BOTH);
      module.reset();
      watcher.after();
    },
  };
}
