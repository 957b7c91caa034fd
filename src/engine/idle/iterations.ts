import type { Counter } from '../bus.ts';
import { exactly, type Interval, type Unknown } from './intervals.ts';

/**
 * The iterations of a loop that one dry run stands for. It is the unknown of every induction
 * variable, and it makes an unknown of each reading of the time. If the run fails, it can often tell
 * where.
 */
export class Iterations implements Unknown {
  readonly count: number;
  /** The length of one iteration. */
  readonly #ticks: number;
  /** The latest unknown to decide something differently part of the way, and how far that is. */
  #crossing: { valueAt(iteration: number): number; share: number } | undefined;

  constructor(count: number, ticks: number) {
    this.count = count;
    this.#ticks = ticks;
  }

  crosses(share: number): void {
    this.#crossing = { valueAt: (iteration) => iteration, share };
  }

  /** What a counter reads in these iterations, if the first of them reads it at `tick`. */
  readings(counter: Counter, tick: number): Interval {
    const first = counter(tick);
    const last = counter(tick + (this.count - 1) * this.#ticks);
    if (first === last) return exactly(BigInt(first));
    const crosses = (share: number): void => {
      this.#crossing = {
        valueAt: (iteration) => Number(counter(tick + iteration * this.#ticks)),
        share,
      };
    };
    // Failing a better clue, the iterations are alike until a reading first changes.
    if (!this.#crossing) crosses(1 / (Number(last) - Number(first)));
    return { first: BigInt(first), last: BigInt(last), unknown: { crosses } };
  }

  /** How many iterations come before the latest crossing, which has probably ended the loop. */
  beforeCrossing(): number | undefined {
    if (!this.#crossing) return undefined;
    const { valueAt, share } = this.#crossing;
    const first = valueAt(0);
    // The margin makes up for the rounding of the share.
    const distance = (valueAt(this.count - 1) - first) * share - 1e-3;
    let [before, after] = [0, this.count - 1];
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (valueAt(middle) - first < distance) before = middle;
      else after = middle;
    }
    return after;
  }
}
