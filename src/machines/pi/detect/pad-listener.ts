/** Finds a pad's latch and clock, from how a program drives them during a trial. */
import { HEADER_PINS } from './answered-inputs.ts';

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
