import type { Cells } from '../../core/cells.ts';
import { type Diagnostic, diagnosticsOf, LoadError } from '../../core/diagnostic.ts';
import type { Control } from '../../core/input.ts';
import type { Screen } from '../../core/screen.ts';
import { applyScreenUpdate } from '../../core/screen-update.ts';
import type { Opened } from '../../load/open.ts';
import type { Replay } from '../../load/replay.ts';
import { PlaybackController, STUCK_MS, STUCK_STARTING_MS } from '../playback/controller.ts';
import type { PlaybackRequest, Reply, Update } from '../playback/events.ts';
import type { Frame } from '../playback/frame.ts';
import type { Launch } from '../playback/launch.ts';
import { Session } from '../playback/session.ts';
import type { PlaybackState } from '../playback/state.ts';
import { freshSeed } from '../seed.ts';
import { choicesFor } from '../storage/preferences.ts';
import type { SavedData } from './saved-data.ts';
import { Transcript } from './transcript.ts';
import { finishesWithin } from './watchdog.ts';

/**
 * Longer than the page's limit: the page can go on waiting for a stuck program, whereas stopping
 * one here is final.
 */
const STUCK_PLAYING_MS = 2 * STUCK_MS;

/** Playback in the terminal: sessions run in this thread, under a watchdog. */
export class TerminalPlayback extends PlaybackController {
  readonly transcript = new Transcript();
  /** What its scores and settings are remembered under. */
  readonly name: string;
  /** The last session that started, and its last frame. They stay on screen after a failure. */
  session!: Session;
  frame!: Frame;
  screen: Screen | null = null;
  cells: Cells | null = null;
  isCovered = false;
  /** The latest version of the program, or why that cannot be built. */
  #latest: Opened | LoadError;
  #failure: readonly Diagnostic[] = [];
  /** The watchdog has stopped the session in mid-step, so it is in no state to go on. */
  #isBroken = false;
  readonly #seed: number | undefined;
  readonly #saved: SavedData;

  /** Throws if the program does not start. */
  constructor(opened: Opened, name: string, seed: number | undefined, saved: SavedData) {
    super();
    this.#latest = opened;
    this.name = name;
    this.#seed = seed;
    this.#saved = saved;
    this.send({ type: 'open' });
  }

  get title(): string {
    return this.session.program.title;
  }

  get controls(): readonly Control[] {
    return this.session.machine.controls;
  }

  get isSerial(): boolean {
    return this.session.machine.serialConsole ?? false;
  }

  get wantsKey(): boolean {
    return this.session.machine.wantsKey ?? false;
  }

  /** Whether there is a picture, and one that shows more than the console does. */
  get hasPicture(): boolean {
    return this.screen !== null && this.cells?.rows !== 0;
  }

  get diagnostics(): readonly Diagnostic[] {
    const message = this.#saved.problem;
    const own = message ? [{ severity: 'warning', message } as const] : [];
    return [...own, ...this.frame.diagnostics, ...this.#failure];
  }

  /** Takes a new version of the program, and brings it to the same moment by the same input. */
  replace(latest: Opened | LoadError): void {
    this.#latest = latest;
    this.send({ type: 'reload' });
  }

  record(): Replay {
    // The input log is whole, although the machine was stopped in mid-step.
    if (this.#isBroken) this.session.timeline.seek(0);
    return this.session.record();
  }

  protected perform(work: PlaybackRequest, reply: (reply: Reply) => void): void {
    if (work.type === 'bookmark') reply({ type: 'bookmarked', bookmark: this.session.bookmark() });
    // An error in the first start is the command's to report, before it takes over the terminal.
    else if (work.type === 'start' && !this.session) reply(this.#start(work));
    else if (work.type === 'start') this.#guard(STUCK_STARTING_MS, () => this.#start(work), reply);
    else if (work.type === 'command' && !this.#isBroken) {
      const execute = (): Reply | undefined => {
        const frame = this.session.execute(work.command);
        return frame && { type: 'frame', frame: this.#takePicture(frame) };
      };
      this.#guard(STUCK_PLAYING_MS, execute, reply);
    }
  }

  protected show(_: PlaybackState, update: Update | undefined): void {
    if (!update) return;
    this.#failure = update.type === 'failed' ? update.failed.failure : [];
    if (update.type === 'failed') return;
    const frame = update.type === 'frame' ? update.frame : update.started.frame;
    this.frame = frame;
    if (frame.outputAnew || update.type === 'started') this.transcript.clear(this.isSerial);
    this.transcript.print(frame.output);
    if (frame.standing) this.#saved.saveBest(this.session.scoreKey, frame.standing.best);
  }

  #start({ afresh, resume }: Pick<Launch, 'afresh' | 'resume'>): Reply {
    if (this.#latest instanceof LoadError) throw this.#latest;
    this.session = new Session(this.#latest, {
      name: this.name,
      afresh,
      resume,
      choices: {},
      remembered: this.#saved.get(choicesFor(this.name)),
      seed: this.#seed ?? freshSeed(),
      bestScores: this.#saved.bestScores,
    });
    [this.screen, this.cells, this.#isBroken] = [null, null, false];
    const started = this.session.describe();
    return { type: 'started', started: { ...started, frame: this.#takePicture(started.frame) } };
  }

  /** A picture that is all text is left to the console, so the frame then counts as having none. */
  #takePicture(frame: Frame): Frame {
    if (frame.screen) {
      this.screen = applyScreenUpdate(this.screen, frame.screen);
      this.cells = this.session.machine.cells?.() ?? null;
    }
    return { ...frame, hasPicture: this.hasPicture };
  }

  #guard(ms: number, work: () => Reply | undefined, reply: (reply: Reply) => void): void {
    let answer: Reply | undefined;
    try {
      const finished = finishesWithin(ms, () => {
        answer = work();
      });
      if (!finished) [answer, this.#isBroken] = [{ type: 'stuck' }, true];
    } catch (error) {
      answer = { type: 'failed', failed: { failure: diagnosticsOf(error), settings: [] } };
    }
    if (answer) reply(answer);
  }
}
