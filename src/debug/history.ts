import type { Timeline } from '../core/timeline.ts';
import { Run, type Task, withWatch } from './run.ts';
import { type Dependencies, keyframesBack, mayWriteBefore, skipBack } from './skip-back.ts';
import type { DebugTarget, Unwatch } from './target.ts';

/** A restore can cost half of what the stretch after it does, so a long search runs several at a time. */
const stretchesIn = (round: number): number => Math.min(1 + (round >> 2), 8);

export interface HistorySearch<Found> {
  /** Sets watchers on a replica that is about to run part of the past again. */
  watch(target: DebugTarget, found: (each: Found) => void): Unwatch;
  /** How many results are wanted. The default is one. */
  readonly count?: number;
  /** The search may give up once it has gone back this far. */
  readonly earliest?: number;
  /** A result is likely after this tick, so the search starts there and not at a keyframe. */
  readonly likelyFrom?: number;
  /** Lets the search skip time in which nothing that it looks for can happen. */
  dependsOn?(target: DebugTarget): Dependencies | undefined;
}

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
    const { count = 1, earliest = 0, likelyFrom = before } = search;
    return this.withReplica(function* (replica) {
      const { timeline } = replica;
      let all: Found[] = [];
      let dependencies: Dependencies | undefined;
      let to = before;
      const isWorthRunning = (tick: number): boolean =>
        tick === to ||
        (tick > earliest && (!dependencies || mayWriteBefore(timeline, tick, dependencies)));
      for (let round = 0; all.length < count && to > Math.max(0, earliest); round++) {
        const from =
          likelyFrom < to
            ? likelyFrom
            : keyframesBack(timeline, to, stretchesIn(round), isWorthRunning);
        const latest: Found[] = [];
        yield* replica.seek(from);
        dependencies = search.dependsOn?.(replica.target);
        const modeAtFrom = dependencies?.mode();
        const unwatch = search.watch(replica.target, (each) => {
          if (latest.push(each) > 2 * count) latest.splice(0, count);
        });
        yield* withWatch(unwatch, runWithProgress(replica, to, before));
        all = [...latest, ...all].slice(-count);
        to =
          dependencies && all.length < count
            ? yield* skipBack(replica, from, dependencies, modeAtFrom)
            : from;
      }
      return all;
    });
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

/** Runs one stretch of a search that goes back from `before`, yielding the share of that covered. */
function* runWithProgress(replica: Run, to: number, before: number): Task {
  const from = replica.machine.now;
  for (const _ of replica.runTo(to)) yield (before - to + replica.machine.now - from) / before;
}
