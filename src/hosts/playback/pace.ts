import { hasStopped } from '../../core/machine.ts';
import type { Player } from '../../core/player.ts';
import type { TimelineOptions } from '../../core/timeline.ts';

/** A gap this long is a stall, and the time that it missed is never played. */
const STALL_MS = 250;
/** A gap this long means that the player was away. */
const AWAY_MS = 1000;
const FRAME_MS = 1000 / 60;

/** For a timeline that a person waits for, so that a seek is as quick on a slow computer. */
export const PACED: TimelineOptions = { clock: () => performance.now() };

/**
 * Turns readings of the wall clock into time to play. No time is rounded away, so nothing drifts.
 */
export class Pacer {
  #last: number;

  constructor(now: number) {
    this.#last = now;
  }

  /** The milliseconds to play since the last call, or null where the game should pause. */
  elapsed(now: number): number | null {
    const gap = Math.max(0, now - this.#last);
    this.#last = now;
    if (gap > AWAY_MS) return null;
    return gap > STALL_MS ? FRAME_MS : gap;
  }
}

/**
 * Runs towards a tick for at most about `budgetMs` of wall time, so that a host stays responsive
 * whatever the program does. Slices grow while they are quick.
 */
export function runWithin(
  runner: Pick<Player, 'machine' | 'run'>,
  until: number,
  budgetMs: number,
): void {
  const { machine } = runner;
  const start = performance.now();
  let slice = 200_000;
  let sliceStart = start;
  while (machine.now < until && !hasStopped(machine)) {
    const stop = Math.min(until, machine.now + slice);
    runner.run(stop);
    const now = performance.now();
    // A machine that falls short has been stopped by a debugger.
    if (now - start >= budgetMs || machine.now < stop) return;
    // Slices have a ceiling: one that the program slept through says nothing about the next.
    if (now - sliceStart < budgetMs / 8) slice = Math.min(slice * 2, 10_000_000);
    sliceStart = now;
  }
}
