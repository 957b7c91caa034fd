import type { Code } from '../cpu/code.ts';

/** How often each instruction of a text segment has been interpreted, by all machines together. */
export class Heat {
  readonly #start: number;
  readonly #counts: Float64Array;

  constructor({ range, placing }: Code) {
    this.#start = range.start;
    this.#counts = new Float64Array(placing.count);
  }

  at(address: number): number {
    return this.#counts[(address - this.#start) / 4];
  }

  set(address: number, count: number): void {
    this.#counts[(address - this.#start) / 4] = count;
  }

  /** Takes over a machine's counts. */
  collect(code: Code): void {
    code.moveHeatTo(this.#counts);
  }

  /** Keeps this share of each count, but takes none below `least`. */
  cool(share: number, least: number, { length }: Code): void {
    const counts = this.#counts;
    for (let i = 0; i < length; i++) {
      if (counts[i] > least) counts[i] = Math.max(least, counts[i] * share);
    }
  }

  /** The addresses in a machine's code that have run at least this often, in order. */
  from(least: number, { length }: Code): number[] {
    const counts = this.#counts;
    const addresses: number[] = [];
    for (let i = 0; i < length; i++) if (counts[i] >= least) addresses.push(this.#start + 4 * i);
    return addresses;
  }
}
