import { hasStopped, msToTicks } from '../core/machine.ts';
import type { Stop } from './api.ts';
import { type Hit, type StopConditions, watchStops } from './breakpoints.ts';
import type { Run, Task } from './run.ts';
import type { StepPlan } from './steps.ts';
import type { Unwatch } from './target.ts';

/** A step runs at full speed this far past the end of the recording, and then at playing speed. */
const GRACE_MS = 250;
const GRACE_INSTRUCTIONS = 20_000_000;

export const STEPPED: Stop = { reason: 'step', message: '' };

/** Where the machine last stopped, so that the same breakpoint does not stop it again on resuming. */
interface StopPoint extends Hit {
  readonly instructions: number;
  readonly pc: number | undefined;
}

/** Runs the visible machine forwards with its breakpoints and watchpoints set, and stops it. */
export class RunControl {
  readonly #live: Run;
  #conditions: StopConditions = { breakpoints: new Set(), watches: [] };
  /** Breakpoints for the move under way alone. */
  #extra: readonly number[] = [];
  #disarm: Unwatch | undefined;
  #plan: StepPlan | undefined;
  /** The step plan must be resumed no later than this tick. */
  #planLimit: number | undefined;
  #hit: Hit | undefined;
  #stopPoint: StopPoint | undefined;

  constructor(live: Run) {
    this.#live = live;
  }

  /** Why the machine is stopped here, if the debugger stopped it. */
  get stop(): Stop | null {
    const point = this.#stopPoint;
    if (point?.tick !== this.#live.machine.now) return null;
    return { reason: point.reason, message: point.message };
  }

  get conditions(): StopConditions {
    return this.#conditions;
  }

  set conditions(conditions: StopConditions) {
    this.#conditions = conditions;
    this.disarm();
  }

  conditionsWith(extra: readonly number[]): StopConditions {
    return {
      ...this.#conditions,
      breakpoints: new Set([...this.#conditions.breakpoints, ...extra]),
    };
  }

  /** Call before the machine plays. The breakpoints stay set afterwards, as setting them has a cost. */
  arm(): void {
    const { cpu } = this.#live.target;
    if (!cpu) return;
    this.#disarm ??= watchStops(cpu, this.conditionsWith(this.#extra), (hit) => {
      if (this.#isRepeat(hit)) return false;
      this.#hit ??= hit;
      return this.#live.interrupt();
    });
  }

  disarm(): void {
    this.#disarm?.();
    this.#disarm = undefined;
  }

  /** Gives up the move under way. Call it before a seek, which no breakpoint may stop. */
  drop(): void {
    this.#plan?.return(0);
    [this.#plan, this.#planLimit, this.#hit, this.#extra] = [undefined, undefined, undefined, []];
    this.disarm();
  }

  /** Call before the host seeks. It forgets the move under way and the last stop. */
  leave(): void {
    this.drop();
    this.#stopPoint = undefined;
    this.#live.interrupted = false;
  }

  /** Call after the machine has played. Returns where to stop, if it has got there. */
  check(): Hit | undefined {
    let hit = this.#hit;
    if (!hit && this.#plan) {
      const { done, value } = this.#plan.next();
      if (done) hit = { ...STEPPED, tick: value };
      else this.#planLimit = value;
    }
    if (hit || hasStopped(this.#live.machine)) this.drop();
    return hit;
  }

  /**
   * Runs at full speed through the recorded future, or further if the step plan asks. If the move
   * has not ended by then, this returns nothing and the move goes on as the machine plays.
   */
  *forward(plan?: StepPlan, extra: readonly number[] = []): Task<Hit | undefined> {
    const live = this.#live;
    const { machine, timeline, moment: start } = live;
    const present = timeline.end;
    const grace = Math.max(present, start.tick + (plan ? msToTicks(machine, GRACE_MS) : 0));
    this.#mark(this.stop ?? STEPPED);
    [this.#plan, this.#extra] = [plan, extra];
    live.interrupted = false;
    for (;;) {
      const hit = this.check();
      const isOverBudget = live.moment.instructions - start.instructions > GRACE_INSTRUCTIONS;
      const limit = this.#planLimit ?? (isOverBudget ? present : grace);
      if (hit || !live.isShortOf(limit)) return hit;
      this.arm();
      live.slice(limit);
      yield (machine.now - start.tick) / (Math.max(grace, limit) - start.tick);
    }
  }

  /** Seeks the machine to just before the instruction of a hit, and stops it there. */
  *land(hit: Hit): Task {
    const { machine, timeline } = this.#live;
    this.drop();
    if (machine.now !== hit.tick || hasStopped(machine)) yield* this.#live.seek(hit.tick);
    this.#mark(hit);
    timeline.mark();
    // Apply any edit on this tick, so that the panels show what the instruction will read.
    if (this.#live.target.cpu) timeline.takeDueInput();
    this.#live.interrupted = true;
  }

  #mark({ reason, message }: Stop): void {
    this.#stopPoint = { ...this.#live.moment, pc: this.#live.target.cpu?.pc, reason, message };
  }

  #isRepeat({ reason, tick }: Hit): boolean {
    const point = this.#stopPoint;
    if (!point) return false;
    if (reason !== 'breakpoint') return reason === point.reason && tick === point.tick;
    const { moment, target } = this.#live;
    return moment.instructions === point.instructions && target.cpu?.pc === point.pc;
  }
}
