import type { Machine } from '../core/machine.ts';
import {
  FrameDetector,
  type FrameDetectorState,
  type WithReplica,
} from '../debug/frame-detector.ts';
import { PictureChanges } from '../debug/picture-changes.ts';
import type { DebugTarget } from '../debug/target.ts';

/** What waiting for a frame needs of a driver. */
export interface Runner {
  readonly target: DebugTarget;
  /** The debug target for another machine of the same program. */
  targetOf(machine: Machine): DebugTarget;
  startReplica(): Machine;
  stopped(): boolean;
  /** Runs some of the way to a tick. */
  advance(until: number): void;
}

/** Runs a driver's machine to the moments at which it has finished drawing. */
export class FrameWaiter {
  readonly #runner: Runner;
  readonly #target: DebugTarget;
  readonly #detector: FrameDetector | null;
  #changes: PictureChanges;

  constructor(runner: Runner) {
    const { target } = runner;
    this.#runner = runner;
    this.#target = target;
    this.#changes = new PictureChanges(target);
    const withReplica: WithReplica = (job) => {
      const replica = runner.startReplica();
      const result = job(runner.targetOf(replica));
      replica.dispose?.();
      return result;
    };
    this.#detector = target.display && new FrameDetector(target, withReplica);
  }

  get state(): FrameDetectorState | undefined {
    return this.#detector?.state;
  }

  set state(state: FrameDetectorState | undefined) {
    if (this.#detector && state) this.#detector.state = state;
    this.forgetPicture();
  }

  /** Makes the next frame count as new, for a caller who has taken some other picture since. */
  forgetPicture(): void {
    this.#changes = new PictureChanges(this.#target);
  }

  /** Removes the watches, which would slow a plain run. */
  release(): void {
    this.#detector?.release();
  }

  /**
   * Runs to the end of a frame, or of one whose picture may be new. False if tick `until` came
   * first, or the machine stopped.
   */
  runToFrameEnd(until: number, mustDiffer: boolean): boolean {
    const runner = this.#runner;
    const detector = this.#detector;
    if (!detector) return false;
    if (!mustDiffer && detector.isBetweenFrames) return true;
    for (const limit of detector.toFrameEnd(() => this.#changes.check() || !mustDiffer)) {
      if (runner.target.machine.now >= until || runner.stopped()) return false;
      runner.advance(Math.min(until, limit));
    }
    return true;
  }
}
