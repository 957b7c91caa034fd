import type { Machine } from './machine.ts';

/** Reads the milliseconds that the host has spent. No run depends on it, only where keyframes fall. */
export type HostClock = () => number;

/** Keyframes are this much running apart, which is also the most that a seek has to repeat. */
const GAP_MS = { least: 15, most: 50 };
/** Between those limits, running takes this many times as long as saving does. */
const RUNNING_PER_SAVING = 16;

/** Decides when a machine has done enough work since a keyframe to earn another. */
export class KeyframeSpacing {
  readonly #clock: HostClock;
  #gapMs = GAP_MS.least;
  /** The time spent running since the keyframe at `#from`. */
  #ranMs = 0;
  #from = 0;

  /**
   * With no clock, a machine is taken to run its `stride` in the shortest gap, and to save at once.
   * One with no stride has no CPU, and its work does not count.
   */
  constructor(machine: Machine, clock?: HostClock) {
    const { stride } = machine;
    const estimate = (): number =>
      stride ? ((machine.instructions ?? 0) / stride) * GAP_MS.least : 0;
    this.#clock = stride && clock ? clock : estimate;
  }

  /** The work done since the last keyframe. Another is due at 1. */
  get progress(): number {
    return this.#ranMs / this.#gapMs;
  }

  /** Times a run that starts after the keyframe at a tick. */
  run(keyframeTick: number, run: () => void): void {
    if (keyframeTick !== this.#from) this.restart(keyframeTick);
    this.#ranMs += this.#time(run);
  }

  save(save: () => void): void {
    const gapMs = RUNNING_PER_SAVING * this.#time(save);
    this.#gapMs = Math.max(GAP_MS.least, Math.min(gapMs, GAP_MS.most));
  }

  /** The machine is at the keyframe of this tick. */
  restart(keyframeTick: number): void {
    [this.#from, this.#ranMs] = [keyframeTick, 0];
  }

  #time(work: () => void): number {
    const start = this.#clock();
    work();
    return this.#clock() - start;
  }
}
