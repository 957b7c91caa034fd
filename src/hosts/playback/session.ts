import type { Input } from '../../core/input.ts';
import { hasStopped, type Machine, ticksToMs } from '../../core/machine.ts';
import { Player } from '../../core/player.ts';
import type { Program } from '../../core/program.ts';
import { type SettingInForce, type SettingValues, withoutSettled } from '../../core/settings.ts';
import { Timeline } from '../../core/timeline.ts';
import type { Opened } from '../../load/open.ts';
import { type Replay, recordReplay } from '../../load/replay.ts';
import type { Source } from '../../load/source.ts';
import type { Command } from './commands.ts';
import { ConsoleDiffer } from './console-differ.ts';
import type { DebugHooks } from './debug-hooks.ts';
import { FairPlay, valuesWithBest } from './fair-play.ts';
import { type Frame, FrameDiffer } from './frame.ts';
import { type Bookmark, type Launch, type Started, scoreKeyFor, settingsFor } from './launch.ts';
import { PACED } from './pace.ts';
import { Playhead } from './playhead.ts';
import { Recording } from './recording.ts';
import { Waits } from './waits.ts';

/** One run of a program, with its past. It does as it is told, and never decides whether to run. */
export class Session {
  readonly machine: Machine;
  readonly timeline: Timeline;
  readonly settings: readonly SettingInForce[];
  /** Names the best score for this program with these settings. */
  readonly scoreKey: string;
  readonly values: SettingValues;
  readonly seed: number;
  readonly playhead: Playhead;
  readonly waits = new Waits();
  debugHooks: DebugHooks | undefined;
  readonly #opened: Opened;
  readonly #player: Player;
  readonly #differ: FrameDiffer;
  readonly #recording: Recording;
  readonly #fairPlay: FairPlay;
  /** The machine has been moved through its timeline since the last frame. */
  #hasJumped = false;

  constructor(opened: Opened, launch: Launch) {
    const { program } = opened;
    const { resume } = launch;
    this.#opened = opened;
    const replay = launch.afresh ? undefined : opened.replay;
    this.settings = settingsFor(opened, launch);
    this.scoreKey = scoreKeyFor(opened, launch.name, this.settings);
    const best = launch.bestScores[this.scoreKey] ?? 0;
    this.values = valuesWithBest(this.settings, best);
    this.seed = resume?.seed ?? replay?.seed ?? launch.seed;

    this.machine = this.startAnother();
    this.timeline = new Timeline(this.machine, resume?.inputLog ?? replay?.inputLog, PACED);
    this.#recording = new Recording(this.timeline, replay);
    this.#fairPlay = new FairPlay(
      this.timeline,
      best,
      replay?.rewound ?? this.#recording.isFollowed,
    );
    const bot = launch.bot ? program.bot?.(this.values) : undefined;
    this.#player = new Player(this.machine, { bot, timeline: this.timeline });
    this.playhead = new Playhead(this.timeline, this.#player);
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
    const hasCpu = this.machine.instructions !== null;
    return {
      title,
      settings,
      controls,
      pointer,
      serialConsole,
      hasCpu,
      scoreKey,
      frame: this.frame(),
    };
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

  /** Plays `ms` more, or goes on with a seek that is under way. */
  advance(ms: number): void {
    if (this.playhead.isSeeking) this.#continueSeek();
    else if (!this.#halted && this.debugHooks?.mayPlay() !== false) this.#play(ms);
  }

  /** Goes to any moment of the run. A long way takes further calls of `advance`. */
  seek(ms: number): void {
    this.debugHooks?.leaving();
    this.releaseAll();
    this.playhead.beginSeek(ms);
    this.#continueSeek();
  }

  /** Goes back by `ms` of play. Time that was spent waiting hardly counts. */
  rewind(ms: number): void {
    this.seek(this.waits.rewind(this.playhead.ms, ms));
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

  /** To be called when the machine has been moved through its timeline. */
  moved(): void {
    this.playhead.dropBacklog();
    this.#differ.jumped();
    this.#hasJumped = true;
    this.#checkReplayEnd();
  }

  /** In the past, a press, typed text or an edit takes over from there. */
  input(input: Input): void {
    const takesOver = ['press', 'text', 'edit'].includes(input.type);
    if (this.playhead.isSeeking || (this.timeline.inPast && !takesOver)) return;
    if (takesOver) this.#takeOver();
    if (input.type === 'edit') this.#fairPlay.markRewound();
    if (input.type === 'press') this.waits.pressed();
    if (input.type === 'press') this.#player.press(input.control);
    else if (input.type === 'release') this.#player.release(input.control);
    else this.#player.input(input);
    if (this.#isOwnPlay) this.#fairPlay.played();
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
      diagnostics: [
        ...this.#recording.diagnostics,
        ...withoutSettled(machine.diagnostics, this.settings),
      ],
      seeking: this.playhead.isSeeking,
      halted: this.#halted,
      watching: this.#recording.replay !== undefined,
      rewound,
    };
    if (this.#hasJumped) this.waits.jumped(frame);
    else this.waits.played(frame);
    this.#hasJumped = false;
    return frame;
  }

  bookmark(): Bookmark {
    const { inputLog } = this.timeline;
    // If the program stopped early, the mended version should go on to the end of its input.
    const ms = hasStopped(this.machine) ? ticksToMs(this.machine, inputLog.end) : this.playhead.ms;
    // An edit names an address, which means something else once the program has changed.
    const inputs = inputLog.inputs.filter(({ input }) => input.type !== 'edit');
    return { seed: this.seed, inputLog: { ...inputLog, inputs }, ms };
  }

  /** What must be loaded to repeat this run elsewhere. */
  source(): Source {
    return this.#opened.source(this.values, this.machine.opened?.());
  }

  record(): Replay {
    if (this.#recording.replay) return this.#recording.replay;
    this.debugHooks?.leaving();
    return recordReplay(this.timeline, {
      title: this.#opened.program.title,
      source: this.source(),
      settings: this.values,
      seed: this.seed,
      rewound: this.#fairPlay.everRewound,
    });
  }

  /** Whether the machine is in the present of the player's own run. */
  get #isOwnPlay(): boolean {
    return !this.#recording.isFollowed && !this.timeline.inPast;
  }

  #play(ms: number): void {
    if (!this.#recording.replay && !this.timeline.inPast) this.#takeOver();
    this.playhead.play(ms);
    this.debugHooks?.played();
    if (this.#halted) this.playhead.dropBacklog();
    this.#checkReplayEnd();
    if (this.#isOwnPlay) this.#fairPlay.played();
  }

  #continueSeek(): void {
    this.playhead.continueSeek();
    this.moved();
  }

  #takeOver(): void {
    if (this.#isOwnPlay) return;
    this.timeline.branch();
    this.#recording.stopFollowing();
    this.waits.cutAt(ticksToMs(this.machine, this.timeline.position));
    this.#fairPlay.markRewound();
  }

  /** Playing past the end of a replay is taking over. */
  #checkReplayEnd(): void {
    if (this.#recording.isPastReplayEnd) this.#takeOver();
    else this.#recording.checkEnd();
  }
}
