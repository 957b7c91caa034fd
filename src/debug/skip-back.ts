/** Finds, from what keyframes know, the time that a search of the past need not run. */
import type { Cell } from './api.ts';
import type { Run, Task } from './run.ts';

/** Whatever a search looks for needs a write to some RAM, or else makes a count go up. */
export interface Causes {
  /** The RAM, which stays the same while the count does. */
  readonly bytes: Cell | undefined;
  /** Reads the count from the replica, wherever that then is. */
  count(): number;
}

/**
 * Goes back from a tick over whole stretches between keyframes in which no cause occurs. `count` is
 * the count at that tick. Returns the tick reached.
 */
export function* skipBack(replica: Run, tick: number, causes: Causes, count: number): Task<number> {
  const { timeline } = replica;
  const { address = 0, size = 0 } = causes.bytes ?? {};
  const isUnwritten = (before: number): boolean =>
    !timeline
      .writtenAround(before - 1)
      .some(({ start, end }) => start < address + size && address < end);
  // Reading the count takes a restore, so the steps double until one goes too far.
  for (let [reached, stretches] = [tick, 1]; ; ) {
    let tried = reached;
    for (let i = 0; i < stretches && tried > 0 && isUnwritten(tried); i++) {
      tried = timeline.keyframeBefore(tried - 1).tick;
    }
    if (tried === reached) return reached;
    yield* replica.seek(tried);
    yield;
    if (causes.count() === count) [reached, stretches] = [tried, 2 * stretches];
    else if (stretches === 1) return reached;
    else stretches = 1;
  }
}
