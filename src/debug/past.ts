import type { Timeline } from '../core/timeline.ts';
import type { Probe, Unwatch } from './probe.ts';
import { Run, type Task, watching } from './run.ts';

export interface Search<Found> {
  /** Sets the watchers, on a machine that is about to run a stretch again. */
  watch(probe: Probe, found: (each: Found) => void): Unwatch;
  /** How many are wanted. The default is one. */
  readonly count?: number;
  /** Goes back from a tick over whatever is known to hold nothing. */
  skip?(tick: number): number;
  /** One is likely after this tick, so that stretch is tried first. */
  readonly likelyFrom?: number;
}

/** Re-runs a timeline on spare machines, so that the one on show never moves to find something. */
export class Past {
  readonly #timeline: Timeline;
  readonly #start: () => Probe;
  readonly #spare: Probe[] = [];

  constructor(timeline: Timeline, start: () => Probe) {
    this.#timeline = timeline;
    this.#start = start;
  }

  /** Lends a machine, which must first be sent somewhere. */
  *visit<Result>(job: (scout: Run) => Task<Result>): Task<Result> {
    const probe = this.#spare.pop() ?? this.#start();
    try {
      return yield* job(new Run(probe, this.#timeline.fork(probe.machine)));
    } finally {
      this.#spare.push(probe);
    }
  }

  /** Lends a machine for work that is done at once. */
  borrow<Result>(job: (replica: Probe) => Result): Result {
    const probe = this.#spare.pop() ?? this.#start();
    try {
      return job(probe);
    } finally {
      this.#spare.push(probe);
    }
  }

  /** The last things found before a tick, oldest first. It goes back a keyframe at a time. */
  findLast<Found>(before: number, search: Search<Found>): Task<Found[]> {
    const { count = 1, skip = (tick) => tick, likelyFrom = before } = search;
    return this.visit(function* (scout) {
      let all: Found[] = [];
      for (let to = skip(before); to > 0 && all.length < count; ) {
        const from = likelyFrom < to ? likelyFrom : scout.timeline.keyframeBefore(to - 1).tick;
        const latest: Found[] = [];
        yield* scout.seek(from);
        const unwatch = search.watch(scout.probe, (each) => {
          if (latest.push(each) > 2 * count) latest.splice(0, count);
        });
        yield* watching(unwatch, scout.on(to));
        all = [...latest, ...all].slice(-count);
        to = skip(from);
        yield 1 - to / before;
      }
      return all;
    });
  }

  /** The first tick after which a thing is so, given that it is by `end` and then stays so. */
  findFirst(end: number, isSo: (probe: Probe) => boolean): Task<number> {
    return this.visit(function* (scout) {
      let [low, high] = [-1, end];
      while (high - low > 1) {
        const middle = Math.floor((low + high) / 2);
        const { tick } = scout.timeline.keyframeBefore(middle);
        const tried = tick > low ? tick : middle;
        yield* scout.seek(tried);
        if (isSo(scout.probe)) high = tried;
        else low = tried;
      }
      return low;
    });
  }
}
