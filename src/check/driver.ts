import { type Diagnostic, UsageError } from '../core/diagnostic.ts';
import type { Input } from '../core/input.ts';
import { findControl, MAX_MS, parseKeyScript, TAP_MS } from '../core/key-script.ts';
import {
  hasStopped,
  type Machine,
  msToTicks,
  type Standing,
  type Status,
  ticksToMs,
} from '../core/machine.ts';
import { Player, type PlayerState } from '../core/player.ts';
import type { Program } from '../core/program.ts';
import type { Screen } from '../core/screen.ts';
import { type Choices, type SettingValues, valuesOf } from '../core/settings.ts';
import type { Note } from '../core/sound.ts';
import type { Snapshot } from '../core/state.ts';
import type { InputLog, TimedInput } from '../core/timeline.ts';
import type { FrameDetectorState } from '../debug/frame-detector.ts';
import { debugTargets } from '../debug/index.ts';
import type { DebugTarget } from '../debug/target.ts';
import { hashEnd } from '../load/replay.ts';
import { FrameWaiter } from './frames.ts';
import { defaultLimits, type Limits, limitMet } from './limits.ts';
import { Mips } from './mips/index.ts';
import { Picture } from './picture.ts';
import { type Evidence, ProgramError } from './verdict.ts';

/** A machine remembers only its latest notes, so they are gathered this often. */
const LISTEN_MS = 250;
/**
 * The shortest slice near an instruction limit. With shorter ones, a sleep would take very many
 * slices.
 */
const LEAST_SLICE = 1_000_000;

export interface StartOptions {
  /** Settings by name, as `--set` gives them. */
  readonly set?: Choices;
  /** 1 unless given. */
  readonly seed?: number;
  /** Presses to come, as `--keys` gives them: `300ms:up 1s:left+500ms`. */
  readonly keys?: string;
  /** Let the program's own bot play. */
  readonly bot?: boolean;
  /** The machine stops at these with the status `limit`. There are none unless given. */
  readonly limits?: Limits;
}

interface DriverOptions extends StartOptions {
  /** The machine's time that counts as 0, so that getting past a menu shifts no check's times. */
  readonly originMs?: number;
}

/** A moment of a run. Any driver of the same program and options can go to it, again and again. */
export interface Moment {
  readonly snapshot: Snapshot;
  readonly playerState: PlayerState;
  readonly inputs: readonly TimedInput[];
  readonly notes: readonly Note[];
  readonly heardUntil: number;
  readonly settled: Picture | undefined;
  readonly frames: FrameDetectorState | undefined;
}

export type HeardNote = Omit<Note, 'at' | 'delayMs'> & { readonly timeMs: number };

/**
 * Plays any machine from a test or a script. Times are emulated milliseconds, which pass only in
 * `wait`, `waitUntil` and `press`. A program that fails does not throw: look at `status`.
 */
export class Driver {
  readonly program: Program;
  readonly settings: SettingValues;
  readonly seed: number;
  readonly machine: Machine;
  readonly player: Player;
  /** How the ready-made cases look into the machine, whatever its CPU. */
  readonly debugTarget: DebugTarget;
  readonly #options: DriverOptions;
  readonly #originMs: number;
  readonly #onStart: ((machine: Machine) => void) | undefined;
  #inputs: TimedInput[] = [];
  /** The notes played before the tick `#heardUntil`. */
  #notes: Note[] = [];
  #heardUntil = 0;
  readonly #frames: FrameWaiter;
  /** The finished frame that was last returned. */
  #settled: Picture | undefined;
  readonly #callNotes = new Map<string, string>();

  /**
   * Throws a UsageError for a setting or key that the program does not have. `onStart` is called
   * with every machine that this driver and its forks make.
   */
  constructor(program: Program, options: DriverOptions = {}, onStart?: (machine: Machine) => void) {
    const { set = {}, seed = 1, keys = '', bot = false, originMs = 0 } = options;
    if (bot && !program.bot) throw new UsageError(`${program.title} has no bot.`);
    this.program = program;
    this.settings = valuesOf(program.settings(set));
    this.seed = seed;
    this.#options = options;
    this.#originMs = originMs;
    this.#onStart = onStart;
    const start = (): Machine => program.start(this.settings, seed);
    const machine = start();
    onStart?.(machine);
    this.machine = machine;
    this.player = new Player(machine, {
      script: parseKeyScript(keys, machine.controls).map((key) => ({
        ...key,
        ms: key.ms + originMs,
      })),
      bot: bot ? program.bot?.(this.settings) : undefined,
      timeline: { run: (until) => machine.run(until), input: (input) => this.#record(input) },
    });
    const targetOf = debugTargets(program, this.settings, seed);
    this.debugTarget = targetOf(machine);
    this.#frames = new FrameWaiter({
      target: this.debugTarget,
      targetOf,
      startReplica: start,
      stopped: () => hasStopped(this),
      advance: (until) => this.#slice(until),
    });
  }

  get timeMs(): number {
    return ticksToMs(this.machine, this.machine.now) - this.#originMs;
  }

  get status(): Status {
    return this.#limitMet ? 'limit' : this.machine.status;
  }

  /** After a fault or a limit, what happened and on which line, as a sentence. */
  get trouble(): string | undefined {
    if (this.status !== 'fault' && this.status !== 'limit') return undefined;
    const { message, file, line, remedy = '' } = this.diagnostics.at(-1) ?? {};
    const place = line === undefined ? '' : ` at line ${line} of ${file}`;
    if (this.#limitMet) return `${message} ${place && `It was${place}. `}${remedy}`.trim();
    return `The program stopped${place}. ${message} ${remedy}`.trim();
  }

  /** All that the program has printed. */
  get output(): string {
    return this.machine.output;
  }

  /** The phase, score and message of a cartridge. Null for other programs. */
  get standing(): Standing | null {
    const { standing } = this.machine;
    if (!standing) return null;
    const { phase, score, best, message } = standing;
    return { phase, score, best, message };
  }

  get diagnostics(): readonly Diagnostic[] {
    const { machine } = this;
    const message = this.#limitMet;
    if (!message) return machine.diagnostics;
    const loop = hasStopped(machine) ? undefined : machine.explainLimit?.();
    const remedy = loop && [loop.message, loop.remedy].join(' ').trim();
    return [...machine.diagnostics, { ...loop, severity: 'error', message, remedy }];
  }

  /** Registers, memory and calls. Throws a ProgramError for any other kind of program. */
  get mips(): Mips {
    return new Mips({
      machine: this.machine,
      seed: this.seed,
      inputs: () => this.#inputs,
      noteCall: (name, sentences) => this.#callNotes.set(name, sentences),
      trouble: () => this.trouble,
      edit: (edit) => this.player.input(edit),
      runUntil: (done) => this.#runUntil(done),
    });
  }

  /** Which registers the functions called through `mips` used without setting, as sentences. */
  get unsetRegisters(): string {
    return [...this.#callNotes.values()].filter(Boolean).join(' ');
  }

  /** All the input so far. With the settings and the seed, it makes a replay. */
  get inputLog(): InputLog {
    const { machine } = this;
    const end = machine.now + (hasStopped(machine) ? 1 : 0);
    const inputs = this.#inputs.filter(({ at }) => at < end);
    return { ticksPerSecond: machine.ticksPerSecond, inputs, end };
  }

  /** Holds a control for `ms` and lets go, as a finger does. */
  press(control: string, ms: number = TAP_MS): this {
    return this.hold(control).wait(ms).release(control);
  }

  /** Presses and releases each control in turn, in no time. */
  tap(...controls: string[]): this {
    for (const control of controls) this.hold(control).release(control);
    return this;
  }

  /** Puts a control down until it is released. One that repeats does so as time passes. */
  hold(control: string): this {
    if (this.machine.controls.length === 0) throw new ProgramError('The program reads no keys.');
    this.player.press(findControl(control, this.machine.controls).name);
    return this;
  }

  release(control: string): this {
    this.player.release(findControl(control, this.machine.controls).name);
    return this;
  }

  /** Types into the program's console. A line needs its `\n`. */
  type(text: string): this {
    this.player.input({ type: 'text', text });
    return this;
  }

  /** Tells the program that nothing more will be typed. */
  endInput(): this {
    this.player.input({ type: 'eof' });
    return this;
  }

  wait(ms: number): this {
    const until = this.#after(ms);
    this.#frames.release();
    while (this.machine.now < until && !hasStopped(this)) this.#slice(until);
    return this;
  }

  /**
   * Runs until the program stops or waits for typing. Where there are no limits, a rubric's default
   * ones end the wait, and the status is still `running`.
   */
  finish(): this {
    this.#runUntil(() => false);
    return this;
  }

  /** Asks `done` every `stepMs`, and says whether it held before the limit or the program's end. */
  waitUntil(done: (driver: this) => unknown, limitMs = 10_000, stepMs = 10): boolean {
    const { machine } = this;
    const until = this.#after(limitMs);
    while (!done(this)) {
      if (machine.now >= until || hasStopped(this)) return false;
      const step = Math.max(1, Math.min(this.#after(stepMs), until) - machine.now);
      this.wait(ticksToMs(machine, step));
    }
    return true;
  }

  /** The display at this instant, even half drawn. Throws a ProgramError if there is none. */
  picture(): Picture {
    return new Picture(this.#screen());
  }

  /** Lets the program finish what it is drawing, for `limitMs` at most, and gives the picture. */
  settledPicture(limitMs = 1000): Picture {
    if (this.status === 'running') this.#frames.runToFrameEnd(this.#after(limitMs), false);
    this.#frames.forgetPicture();
    this.#settled = this.picture();
    return this.#settled;
  }

  /** Runs to the next settled picture that differs from the last one, if one comes in time. */
  nextPicture(limitMs = 10_000): Picture | undefined {
    const until = this.#after(limitMs);
    const last = this.#settled ?? this.settledPicture(limitMs);
    if (!this.#runToFrame(until, (screen) => !last.equals(screen))) return undefined;
    this.#settled = this.picture();
    return this.#settled;
  }

  /**
   * Like `nextPicture`, but copies nothing, for a caller who follows a long game. `isNew` sees the
   * machine's own screen at the end of each frame that may have changed it.
   */
  nextScreen(isNew: (screen: Screen) => boolean, limitMs = 10_000): boolean {
    return this.#runToFrame(this.#after(limitMs), isNew);
  }

  /** The notes that the program has played from `sinceMs` on, each with the time that it sounds. */
  notes(sinceMs = 0): HeardNote[] {
    const { machine } = this;
    const since = msToTicks(machine, sinceMs + this.#originMs);
    return [...this.#notes, ...machine.notes(this.#heardUntil)]
      .filter(({ at }) => at >= since)
      .map(({ at, delayMs, ...note }) => ({
        timeMs: ticksToMs(machine, at) + delayMs - this.#originMs,
        ...note,
      }));
  }

  /** The picture now, and a replay of the whole run up to now. */
  evidence(): Evidence {
    const { machine, settings, seed, inputLog } = this;
    const screen = machine.screen();
    const { title } = this.program;
    return {
      picture: screen ? { ...screen, pixels: screen.pixels.slice() } : undefined,
      replay: { title, settings, seed, inputLog, rewound: false, hash: hashEnd(machine) },
      timeMs: ticksToMs(machine, machine.now),
    };
  }

  save(): Moment {
    return {
      snapshot: this.machine.save(),
      playerState: this.player.state,
      inputs: [...this.#inputs],
      notes: [...this.#notes],
      heardUntil: this.#heardUntil,
      settled: this.#settled,
      frames: this.#frames.state,
    };
  }

  /** A bot is not part of a moment: it goes on from what it sees. */
  restore(moment: Moment): this {
    this.machine.restore(moment.snapshot);
    this.player.state = moment.playerState;
    this.#inputs = [...moment.inputs];
    this.#notes = [...moment.notes];
    this.#heardUntil = moment.heardUntil;
    this.#settled = moment.settled;
    this.#frames.state = moment.frames;
    return this;
  }

  /** A second machine at the same moment, which goes its own way. */
  fork(): Driver {
    return new Driver(this.program, this.#options, this.#onStart).restore(this.save());
  }

  get #limitMet(): string | undefined {
    const { limits } = this.#options;
    return limits && limitMet(this.machine, limits);
  }

  #screen(): Screen {
    const screen = this.machine.screen();
    if (!screen) throw new ProgramError(this.trouble ?? `${this.program.title} has no display.`);
    return screen;
  }

  #runToFrame(until: number, isNew: (screen: Screen) => boolean): boolean {
    for (let stopped = false; !stopped; ) {
      const hasEnded = this.#frames.runToFrameEnd(until, true);
      stopped = hasStopped(this);
      if (!hasEnded && !stopped) break;
      if (isNew(this.#screen())) return true;
    }
    return false;
  }

  #runUntil(done: () => boolean): void {
    const limits = { ...defaultLimits(this.program), ...this.#options.limits };
    this.#frames.release();
    while (!done() && this.status === 'running' && !limitMet(this.machine, limits)) {
      this.#slice(Number.POSITIVE_INFINITY, limits);
    }
  }

  /** Runs some of the way to tick `until`. An instruction takes at least a tick. */
  #slice(until: number, limits: Limits = this.#options.limits ?? {}): void {
    const { machine } = this;
    const { timeMs = Infinity, instructions = Infinity } = limits;
    const allowed = Math.max(LEAST_SLICE, instructions - (machine.instructions ?? 0));
    const slice = Math.max(1, Math.min(allowed, msToTicks(machine, LISTEN_MS)));
    this.player.run(Math.min(until, machine.now + slice, msToTicks(machine, timeMs)));
    for (const note of machine.notes(this.#heardUntil)) {
      if (note.at < machine.now) this.#notes.push(note);
    }
    this.#heardUntil = machine.now;
  }

  #record(input: Input): void {
    if (hasStopped(this)) return;
    this.#inputs.push({ at: this.machine.now, input });
    this.machine.input(input);
  }

  #after(ms: number): number {
    if (typeof ms !== 'number' || !(ms >= 0 && ms <= MAX_MS)) {
      throw new UsageError(`A wait cannot be ${ms}. Use milliseconds, from 0 to ${MAX_MS}.`);
    }
    return this.machine.now + msToTicks(this.machine, ms);
  }
}
