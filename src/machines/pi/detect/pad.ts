/** Finds a pad's three pins, from how a program drives two of them and what it makes of the third. */
import { hashNumbers } from '../../../core/hash.ts';
import type { PiMachine } from '../machine.ts';
import { HEADER_PINS, nextPolls, PIN_REGISTERS } from './probe.ts';

/** Few enough to leave some of a NES pad's eight bits to be read. */
const CLOCKS_TO_BE_SURE = 4;

export interface PadLines {
  readonly latch: number;
  readonly clock: number;
}

/** Listens for a pulse on one pin, followed by pulses on another with reads between them. */
export class PadListener {
  lines: PadLines | undefined;
  /** The pins that have ever been set high. */
  driven = 0;
  #levels = 0;
  #hasRead = false;
  /** For each pin: the other pin that fell last, and its own rises since then. */
  readonly #pins = HEADER_PINS.map(() => ({ after: -1, rises: 0 }));

  read(): void {
    this.#hasRead = true;
  }

  follow(levels: number): void {
    const [rose, fell] = [levels & ~this.#levels, ~levels & this.#levels];
    this.#levels = levels;
    this.driven |= levels;
    this.#pins.forEach((state, pin) => {
      const others = fell & ~(1 << pin);
      if (others) Object.assign(state, { after: 31 - Math.clz32(others), rises: 0 });
      if (!(rose & (1 << pin) && this.#hasRead && state.after >= 0)) return;
      if (++state.rises === CLOCKS_TO_BE_SURE) this.lines ??= { latch: state.after, clock: pin };
    });
    if (rose) this.#hasRead = false;
  }
}

/**
 * The pins whose level the program keeps, in a machine that is part of the way through reading its
 * pad. Each is inverted for two reads. A third read then replaces any copy of the whole register.
 */
export function findDataPins(machine: PiMachine): number[] {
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
