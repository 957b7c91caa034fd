import { effect, signal } from '@preact/signals';
import type { Remote } from 'comlink';
import { type Diagnostic, LoadError } from '../../../core/diagnostic.ts';
import type { Control } from '../../../core/input.ts';
import { type Choices, type SettingValues, valuesOf } from '../../../core/settings.ts';
import type { Move, Stop } from '../../../debug/api.ts';
import {
  PlaybackController,
  releasesControls,
  STUCK_MS,
  STUCK_STARTING_MS,
} from '../../playback/controller.ts';
import type { PlaybackAction, PlaybackRequest, Reply, Update } from '../../playback/events.ts';
import type { PlaybackState } from '../../playback/state.ts';
import { freshSeed, parseSeed } from '../../seed.ts';
import { eachFrame } from '../each-frame.ts';
import { plainDiagnostics } from '../not-fetched.ts';
import { muted, rememberedChoices } from '../preferences.ts';
import { gameLink, inWorkbench, showAddress } from '../route.ts';
import { openWorker, type SessionWorker } from '../session-worker.ts';
import { bestScores, saveBest } from '../store.ts';
import type { WorkerSession } from '../worker.ts';
import { FrameSignals } from './frame-signals.ts';
import type { LaunchRequest } from './launch-request.ts';
import { Synth } from './synth.ts';

/** What playback needs of the workbench's debugger. */
export interface PageDebugger {
  /** Called before each start, so that a breakpoint can catch the first instruction. */
  prepare(session: Remote<WorkerSession>): Promise<void>;
  makeMove(move: Move): Promise<Stop['reason']>;
  cancelMove(): void;
}

/** Playback in the page: sessions run in a worker, and frames go to signals and the speaker. */
export class PagePlayback extends PlaybackController {
  readonly signals = new FrameSignals();
  readonly synth = new Synth();
  readonly choices = signal<Choices>({});
  /** A message whose place the workbench is to show, as soon as it can. */
  readonly followed = signal<Diagnostic | null>(null);
  /** The latest version of the program, which the next start takes. */
  request: LaunchRequest;
  /** Set once the program has been edited. It gives any newer version, for a start to take. */
  edited: (() => LaunchRequest | undefined) | undefined;
  debugger: PageDebugger | undefined;
  /** Aborted when playback is closed. */
  readonly lifetime = new AbortController();
  readonly #stopTicks = effect(() => {
    const isTicking = this.signals.needsClock.value;
    this.synth.setIdle(!isTicking);
    return isTicking ? eachFrame(() => this.send({ type: 'tick' })) : undefined;
  });
  #worker: SessionWorker | undefined;
  #session: Remote<WorkerSession> | undefined;
  /** The version of the program that the worker holds. */
  #loaded: LaunchRequest['program'] | undefined;

  constructor(request: LaunchRequest) {
    super();
    this.request = request;
    this.choices.value = request.choices ?? {};
    if (request.start === 'afresh') this.send({ type: 'restart' });
    else this.send({ type: 'open', atMs: request.at });
  }

  get controls(): readonly Control[] {
    return this.signals.started.value?.controls ?? [];
  }

  get isCovered(): boolean {
    return document.querySelector('dialog[open]') !== null;
  }

  /** The running program in its worker. */
  get session(): Remote<WorkerSession> | undefined {
    return this.#session;
  }

  /** Takes a new version of the program, and brings it to the same moment by the same input. */
  replace(request: LaunchRequest): void {
    this.#take(request);
    this.reload();
  }

  reload(to: Pick<Extract<PlaybackAction, { type: 'reload' }>, 'atMs' | 'line'> = {}): void {
    this.send({ type: 'reload', debugging: inWorkbench.value, ...to });
  }

  /**
   * Changes settings, or with null goes back to the defaults, and starts again with them. The
   * change is remembered.
   */
  choose(change: SettingValues | null, { paused = false, keepMoment = false } = {}): void {
    const { name, seed, linked } = this.request;
    const remembered = rememberedChoices(name);
    remembered.value = change ? { ...remembered.value, ...change } : {};
    this.choices.value = change ? { ...this.choices.value, ...change } : {};
    const query = { ...(this.choices.value as SettingValues), ...(seed && { seed }) };
    if (linked) showAddress(gameLink(name, query));
    if (keepMoment) this.reload();
    else this.send({ type: 'restart', paused });
  }

  /** Why `change` does not fit the other settings, or nothing if it does or nobody can say. */
  async refusalOf(change: SettingValues): Promise<string> {
    // A remembered choice is in force too, so a change must not push it out unseen.
    const inForce = valuesOf(this.signals.settings.value.filter(({ source }) => source === 'user'));
    const choices = { ...inForce, ...this.choices.value, ...change };
    const answer = this.state.stuck ? '' : this.#session?.refusalOf({ choices, afresh: true });
    const timeout = new Promise<string>((resolve) => setTimeout(resolve, STUCK_MS, ''));
    return (await Promise.race([answer, timeout])) ?? '';
  }

  /** Shows the machine as the debugger has left it. */
  async refresh(): Promise<void> {
    const reply = this.replier();
    const frame = await this.#session?.execute({ type: 'advance', ms: 0 });
    if (frame) reply({ type: 'refreshed', frame });
  }

  close(): void {
    this.send({ type: 'close' });
    this.lifetime.abort();
    this.#stopTicks();
    this.#closeWorker();
    this.synth.close();
  }

  protected perform(work: PlaybackRequest, reply: (reply: Reply) => void): void {
    if (releasesControls(work)) this.synth.silence();
    const limit = timeLimitMs(work);
    const timer = limit && setTimeout(() => reply({ type: 'stuck' }), limit);
    void this.#answer(work)
      .catch((error: unknown): Reply => {
        return { type: 'failed', failed: { failure: plainDiagnostics(error), settings: [] } };
      })
      .then((answer) => {
        clearTimeout(timer);
        if (answer) reply(answer);
      });
  }

  protected show(state: PlaybackState, update: Update | undefined): void {
    this.signals.show(state, update);
    const isWatched = update?.type === 'started' && update.started.frame.watching;
    if (isWatched && this.request.start === 'playing') this.send({ type: 'resume' });
    if (update?.type !== 'frame') return;
    const { standing, notes } = update.frame;
    const scoreKey = this.signals.started.peek()?.scoreKey;
    if (standing && scoreKey) saveBest(scoreKey, standing.best);
    if (!muted.value) this.synth.play(notes);
  }

  async #answer(work: PlaybackRequest): Promise<Reply | undefined> {
    switch (work.type) {
      case 'bookmark':
        return { type: 'bookmarked', bookmark: await this.#session?.bookmark() };
      case 'start':
        return this.#start(work);
      case 'command': {
        const frame = await this.#session?.execute(work.command);
        return frame && { type: 'frame', frame };
      }
      case 'move':
        return { type: 'moved', reason: (await this.debugger?.makeMove(work.move)) ?? 'nowhere' };
      case 'cancelMove':
        this.debugger?.cancelMove();
        return undefined;
    }
  }

  async #start({
    afresh,
    resume,
    abandon,
  }: Extract<PlaybackRequest, { type: 'start' }>): Promise<Reply | undefined> {
    const edited = this.edited?.();
    if (edited) this.#take(edited);
    const { name, program, seed, failure } = this.request;
    if (abandon || program !== this.#loaded) this.#closeWorker();
    if (failure) throw new LoadError(failure);

    const worker = this.#worker ?? openWorker();
    [this.#worker, this.#loaded] = [worker, program];
    const session =
      this.#session ?? (await Promise.race([new worker.WorkerSession(program), worker.unfetched]));
    // An answer that was already on its way may still come from a worker that has been closed.
    if (worker !== this.#worker) return undefined;
    this.#session = session;
    await this.debugger?.prepare(session);
    const result = await session.start({
      name,
      afresh,
      resume,
      echo: true,
      choices: this.choices.value,
      remembered: rememberedChoices(name).value,
      seed: seed === undefined ? freshSeed() : parseSeed(seed),
      bestScores: bestScores.value,
    });
    if ('failure' in result) return { type: 'failed', failed: result };
    if (result.serialConsole) await this.signals.loadSerialScreen();
    return { type: 'started', started: result };
  }

  #take(request: LaunchRequest): void {
    this.request = request;
    this.choices.value = request.choices ?? {};
  }

  #closeWorker(): void {
    this.#worker?.close();
    [this.#worker, this.#session, this.#loaded] = [undefined, undefined, undefined];
  }
}

/** A debugger's move has no limit, since it shows its progress and can be cancelled. */
function timeLimitMs(work: PlaybackRequest): number | undefined {
  if (work.type === 'start') return STUCK_STARTING_MS;
  const isAnswered = work.type === 'bookmark' || (work.type === 'command' && 'ms' in work.command);
  return isAnswered ? STUCK_MS : undefined;
}
