/** Finds, from what keyframes know, the time that a search of the past need not run. */
import type { Timeline } from '../core/timeline.ts';
import type { Cell } from './api.ts';
import type { Run, Task } from './run.ts';

/** A gap between writes of up to this many keyframes is crossed with one restore. */
const FIRST_STEP = 16;

/**
 * All that a search's event depends on, as a dot's colour depends on its bytes and the display's
 * mode. The search skips the time in which the bytes were not written and the mode was not replaced.
 */
export interface Dependencies {
  /** The RAM to look at. It is at the same address for as long as the mode is the same. */
  readonly bytes: Cell | undefined;
  /** Reads the mode from the replica, wherever that then is. Modes are compared by identity. */
  mode(): unknown;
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
export function mayWriteBefore(timeline: Timeline, tick: number, { bytes }: Dependencies): boolean {
  const { address = 0, size = 0 } = bytes ?? {};
  const written = timeline.writtenAround(tick - 1);
  return written.some(({ start, end }) => start < address + size && address < end);
}

/**
 * Goes back from a tick over whole stretches in which no dependency changes. `mode` is the mode at
 * that tick. Returns the tick reached.
 */
export function* skipBack(
  replica: Run,
  tick: number,
  dependencies: Dependencies,
  mode: unknown,
): Task<number> {
  const { timeline } = replica;
  const isUnwritten = (at: number): boolean => !mayWriteBefore(timeline, at, dependencies);
  // Reading the mode takes a restore, so the steps double until one goes too far.
  for (let [reached, stretches] = [tick, FIRST_STEP]; ; ) {
    const tried = keyframesBack(timeline, reached, stretches, isUnwritten);
    if (tried === reached) return reached;
    yield* replica.seek(tried);
    yield;
    if (dependencies.mode() === mode) [reached, stretches] = [tried, 2 * stretches];
    else if (stretches === 1) return reached;
    else stretches = 1;
  }
}
