import { hasStopped, type Machine } from '../core/machine.ts';
import type { Timeline } from '../core/timeline.ts';
import type { DebugTarget, Unwatch } from './target.ts';

/** Long work, which yields often so that a host can cancel it. It may yield its progress, 0 to 1. */
export type Task<Result = void> = Generator<number | undefined, Result, undefined>;

/** The state before whatever is due on a tick. */
export interface RunPosition {
  readonly tick: number;
  readonly instructions: number;
}

/** Single-stepping through this many ticks takes a few hundredths of a second. */
const SLICE_TICKS = 100_000;

/** Does a task, and removes a watch however the task ends. */
export function* withWatch<Result>(unwatch: Unwatch, task: Task<Result>): Task<Result> {
  try {
    return yield* task;
  } finally {
    unwatch();
  }
}

export function combineUnwatches(...unwatches: (Unwatch | undefined)[]): Unwatch {
  return () => {
    for (const unwatch of unwatches) unwatch?.();
  };
}

/** A debug target and its timeline, run in slices short enough to cancel. */
export class Run {
  readonly target: DebugTarget;
  readonly machine: Machine;
  readonly timeline: Timeline;
  /**
   * Set when a watcher has ended the run early. Nothing more runs until it is cleared, which a seek
   * does.
   */
  interrupted = false;

  constructor(target: DebugTarget, timeline: Timeline) {
    this.target = target;
    this.machine = target.machine;
    this.timeline = timeline;
    timeline.isInterrupted = () => this.interrupted;
  }

  get moment(): RunPosition {
    return { tick: this.machine.now, instructions: this.machine.instructions ?? 0 };
  }

  get #sliceTicks(): number {
    return this.target.sliceTicks ?? SLICE_TICKS;
  }

  /** For a watcher's handler to return, to pause the run until `interrupted` is cleared. */
  interrupt(): true {
    this.interrupted = true;
    return true;
  }

  /** Runs towards a tick, for at most this many ticks after any sleep. */
  slice(until: number, ticks = this.#sliceTicks): void {
    const awake = Math.min(this.target.idleUntil, this.timeline.nextInputAt);
    this.timeline.run(Math.min(until, Math.max(this.machine.now, awake) + ticks));
  }

  isShortOf(tick: number): boolean {
    return this.machine.now < tick && !hasStopped(this.machine) && !this.interrupted;
  }

  *runTo(until: number): Task {
    while (this.isShortOf(until)) {
      this.slice(until);
      yield;
    }
  }

  /** Leaves a keyframe a little before the tick, since a step back often comes next. */
  *seek(tick: number): Task {
    this.interrupted = false;
    const goal = this.timeline.approach(tick);
    yield* this.runTo(goal - SLICE_TICKS);
    this.timeline.mark();
    yield* this.runTo(goal);
  }

  /** Goes to between one and two times `span` instructions before a moment, or to the start. */
  *seekBefore(moment: RunPosition, span: number): Task {
    const { timeline } = this;
    const goal = moment.instructions - span;
    let keyframe = timeline.keyframeBefore(moment.tick);
    while (keyframe.tick > 0 && keyframe.instructions > goal) {
      keyframe = timeline.keyframeBefore(keyframe.tick - 1);
    }
    this.interrupted = false;
    timeline.approach(keyframe.tick);
    // No instruction takes less than a tick, so this cannot go too far.
    const left = (): number => goal - this.moment.instructions;
    while (left() > span && this.isShortOf(moment.tick)) {
      this.slice(moment.tick, Math.min(left(), this.#sliceTicks));
      yield;
    }
    timeline.mark();
  }
}
