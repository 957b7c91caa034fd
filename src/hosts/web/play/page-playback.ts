import { signal } from '@preact/signals';
import type { Remote } from 'comlink';
import { diagnosticsOf, LoadError } from '../../../core/diagnostic.ts';
import type { Control, Input } from '../../../core/input.ts';
import type { Choices, SettingValues } from '../../../core/settings.ts';
import type { Frame } from '../../playback/frame.ts';
import { HeldControls } from '../../playback/held-controls.ts';
import { Pacer } from '../../playback/pace.ts';
import { REWIND_SPEED, type Situation, STUCK_MS } from '../../playback/prompts.ts';
import type { Bookmark, Launch } from '../../playback/session.ts';
import { freshSeed, parseSeed } from '../../seed.ts';
import { eachFrame } from '../each-frame.ts';
import { muted, rememberedChoices } from '../preferences.ts';
import { gameLink, inWorkbench, showAddress } from '../route.ts';
import { openWorker, type SessionWorker } from '../session-worker.ts';
import { bestScores, saveBest } from '../store.ts';
import type { Failed, Started, WorkerSession } from '../worker.ts';
import type { LaunchRequest } from './cassette.ts';
import { FrameSignals } from './frame-signals.ts';
import { Synth } from './synth.ts';

/** The most time that is kept for a worker that has fallen behind. */
const MAX_OWED_MS = 250;

type Start = Pick<Launch, 'resume' | 'afresh'> & { readonly paused?: boolean };

/** The page's side of one running program: it keeps time, passes input on and takes the signals. */
export class PagePlayback {
  readonly signals = new FrameSignals();
  readonly synth = new Synth();
  readonly paused = signal(false);
  readonly rewinding = signal(false);
  /** The program has not answered for a while. Only starting again will help. */
  readonly stuck = signal(false);
  readonly choices = signal<Choices>({});
  request: LaunchRequest;
  /** Set once the program has been edited. It gives any newer version, for a start to take. */
  edited: (() => LaunchRequest | undefined) | undefined;
  /** Called before each start, so that breakpoints can catch the first instruction. */
  beforeStart: ((session: Remote<WorkerSession>) => Promise<void>) | undefined;
  /** Aborted when the playback is closed. */
  readonly life = new AbortController();
  readonly #stopFrames = eachFrame(() => void this.#nextFrame());
  readonly #pacer = new Pacer(performance.now());
  readonly #heldControls = new HeldControls((input) => this.input(input));
  #worker: SessionWorker | undefined;
  #session: Remote<WorkerSession> | undefined;
  #owedMs = 0;
  /** When the frame that the worker is busy with was asked for. */
  #askedAt: number | null = null;
  #seekTo: number | null = null;
  /** These are kept while a changed program does not start, for the one that will. */
  #bookmark: Bookmark | undefined;
  #left = { paused: false, stopped: false };

  constructor(request: LaunchRequest) {
    this.request = request;
    void this.#insert(request, {}).then(() => request.at === undefined || this.seek(request.at));
  }

  get controls(): readonly Control[] {
    return this.signals.started.value?.controls ?? [];
  }

  get situation(): Situation {
    const { signals } = this;
    return {
      status: signals.status.value,
      standing: signals.standing.value,
      inPast: signals.inPast.value,
      seeking: signals.seeking.value,
      watching: signals.watching.value,
      rewound: signals.rewound.value,
      paused: this.paused.value,
      rewinding: this.rewinding.value,
      stuck: this.stuck.value,
    };
  }

  /** The running program in its worker. */
  get session(): Remote<WorkerSession> | undefined {
    return this.#session;
  }

  /** Takes a changed program, and brings it to the same moment by the same input. */
  async reload(request: LaunchRequest): Promise<void> {
    const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, STUCK_MS));
    this.#bookmark = (await Promise.race([this.#session?.bookmark(), timeout])) ?? this.#bookmark;
    const { started, stopped } = this.signals;
    if (started.value) this.#left = { paused: this.paused.value, stopped: stopped.value };
    const paused = this.#left.paused || this.#left.stopped;
    await this.#insert(request, { resume: this.#bookmark, afresh: true, paused });
    // The player pauses only a game, but a debugger stays where it is in any program.
    const isDebugging = this.#left.paused && inWorkbench.value;
    if (isDebugging && started.value && !stopped.value) this.paused.value = true;
  }

  /** Starts a run of the player's own, and goes straight past a title screen. */
  async retry(): Promise<void> {
    await this.#start({ afresh: true });
    if (this.signals.standing.value?.phase === 'title') this.tap('start');
  }

  /** Changes settings, or with null goes back to the defaults. The change is remembered. */
  choose(change: SettingValues | null, start: Start = {}): Promise<void> {
    const { name, seed, linked } = this.request;
    const remembered = rememberedChoices(name);
    remembered.value = change ? { ...remembered.value, ...change } : {};
    this.choices.value = change ? { ...this.choices.value, ...change } : {};
    const query = { ...(this.choices.value as SettingValues), ...(seed && { seed }) };
    if (linked) showAddress(gameLink(name, query));
    return this.#start({ ...start, afresh: true });
  }

  /** `holder` names the key, finger or pad button, since several may hold one control. */
  press(holder: string, control: string): void {
    if (!this.paused.value && !this.rewinding.value) this.#heldControls.press(holder, control);
  }

  release(holder: string): void {
    this.#heldControls.release(holder);
  }

  tap(control: string): void {
    this.press('tap', control);
    this.release('tap');
  }

  input(input: Input): void {
    void this.#session?.input(this.#takeTime(), input);
  }

  /** Lets go of everything, and pauses if a game is in play. */
  autoPause(): void {
    this.#letGo();
    if (this.signals.inPlay.value || this.rewinding.value) this.paused.value = true;
    this.rewinding.value = false;
  }

  /** Resuming in the past plays on from there, unless it is a replay that is being watched. */
  togglePause(): void {
    this.#takeTime();
    this.paused.value = !this.paused.value;
    if (this.paused.value) this.#letGo();
    else if (this.signals.watching.value) void this.#session?.resume();
    else void this.#session?.playOn();
  }

  rewind(held: boolean): void {
    if (held === this.rewinding.value) return;
    this.#takeTime();
    this.rewinding.value = held;
    if (held) this.#letGo();
    else if (!this.paused.value && !this.signals.watching.value) void this.#session?.playOn();
  }

  seek(ms: number): void {
    this.#letGo();
    this.paused.value = true;
    this.#seekTo = ms;
  }

  /** Shows the moment to which a debugger has moved the machine. */
  async refresh(): Promise<void> {
    const frame = await this.#session?.frame(0);
    if (frame) this.#show(frame);
  }

  close(): void {
    this.life.abort();
    this.#stopFrames();
    this.#worker?.close();
    this.synth.close();
  }

  #insert(request: LaunchRequest, start: Start): Promise<void> {
    this.request = request;
    this.choices.value = request.choices ?? {};
    this.#closeWorker();
    return this.#start(start);
  }

  #closeWorker(): void {
    this.#worker?.close();
    [this.#worker, this.#session, this.#askedAt] = [undefined, undefined, null];
    this.stuck.value = false;
  }

  async #start({ paused = false, ...how }: Start): Promise<void> {
    const edited = this.edited?.();
    if (edited) return this.#insert(edited, { paused, ...how });
    if (this.stuck.value) this.#closeWorker();
    const result = await this.#launch(how).catch(
      (error: unknown): Failed => ({ failure: diagnosticsOf(error), settings: [] }),
    );
    this.#heldControls.clear();
    this.#takeTime();
    this.synth.hush();
    this.signals.begin(result);
    this.paused.value = paused && this.signals.inPlay.value;
  }

  async #launch(how: Start): Promise<Started | Failed> {
    const { name, program, seed, failure } = this.request;
    if (failure) throw new LoadError(failure);
    this.#worker ??= openWorker();
    this.#session ??= await new this.#worker.WorkerSession(program);
    await this.beforeStart?.(this.#session);
    return this.#session.start({
      ...how,
      name,
      choices: this.choices.value,
      remembered: rememberedChoices(name).value,
      seed: seed === undefined ? freshSeed() : parseSeed(seed),
      bestScores: bestScores.value,
    });
  }

  #letGo(): void {
    this.#heldControls.clear();
    void this.#session?.letGo();
    this.synth.hush();
  }

  #keepTime(): void {
    const ms = this.#pacer.elapsed(performance.now());
    if (ms === null) this.autoPause();
    const still = this.paused.value && !this.rewinding.value;
    this.#owedMs = still ? 0 : Math.min(MAX_OWED_MS, this.#owedMs + (ms ?? 0));
  }

  #takeTime(): number {
    this.#keepTime();
    const ms = this.#owedMs;
    this.#owedMs = 0;
    return ms;
  }

  async #nextFrame(): Promise<void> {
    this.#keepTime();
    if (this.#askedAt !== null) {
      this.stuck.value = performance.now() - this.#askedAt > STUCK_MS;
      return;
    }
    const asked = this.#ask();
    if (!asked) return;
    this.#askedAt = performance.now();
    const frame = await asked;
    this.#askedAt = null;
    this.stuck.value = false;
    if (frame) this.#show(frame);
  }

  #ask(): Promise<Frame | undefined> | undefined {
    const { started, seeking, stopped } = this.signals;
    const seekTo = this.#seekTo;
    this.#seekTo = null;
    if (!started.value) return undefined;
    if (seekTo !== null) return this.#session?.seek(seekTo);
    if (this.rewinding.value) return this.#session?.frame(-REWIND_SPEED * this.#takeTime());
    const playing = !this.paused.value && !stopped.value;
    return playing || seeking.value ? this.#session?.frame(this.#takeTime()) : undefined;
  }

  #show(frame: Frame): void {
    const { signals } = this;
    signals.show(frame);
    if (frame.halted) this.paused.value = true;
    // A replay rests at its end, where the watcher may take over.
    if (frame.watching && !signals.inPast.value && !signals.stopped.value) this.paused.value = true;
    if (frame.standing && signals.started.value) {
      saveBest(signals.started.value.scoreKey, frame.standing.best);
    }
    if (!muted.value) this.synth.play(frame.notes);
  }
}
