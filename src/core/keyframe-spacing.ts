import type { Machine } from './machine.ts';

/** Reads the milliseconds that the host has spent. No run depends on it, only where keyframes fall. */
export type HostClock = () => number;

/** The host's running time between two keyframes, which is also the most that a seek has to repeat. */
const GAP_MS = { least: 15, most: 50 };
/** Between those limits, running takes this many times as long as saving does. */
const RUNNING_PER_SAVING = 16;

/** Decides when a machine has done enough work since the last keyframe for another to be due. */
export class KeyframeSpacing {
  readonly #machine: Machine;
  readonly #clock: HostClock;
  #gapMs = GAP_MS.least;
  #keyframeTick = 0;
  /**
   * The tick of the last keyframe or of a later save, since a full history may keep no keyframe of
   * a save.
   */
  #since = 0;
  /** The time spent running since then. */
  #ranMs = 0;

  /**
   * With no clock, a machine is taken to run its `instructionsPerKeyframe` in the shortest gap, and
   * to save at once. One without that number has no CPU, and its work does not count.
   */
  constructor(machine: Machine, clock?: HostClock) {
    const { instructionsPerKeyframe } = machine;
    const estimate = (): number =>
      instructionsPerKeyframe
        ? ((machine.instructions ?? 0) / instructionsPerKeyframe) * GAP_MS.least
        : 0;
    this.#machine = machine;
    this.#clock = instructionsPerKeyframe && clock ? clock : estimate;
  }

  /** The work done since the last keyframe. Another is due at 1. */
  get progress(): number {
    return this.#ranMs / this.#gapMs;
  }

  /** A keyframe is due every second, or sooner if running is hard work. */
  get isDue(): boolean {
    const { now, ticksPerSecond } = this.#machine;
    return now - this.#since >= ticksPerSecond || this.progress >= 1;
  }

  /** Times a run that starts after the keyframe at a tick. */
  run(keyframeTick: number, run: () => void): void {
    if (keyframeTick !== this.#keyframeTick) this.restart(keyframeTick);
    this.#ranMs += this.#time(run);
  }

  save(save: () => void): void {
    const gapMs = RUNNING_PER_SAVING * this.#time(save);
    this.#gapMs = Math.max(GAP_MS.least, Math.min(gapMs, GAP_MS.most));
    [this.#since, this.#ranMs] = [this.#machine.now, 0];
  }

  /** The machine is at the keyframe of this tick. */
  restart(keyframeTick: number): void {
    [this.#keyframeTick, this.#since, this.#ranMs] = [keyframeTick, keyframeTick, 0];
  }

  #time(work: () => void): number {
    const start = this.#clock();
    work();
    return this.#clock() - start;
  }
}
