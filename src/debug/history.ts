import type { Timeline } from '../core/timeline.ts';
import { Run, type Task } from './run.ts';
import { type HistorySearch, searchBack } from './search-back.ts';
import type { DebugTarget } from './target.ts';

/**
 * Searches a timeline's past by running it again. That is done on replicas, which are further
 * machines of the same program, so the machine that the user sees never moves during a search.
 */
export class History {
  readonly #timeline: Timeline;
  readonly #start: () => DebugTarget;
  readonly #replicas: DebugTarget[] = [];

  constructor(timeline: Timeline, start: () => DebugTarget) {
    this.#timeline = timeline;
    this.#start = start;
  }

  /** Lends a replica for a task, which must begin with a seek. */
  *withReplica<Result>(job: (replica: Run) => Task<Result>): Task<Result> {
    const target = this.#replicas.pop() ?? this.#start();
    try {
      return yield* job(new Run(target, this.#timeline.fork(target.machine)));
    } finally {
      this.#replicas.push(target);
    }
  }

  /** Lends a replica, with no timeline, for work that is done at once. */
  borrow<Result>(job: (replica: DebugTarget) => Result): Result {
    const target = this.#replicas.pop() ?? this.#start();
    try {
      return job(target);
    } finally {
      this.#replicas.push(target);
    }
  }

  /** The last results before a tick, oldest first. The search goes back by keyframes. */
  findLast<Found>(before: number, search: HistorySearch<Found>): Task<Found[]> {
    return this.withReplica((replica) => searchBack(replica, before, search));
  }

  /** Bisects for the tick on which a condition becomes true. It must hold from then until `end`. */
  findFirst(end: number, holds: (target: DebugTarget) => boolean): Task<number> {
    return this.withReplica(function* (replica) {
      let [low, high] = [-1, end];
      while (high - low > 1) {
        const middle = Math.floor((low + high) / 2);
        const { tick } = replica.timeline.keyframeBefore(middle);
        const tried = tick > low ? tick : middle;
        yield* replica.seek(tried);
        if (holds(replica.target)) high = tried;
        else low = tried;
      }
      return low;
    });
  }
}
