/** Settles a pad's three pins: the two that a trial saw driven, and the one whose level is kept. */
import { hashNumbers } from '../../../core/hash.ts';
import type { Detections } from '../../../core/settings.ts';
import type { PiMachine } from '../machine.ts';
import { COURSE_PAD } from '../settings.ts';
import { HEADER_PINS, nextPolls, PIN_REGISTERS } from './answered-inputs.ts';
import type { PiTrial } from './trial.ts';

const COURSE_OUTPUTS = (1 << 9) | (1 << 11);
const COURSE_DATA_PIN = 10;

export function findPad({ machine, pad }: PiTrial): Detections | undefined {
  if (!pad.lines) {
    const outputs = machine.board.header.gpio.outputPins | pad.driven;
    const isCourse = (outputs & COURSE_OUTPUTS) === COURSE_OUTPUTS;
    const evidence = 'usual where GPIO 9 and 11 are outputs';
    return isCourse ? { pad: { value: COURSE_PAD, evidence } } : undefined;
  }
  const { latch, clock } = pad.lines;
  const pins = findDataPins(machine).filter((pin) => pin !== latch && pin !== clock);
  const usual = [latch, clock].includes(COURSE_DATA_PIN) ? 4 : COURSE_DATA_PIN;
  const data = pins.length === 0 || pins.includes(usual) ? usual : pins[0];
  const how = pins.length === 0 ? 'usually go with' : 'are clocked as it reads';
  const evidence = `GPIO ${latch} and ${clock} ${how} GPIO ${data}`;
  return { pad: { value: [latch, data, clock].join(), evidence } };
}

/**
 * The pins whose level the program keeps, in a machine that is part of the way through reading its
 * pad. Each is inverted for two reads. A third read then replaces any copy of the whole register.
 */
function findDataPins(machine: PiMachine): number[] {
  const { engine } = machine.cpu;
  const everything = { start: 0, end: machine.wiring.model.gpuMemory.start };
  const [, second, third] = nextPolls(machine, PIN_REGISTERS, 3);
  if (third === undefined) return [];
  const start = machine.save();
  const runWith = (pins: number): void => {
    machine.restore(start);
    machine.board.header.invert(pins);
    machine.run(second + 1);
    machine.board.header.invert(pins);
    // A few more instructions let unoptimised code store what it has read.
    machine.run(third + 8);
  };
  engine.ram.takeWritten(everything);
  runWith(0);
  const written = engine.ram.takeWritten(everything);
  const hashState = (): number =>
    written.reduce(
      (hash, { start, end }) => hashNumbers(engine.ram.view(start, end - start), hash),
      hashNumbers(engine.registerFile),
    );
  const unchanged = hashState();
  return HEADER_PINS.filter((pin) => {
    runWith(1 << pin);
    return hashState() !== unchanged;
  });
}
