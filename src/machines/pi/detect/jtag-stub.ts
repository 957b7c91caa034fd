/**
 * A course's boards may boot a stub that only turns on JTAG, and games are then sent to them.
 * Students keep that stub beside their own program.
 */
import { resolveSettings, valuesOf } from '../../../core/settings.ts';
import { MODELS } from '../board/models.ts';
import { wiringOf } from '../board/wiring.ts';
import { isParked } from '../explain/stop.ts';
import type { PiImage } from '../image.ts';
import { PiMachine } from '../machine.ts';
import { addressText, SETTINGS } from '../settings.ts';

const MOST_BYTES = 0x2000;
const MOST_INSTRUCTIONS = 20_000;
/** GPFSEL2 gives JTAG its data, clock and mode pins with function 4 on GPIO 24, 25 and 27. */
const JTAG_PINS = { register: 8, mask: 0o70770000, functions: 0o30330000 };

/** Both the search for an image and the warning ask. */
const VERDICTS = new WeakMap<PiImage, boolean>();

export function isJtagStub(image: PiImage): boolean {
  const isStub = VERDICTS.get(image) ?? behavesAsStub(image);
  VERDICTS.set(image, isStub);
  return isStub;
}

/** Whether it turns on JTAG and parks at once, with no text and at most a dot as a sign of life. */
function behavesAsStub(image: PiImage): boolean {
  if (image.cpu.name !== 'A32' || image.bytes.length > MOST_BYTES) return false;
  return (['pi1', 'pi2'] as const).some((board) => {
    const choices = { board, load_address: addressText(image.cpu.loadAddress) };
    const machine = new PiMachine(image, wiringOf(valuesOf(resolveSettings(SETTINGS, choices))), 1);
    let dots = 0;
    machine.watch({ ranges: [MODELS[board].gpuMemory], store: () => ++dots > 1 });
    machine.run(MOST_INSTRUCTIONS);
    const functions = machine.board.header.gpio.read(JTAG_PINS.register) & JTAG_PINS.mask;
    const isSilent = dots <= 1 && machine.output === '';
    const isStub =
      functions === JTAG_PINS.functions && isSilent && isParked(machine.execution.state);
    machine.dispose();
    return isStub;
  });
}
