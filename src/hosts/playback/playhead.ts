import { hasStopped, msToTicks, ticksToMs } from '../../core/machine.ts';
import type { Player } from '../../core/player.ts';
import type { Timeline } from '../../core/timeline.ts';
import { runWithin } from './pace.ts';

/** The most wall time that one call may take to play, and to seek. */
const PLAY_BUDGET_MS = 12;
const SEEK_BUDGET_MS = 100;
/** A delay this short is made up in the next frames. */
const MAX_BACKLOG_MS = 50;

/** Moves a machine along its timeline, in calls that are short enough to keep a host responsive. */
export class Playhead {
  readonly #timeline: Timeline;
  readonly #player: Player;
  /** The moment that play should have reached. */
  #dueMs = 0;
  /** The tick that a seek has still to reach. */
  #goal: number | null = null;

  constructor(timeline: Timeline, player: Player) {
    this.#timeline = timeline;
    this.#player = player;
  }

  get isSeeking(): boolean {
    return this.#goal !== null;
  }

  /** Where the machine is, or will be once a seek has ended. */
  get ms(): number {
    const { machine } = this.#timeline;
    return ticksToMs(machine, this.#goal ?? machine.now);
  }

  /**
   * Plays `ms` more. In the past, that follows the recorded input and stops at the present. A
   * machine that cannot keep up runs slow.
   */
  play(ms: number): void {
    const { machine, inPast, end } = this.#timeline;
    this.#dueMs += ms;
    // Input on whole milliseconds makes a replay half the size.
    const due = msToTicks(machine, Math.floor(this.#dueMs + 1e-6));
    const until = inPast ? Math.min(due, end) : due;
    runWithin(this.#player, until, PLAY_BUDGET_MS);
    if (machine.now >= due) return;
    const backlogMs = machine.now < until ? MAX_BACKLOG_MS : 0;
    this.#dueMs = Math.min(this.#dueMs, ticksToMs(machine, machine.now) + backlogMs);
  }

  /** Begins a seek, for `continueSeek` to carry out. */
  beginSeek(ms: number): void {
    const { machine, end } = this.#timeline;
    // The present may lie between two milliseconds.
    const tick = ms >= ticksToMs(machine, end) ? end : msToTicks(machine, ms);
    this.#goal = this.#timeline.approach(tick);
  }

  continueSeek(): void {
    if (this.#goal === null) return;
    const { machine } = this.#timeline;
    runWithin(this.#timeline, this.#goal, SEEK_BUDGET_MS);
    if (machine.now >= this.#goal || hasStopped(machine)) this.#goal = null;
  }

  /** Lets the debugger finish a seek that is under way. Returns the tick to reach, or 0. */
  takeGoal(): number {
    const goal = this.#goal ?? 0;
    this.#goal = null;
    return goal;
  }

  /** Has play go on from where the machine is, with no time to make up. */
  dropBacklog(): void {
    const { machine } = this.#timeline;
    this.#dueMs = ticksToMs(machine, machine.now);
  }
}
