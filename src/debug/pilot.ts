import { hasStopped, msToTicks } from '../core/machine.ts';
import type { Stop } from './api.ts';
import type { Unwatch } from './probe.ts';
import type { Run, Task } from './run.ts';
import { type Hit, setTraps, type Traps } from './sentry.ts';
import type { Chase } from './steps.ts';

/** A step may hurry this far beyond the present, and then has to go on at the pace of play. */
const GRACE_MS = 250;
const GRACE_INSTRUCTIONS = 20_000_000;

export const STEPPED: Stop = { reason: 'step', message: '' };

/** Where the machine was last stopped. What stopped it there must not do so again. */
interface Stand extends Hit {
  readonly instructions: number;
  readonly pc: number | undefined;
}

/** Takes the machine on show forwards under its traps, whether it is hurried there or played. */
export class Pilot {
  readonly #live: Run;
  #traps: Traps = { breakpoints: new Set(), watches: [] };
  /** Breakpoints for the move under way alone. */
  #extra: readonly number[] = [];
  #disarm: Unwatch | undefined;
  #chase: Chase | undefined;
  /** The tick that the chase wants to be resumed by. */
  #pace: number | undefined;
  #hit: Hit | undefined;
  #stand: Stand | undefined;

  constructor(live: Run) {
    this.#live = live;
  }

  /** Why the machine stands where it does, if the debugger put it there. */
  get stop(): Stop | null {
    const stand = this.#stand;
    if (stand?.tick !== this.#live.machine.now) return null;
    return { reason: stand.reason, message: stand.message };
  }

  get traps(): Traps {
    return this.#traps;
  }

  set traps(traps: Traps) {
    this.#traps = traps;
    this.disarm();
  }

  trapsWith(extra: readonly number[]): Traps {
    return { ...this.#traps, breakpoints: new Set([...this.#traps.breakpoints, ...extra]) };
  }

  /** Must come before the machine plays. The traps stay set, as setting them has a cost. */
  arm(): void {
    const { cpu } = this.#live.probe;
    if (!cpu) return;
    this.#disarm ??= setTraps(cpu, this.trapsWith(this.#extra), (hit) => {
      if (this.#isSpent(hit)) return false;
      this.#hit ??= hit;
      return this.#live.hold();
    });
  }

  disarm(): void {
    this.#disarm?.();
    this.#disarm = undefined;
  }

  /** Gives up the move under way. Must come before a seek, which no trap may stop. */
  drop(): void {
    this.#chase?.return(0);
    [this.#chase, this.#pace, this.#hit, this.#extra] = [undefined, undefined, undefined, []];
    this.disarm();
  }

  /** Something else is taking the machine elsewhere. */
  leave(): void {
    this.drop();
    this.#stand = undefined;
  }

  /** Must come after the machine has played. Says where it is to stand, if it has got there. */
  check(): Hit | undefined {
    let hit = this.#hit;
    if (!hit && this.#chase) {
      const { done, value } = this.#chase.next();
      if (done) hit = { ...STEPPED, tick: value };
      else this.#pace = value;
    }
    if (hit || hasStopped(this.#live.machine)) this.drop();
    return hit;
  }

  /**
   * Sets off, and hurries through the recorded future, or further if the chase asks. If that is not
   * far enough it gives nothing, and the move goes on as the machine plays.
   */
  *forward(chase?: Chase, extra: readonly number[] = []): Task<Hit | undefined> {
    const live = this.#live;
    const { machine, timeline, moment: start } = live;
    const present = timeline.end;
    const grace = Math.max(present, start.tick + (chase ? msToTicks(machine, GRACE_MS) : 0));
    this.#mark(this.stop ?? STEPPED);
    [this.#chase, this.#extra] = [chase, extra];
    timeline.held = false;
    for (;;) {
      const hit = this.check();
      const isSpent = live.moment.instructions - start.instructions > GRACE_INSTRUCTIONS;
      const limit = this.#pace ?? (isSpent ? present : grace);
      if (hit || !live.isShortOf(limit)) return hit;
      this.arm();
      live.slice(limit);
      yield (machine.now - start.tick) / (Math.max(grace, limit) - start.tick);
    }
  }

  /** Stands the machine just before the instruction of a hit, and holds it there. */
  *land(hit: Hit): Task {
    const { machine, timeline } = this.#live;
    this.drop();
    if (machine.now !== hit.tick || hasStopped(machine)) yield* this.#live.seek(hit.tick);
    this.#mark(hit);
    timeline.mark();
    // The instruction is to be seen with what it will find, which an edit may have changed.
    if (this.#live.probe.cpu) timeline.takeDueInput();
    timeline.held = true;
  }

  #mark({ reason, message }: Stop): void {
    this.#stand = { ...this.#live.moment, pc: this.#live.probe.cpu?.pc, reason, message };
  }

  #isSpent({ reason, tick }: Hit): boolean {
    const stand = this.#stand;
    if (!stand) return false;
    if (reason !== 'breakpoint') return reason === stand.reason && tick === stand.tick;
    const { moment, probe } = this.#live;
    return moment.instructions === stand.instructions && probe.cpu?.pc === stand.pc;
  }
}
