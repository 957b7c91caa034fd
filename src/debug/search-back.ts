/** Searches the past from its latest stretch to its earliest, on a replica and on any workers. */
import { type Excerpt, excerptOf } from './excerpt.ts';
import { type Run, type Task, withWatch } from './run.ts';
import { type Dependencies, keyframesBack, mayWriteBefore, skipBack } from './skip-back.ts';
import type { DebugTarget, Unwatch } from './target.ts';

/** A restore can cost half of what the time up to the next keyframe does, so stretches grow. */
const keyframesIn = (round: number): number => Math.min(1 + (round >> 2), 8);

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
  readonly workers?: SearchWorkers<Found>;
}

/** Replicas on other threads, which set the same watchers. They last for one search. */
export interface SearchWorkers<Found> {
  readonly hasRoom: boolean;
  /** Calls `done` with the last results in an excerpt, unless its worker fails. */
  search(excerpt: Excerpt, done: (found: readonly Found[]) => void): void;
  close(): void;
}

interface Stretch<Found> {
  readonly from: number;
  readonly to: number;
  /** Undefined until the stretch has been run, here or by a worker. */
  found?: readonly Found[];
}

/** The last results before a tick, oldest first. */
export function* searchBack<Found>(
  replica: Run,
  before: number,
  search: HistorySearch<Found>,
): Task<Found[]> {
  const { count = 1, workers } = search;
  try {
    const stretches = yield* shareOut(replica, before, search);
    // The replica never waits for a worker, so one that is slow or has failed holds nothing up.
    for (;;) {
      const needed = stretches.slice(0, countNeeded(stretches, count));
      const unfinished = needed.findLast(({ found }) => !found);
      if (!unfinished)
        return needed
          .toReversed()
          .flatMap(({ found = [] }) => found)
          .slice(-count);
      yield* replica.seek(unfinished.from);
      yield* runStretch(replica, unfinished, search, () => undefined);
    }
  } finally {
    workers?.close();
  }
}

/**
 * Cuts the past into stretches, latest first, until they are known to hold enough results. Each goes
 * to a worker if one has room, and is otherwise run here.
 */
function* shareOut<Found>(
  replica: Run,
  before: number,
  search: HistorySearch<Found>,
): Task<Stretch<Found>[]> {
  const { count = 1, earliest = 0, likelyFrom = before, workers } = search;
  const { timeline, machine } = replica;
  const stretches: Stretch<Found>[] = [];
  const isEnough = (): boolean => countNeeded(stretches, count) !== undefined;
  let dependencies: Dependencies | undefined;
  let to = before;
  const isWorthRunning = (tick: number): boolean =>
    tick === to ||
    (tick > earliest && (!dependencies || mayWriteBefore(timeline, tick, dependencies)));
  while (to > Math.max(0, earliest) && !isEnough()) {
    const from =
      likelyFrom < to
        ? likelyFrom
        : keyframesBack(timeline, to, keyframesIn(stretches.length), isWorthRunning);
    const stretch: Stretch<Found> = { from, to };
    stretches.push(stretch);
    yield* replica.seek(from);
    dependencies = search.dependsOn?.(replica.target);
    const modeAtFrom = dependencies?.mode();
    const progress = (): number => (before - to + machine.now - from) / before;
    if (machine.canSendSnapshots && workers?.hasRoom) {
      workers.search(excerptOf(timeline, to), (found) => {
        stretch.found = found;
      });
      yield progress();
    } else yield* runStretch(replica, stretch, search, progress);
    to =
      dependencies && !isEnough() ? yield* skipBack(replica, from, dependencies, modeAtFrom) : from;
  }
  return stretches;
}

/** How many of the latest stretches are known to hold `count` results between them, if any are. */
function countNeeded(stretches: readonly Stretch<unknown>[], count: number): number | undefined {
  let [needed, sum] = [0, 0];
  while (sum < count && needed < stretches.length) sum += stretches[needed++].found?.length ?? 0;
  return sum < count ? undefined : needed;
}

/** Runs a stretch from its start, where the replica must be. It stops if a worker finishes first. */
function* runStretch<Found>(
  replica: Run,
  stretch: Stretch<Found>,
  { watch, count = 1 }: HistorySearch<Found>,
  progress: () => number | undefined,
): Task {
  const latest: Found[] = [];
  const unwatch = watch(replica.target, (each) => {
    if (latest.push(each) > 2 * count) latest.splice(0, count);
  });
  for (const _ of withWatch(unwatch, replica.runTo(stretch.to))) {
    yield progress();
    if (stretch.found) return;
  }
  stretch.found ??= latest;
}
