import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Input } from '../../core/input.ts';
import { hasStopped, type Machine, msToTicks, ticksToMs } from '../../core/machine.ts';
import { Player } from '../../core/player.ts';
import type { Program } from '../../core/program.ts';
import {
  type SettingInForce,
  type SettingValues,
  valuesOf,
  withoutSettled,
} from '../../core/settings.ts';
import { Timeline } from '../../core/timeline.ts';
import type { Opened } from '../../load/open.ts';
import { ENDED_DIFFERENTLY, hashEnd, type Replay, recordReplay } from '../../load/replay.ts';
import { ConsoleDiffer } from './console-differ.ts';
import { FairPlay } from './fair-play.ts';
import { type Frame, FrameDiffer } from './frame.ts';
import { type Bookmark, type Launch, type Started, scoreKeyFor, settingsFor } from './launch.ts';
import { runWithin } from './pace.ts';
import { Waits } from './waits.ts';

/** The most wall time that one call may take to play, and to seek. */
const PLAY_BUDGET_MS = 12;
const SEEK_BUDGET_MS = 100;
/** A delay this short is made up in the next frames. */
const MAX_BACKLOG_MS = 50;

export type Seek =
  { readonly type: 'seek'; readonly ms: number } | { readonly type: 'rewind'; readonly ms: number };

/** What the playback state machine asks of a session. Only `advance` and seeks give a frame. */
export type Command =
  | Seek
  | { readonly type: 'advance'; readonly ms: number }
  | { readonly type: 'input'; readonly afterMs: number; readonly input: Input }
  | { readonly type: 'releaseAll' | 'resume' | 'playOn' };

/** How a session keeps an attached debugger informed. */
export interface DebugHooks {
  /** Whether the debugger has stopped the machine, which then stays still until `resume`. */
  isHalted(): boolean;
  resume(): void;
  /** Called before each stretch of play. False while the debugger is moving the machine. */
  mayPlay(): boolean;
  /** Called after each stretch of play. */
  played(): void;
  /** The machine is about to be taken to another moment. */
  leaving(): void;
}

/** One run of a program, with its past. It does as it is told, and never decides whether to run. */
export class Session {
  readonly machine: Machine;
  readonly timeline: Timeline;
  readonly settings: readonly SettingInForce[];
  /** Names the best score for this program with these settings. */
  readonly scoreKey: string;
  readonly values: SettingValues;
  readonly seed: number;
  readonly waits = new Waits();
  debugHooks: DebugHooks | undefined;
  readonly #opened: Opened;
  readonly #player: Player;
  readonly #differ: FrameDiffer;
  /** The replay being watched, until the player takes over. */
  #replay: Replay | undefined;
  #replayMismatch: readonly Diagnostic[] = [];
  readonly #fairPlay: FairPlay;
  /** The machine has been moved through its timeline since the last frame. */
  #hasJumped = false;
  #dueMs = 0;
  /** The tick that a seek has still to reach. */
  #goal: number | null = null;
  /** The run came with input from another player, which may have left keys down. */
  #inherited: boolean;

  constructor(opened: Opened, launch: Launch) {
    const { program } = opened;
    const { resume } = launch;
    this.#opened = opened;
    this.#replay = launch.afresh ? undefined : opened.replay;
    this.settings = settingsFor(opened, launch);
    this.scoreKey = scoreKeyFor(opened, launch.name, this.settings);
    const best = launch.bestScores[this.scoreKey] ?? 0;
    const passesBest = this.settings.some(
      ({ name, source }) => name === 'best' && source !== 'user',
    );
    this.values = { ...valuesOf(this.settings), ...(passesBest && { best }) };
    this.seed = resume?.seed ?? this.#replay?.seed ?? launch.seed;

    this.machine = this.startAnother();
    this.timeline = new Timeline(this.machine, resume?.inputLog ?? this.#replay?.inputLog);
    this.#inherited = this.timeline.end > 0;
    this.#fairPlay = new FairPlay(this.timeline, best, this.#replay?.rewound ?? this.#inherited);
    const bot = launch.bot ? program.bot?.(this.values) : undefined;
    this.#player = new Player(this.machine, { bot, timeline: this.timeline });
    // A rubric types all of its input at once, before any prompt, which would only confuse.
    const shouldEcho = (): boolean =>
      launch.echo === true &&
      !this.machine.serialConsole &&
      (!opened.replay || this.machine.status === 'waiting');
    this.#differ = new FrameDiffer(this.machine, new ConsoleDiffer(this.timeline, shouldEcho));
    if (resume) this.seek(resume.ms);
  }

  get program(): Program {
    return this.#opened.program;
  }

  get #halted(): boolean {
    return this.debugHooks?.isHalted() ?? false;
  }

  /** A machine at the start of this same run. */
  startAnother(): Machine {
    return this.program.start(this.values, this.seed);
  }

  /** Describes the run to a host, with its first frame. */
  describe(): Started {
    const { program, settings, scoreKey } = this;
    const { controls, pointer = false, serialConsole = false } = this.machine;
    const { title } = program;
    return { title, settings, controls, pointer, serialConsole, scoreKey, frame: this.frame() };
  }

  execute(command: Command): Frame | undefined {
    if ('ms' in command) {
      this[command.type](command.ms);
      return this.frame();
    }
    if (command.type === 'input') {
      this.advance(command.afterMs);
      this.input(command.input);
    } else this[command.type]();
    return undefined;
  }

  /**
   * Plays `ms` more. In the past, that follows the recorded input and stops at the present. A
   * machine that cannot keep up runs slow.
   */
  advance(ms: number): void {
    const { machine, timeline } = this;
    if (this.#goal !== null) {
      this.#continueSeek(this.#goal);
      return;
    }
    if (this.#halted || this.debugHooks?.mayPlay() === false) return;
    if (!this.#replay && !timeline.inPast) this.#takeOver();
    this.#dueMs += ms;
    // Input on whole milliseconds makes a replay half the size.
    const due = msToTicks(machine, Math.floor(this.#dueMs + 1e-6));
    const until = timeline.inPast ? Math.min(due, timeline.end) : due;
    runWithin(this.#player, until, PLAY_BUDGET_MS);
    this.debugHooks?.played();
    const backlog = machine.now < until && !this.#halted ? MAX_BACKLOG_MS : 0;
    if (machine.now < due) {
      this.#dueMs = Math.min(this.#dueMs, ticksToMs(machine, machine.now) + backlog);
    }
    this.#checkReplayEnd();
    this.#notePlay();
  }

  /** Goes to any moment of the run. A long way takes further calls of `advance`. */
  seek(ms: number): void {
    this.debugHooks?.leaving();
    this.releaseAll();
    // The present may lie between two milliseconds.
    const end = ms >= ticksToMs(this.machine, this.timeline.end);
    this.#continueSeek(
      this.timeline.approach(end ? this.timeline.end : msToTicks(this.machine, ms)),
    );
  }

  /** Goes back by `ms` of play. Time that was spent waiting hardly counts. */
  rewind(ms: number): void {
    const nowMs = ticksToMs(this.machine, this.#goal ?? this.machine.now);
    this.seek(this.waits.rewind(nowMs, ms));
  }

  /** Lets a machine that a debugger has halted play again, with its future as it is. */
  resume(): void {
    this.debugHooks?.resume();
  }

  /** Makes this moment the present, and forgets what came after. Any seek must have ended. */
  playOn(): void {
    this.resume();
    this.#takeOver();
  }

  /** Lets the debugger finish a seek that is under way. Returns the tick to reach, or 0. */
  takeGoal(): number {
    const goal = this.#goal ?? 0;
    this.#goal = null;
    return goal;
  }

  /** To be called when the machine has been moved through its timeline. */
  moved(): void {
    this.#dueMs = ticksToMs(this.machine, this.machine.now);
    this.#differ.jumped();
    this.#hasJumped = true;
    this.#checkReplayEnd();
  }

  /** In the past, a press, typed text or an edit takes over from there. */
  input(input: Input): void {
    const takesOver = ['press', 'text', 'edit'].includes(input.type);
    if (this.#goal !== null || (this.timeline.inPast && !takesOver)) return;
    if (takesOver) this.#takeOver();
    if (input.type === 'edit') this.#fairPlay.markRewound();
    if (input.type === 'press') this.waits.pressed();
    if (input.type === 'press') this.#player.press(input.control);
    else if (input.type === 'release') this.#player.release(input.control);
    else this.#player.input(input);
    this.#notePlay();
  }

  releaseAll(): void {
    if (!this.timeline.inPast) this.#player.releaseAll();
  }

  frame(): Frame {
    const { machine, timeline } = this;
    const { standing } = machine;
    const { best, rewound } = this.#fairPlay;
    const frame: Frame = {
      ...this.#differ.changes(),
      timeMs: ticksToMs(machine, timeline.position),
      endMs: ticksToMs(machine, timeline.end),
      status: machine.status,
      hasPicture: this.#differ.hasPicture,
      standing: standing && { ...standing, best },
      diagnostics: [...this.#replayMismatch, ...withoutSettled(machine.diagnostics, this.settings)],
      seeking: this.#goal !== null,
      halted: this.#halted,
      watching: this.#replay !== undefined,
      rewound,
    };
    if (this.#hasJumped) this.waits.jumped(frame);
    else this.waits.played(frame);
    this.#hasJumped = false;
    return frame;
  }

  bookmark(): Bookmark {
    const { inputLog } = this.timeline;
    // A program that stopped short of the moment should reach it once it is mended.
    const tick = hasStopped(this.machine) ? inputLog.end : (this.#goal ?? this.machine.now);
    // An edit names an address, which means something else once the program has changed.
    const inputs = inputLog.inputs.filter(({ input }) => input.type !== 'edit');
    return {
      seed: this.seed,
      inputLog: { ...inputLog, inputs },
      ms: ticksToMs(this.machine, tick),
    };
  }

  record(): Replay {
    if (this.#replay) return this.#replay;
    this.debugHooks?.leaving();
    return recordReplay(this.timeline, {
      title: this.#opened.program.title,
      source: this.#opened.source(this.values, this.machine.opened?.()),
      settings: this.values,
      seed: this.seed,
      rewound: this.#fairPlay.everRewound,
    });
  }

  #continueSeek(goal: number): void {
    const { machine, timeline } = this;
    runWithin(timeline, goal, SEEK_BUDGET_MS);
    this.#goal = machine.now < goal && !hasStopped(machine) ? goal : null;
    this.moved();
  }

  #takeOver(): void {
    const { machine, timeline } = this;
    if (!timeline.inPast && !this.#replay && !this.#inherited) return;
    this.#replay = undefined;
    timeline.branch();
    if (this.#inherited) timeline.releaseAll();
    this.#inherited = false;
    this.waits.cutAt(ticksToMs(machine, timeline.position));
    this.#fairPlay.markRewound();
  }

  #notePlay(): void {
    if (!this.#replay && !this.#inherited && !this.timeline.inPast) this.#fairPlay.played();
  }

  /** Checks a replay as it comes to its end. Playing past the end is taking over. */
  #checkReplayEnd(): void {
    const { machine, timeline } = this;
    if (!this.#replay || timeline.inPast) return;
    if (machine.now > this.#replay.inputLog.end) this.#takeOver();
    else this.#replayMismatch = hashEnd(machine) === this.#replay.hash ? [] : [ENDED_DIFFERENTLY];
  }
}
