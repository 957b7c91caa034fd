/** Finds, from what keyframes know, the time that a search of the past need not run. */
import type { Timeline } from '../core/timeline.ts';
import type { Cell } from './api.ts';
import type { Run, Task } from './run.ts';

/**
 * The signs that an event may have happened: a write to some RAM, or a rise in a count, such as that
 * of a display's changes of mode. A search skips the time that shows neither.
 */
export interface Causes {
  /** The RAM to look at. It is at the same address for as long as the count is unchanged. */
  readonly bytes: Cell | undefined;
  /** Reads the count from the replica, wherever that then is. */
  count(): number;
}

/** Goes back from a tick by up to `most` keyframes, while the stretch before a tick passes a test. */
export function keyframesBack(
  timeline: Timeline,
  tick: number,
  most: number,
  passes: (tick: number) => boolean,
): number {
  let reached = tick;
  for (let i = 0; i < most && reached > 0 && passes(reached); i++) {
    reached = timeline.keyframeBefore(reached - 1).tick;
  }
  return reached;
}

/** Whether the stretch between keyframes that leads up to a tick may write a search's RAM. */
export function mayWriteBefore(timeline: Timeline, tick: number, { bytes }: Causes): boolean {
  const { address = 0, size = 0 } = bytes ?? {};
  const written = timeline.writtenAround(tick - 1);
  return written.some(({ start, end }) => start < address + size && address < end);
}

/**
 * Goes back from a tick over whole stretches in which no cause occurs. `count` is the count at that
 * tick. Returns the tick reached.
 */
export function* skipBack(replica: Run, tick: number, causes: Causes, count: number): Task<number> {
  const { timeline } = replica;
  const isUnwritten = (at: number): boolean => !mayWriteBefore(timeline, at, causes);
  // Reading the count takes a restore, so the steps double until one goes too far.
  for (let [reached, stretches] = [tick, 1]; ; ) {
    const tried = keyframesBack(timeline, reached, stretches, isUnwritten);
    if (tried === reached) return reached;
    yield* replica.seek(tried);
    yield;
    if (causes.count() === count) [reached, stretches] = [tried, 2 * stretches];
    else if (stretches === 1) return reached;
    else stretches = 1;
  }
}
