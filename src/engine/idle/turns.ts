import type { Counter } from '../bus.ts';
import { exactly, type Interval, type Unknown } from './intervals.ts';

/**
 * The turns of a loop that one dry run stands for. It is the unknown of every induction variable, and
 * it makes an unknown of each reading of the time. If the run fails, it can often tell where.
 */
export class Turns implements Unknown {
  readonly count: number;
  /** The length of one turn. */
  readonly #ticks: number;
  /** The latest unknown to decide something differently part of the way, and how far that is. */
  #crossing: { valueAt(turn: number): number; share: number } | undefined;

  constructor(count: number, ticks: number) {
    this.count = count;
    this.#ticks = ticks;
  }

  crosses(share: number): void {
    this.#crossing = { valueAt: (turn) => turn, share };
  }

  /** What a counter reads in these turns, if the first of them reads it at `tick`. */
  readings(counter: Counter, tick: number): Interval {
    const first = counter(tick);
    const last = counter(tick + (this.count - 1) * this.#ticks);
    if (first === last) return exactly(BigInt(first));
    const crosses = (share: number): void => {
      this.#crossing = { valueAt: (turn) => Number(counter(tick + turn * this.#ticks)), share };
    };
    // Failing a better clue, the turns are alike until a reading first changes.
    if (!this.#crossing) crosses(1 / (Number(last) - Number(first)));
    return { first: BigInt(first), last: BigInt(last), unknown: { crosses } };
  }

  /** How many turns come before the latest crossing, which has probably ended the loop. */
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
