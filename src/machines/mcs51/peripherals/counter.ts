/** The arithmetic of every timer, so that none is ever stepped a count at a time. */

/** Something that ticks in step with the crystal: `ticks` times in every `cycles`. */
export class TickRate {
  readonly #ticks: number;
  readonly #cycles: number;

  constructor(ticks: number, cycles: number) {
    this.#ticks = ticks;
    this.#cycles = cycles;
  }

  between(from: number, to: number): number {
    return this.#before(to) - this.#before(from);
  }

  /** The cycle on which `count` more ticks will have come. */
  after(now: number, count: number): number {
    return Math.ceil(((this.#before(now) + count) * this.#cycles) / this.#ticks);
  }

  #before(cycle: number): number {
    return Math.floor((cycle * this.#ticks) / this.#cycles);
  }
}

/** A counter that goes up to `size`, and then starts again from `reload`. */
export class ReloadCounter {
  value = 0;
  size = 0;
  reload = 0;

  load(value: number, size: number, reload: number): this {
    this.value = value;
    this.size = size;
    this.reload = reload;
    return this;
  }

  /** Gives the number of overflows. */
  add(counts: number): number {
    const past = this.value + counts - this.size;
    if (past < 0) {
      this.value += counts;
      return 0;
    }
    const period = this.size - this.reload;
    this.value = this.reload + (past % period);
    return 1 + Math.floor(past / period);
  }

  countsTo(overflows: number): number {
    return this.size - this.value + (overflows - 1) * (this.size - this.reload);
  }
}
