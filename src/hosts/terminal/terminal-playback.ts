import type { Cells } from '../../core/cells.ts';
import { type Diagnostic, diagnosticsOf } from '../../core/diagnostic.ts';
import type { Control, Input } from '../../core/input.ts';
import { hasStopped } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { Opened } from '../../load/open.ts';
import type { Replay } from '../../load/replay.ts';
import type { Frame } from '../playback/frame.ts';
import { HeldControls } from '../playback/held-controls.ts';
import { Pacer } from '../playback/pace.ts';
import { isInPlay, REWIND_SPEED, type Situation, STUCK_MS } from '../playback/prompts.ts';
import { type Launch, Session } from '../playback/session.ts';
import { choicesFor } from '../preferences.ts';
import { freshSeed } from '../seed.ts';
import type { SavedData } from './saved-data.ts';
import { Transcript } from './transcript.ts';
import { finishesWithin } from './watchdog.ts';

/** The page can wait for a stuck program to come round. Stopping one is final, so it gets longer. */
const STUCK_PLAYING_MS = 2 * STUCK_MS;
/** Starting may take assembling and detection, which are slow on a slow computer. */
const STUCK_STARTING_MS = 20_000;

type Start = Pick<Launch, 'resume' | 'afresh'>;

/** One running program: it keeps time, passes input on and holds the latest news. */
export class TerminalPlayback {
  readonly transcript = new Transcript();
  readonly heldControls = new HeldControls((input) => this.input(input));
  /** What its scores and settings are remembered under. */
  readonly name: string;
  session: Session;
  frame: Frame;
  screen: Screen | null = null;
  cells: Cells | null = null;
  wantsKey = false;
  paused = false;
  /** `held` goes back for as long as it lasts. `stepped` stands still between steps. */
  rewinding: 'held' | 'stepped' | null = null;
  stuck = false;
  /** Why the program could not be started again, or go on. */
  failure: readonly Diagnostic[] = [];
  /** When the machine stopped, by the wall clock. */
  stoppedAt = 0;
  #opened: Opened;
  readonly #seed: number | undefined;
  readonly #saved: SavedData;
  readonly #pacer = new Pacer(performance.now());

  /** Throws if the program does not start. */
  constructor(opened: Opened, name: string, seed: number | undefined, saved: SavedData) {
    this.#opened = opened;
    this.name = name;
    this.#seed = seed;
    this.#saved = saved;
    this.session = this.#launch({});
    this.frame = this.session.frame();
    this.#show(this.frame);
    this.#pacer.elapsed(performance.now());
  }

  get title(): string {
    return this.#opened.program.title;
  }

  get controls(): readonly Control[] {
    return this.session.machine.controls;
  }

  /** Whether there is a picture, and one that shows more than the console does. */
  get hasPicture(): boolean {
    return this.screen !== null && this.cells?.rows !== 0;
  }

  get inPlay(): boolean {
    return this.hasPicture && isInPlay(this.situation);
  }

  get situation(): Situation {
    const { frame, paused, stuck } = this;
    const status = this.failure.length > 0 ? 'fault' : frame.status;
    const rewinding = this.rewinding !== null;
    return { ...frame, status, inPast: frame.timeMs < frame.endMs, paused, rewinding, stuck };
  }

  get diagnostics(): readonly Diagnostic[] {
    const message = this.#saved.problem;
    const own = message ? [{ severity: 'warning', message } as const] : [];
    return [...own, ...this.frame.diagnostics, ...this.failure];
  }

  /** Plays the time since the last call. */
  tick(): void {
    this.#drive(() => {
      this.#catchUp();
      this.#show(this.session.frame());
    });
  }

  /** Time passes first, so that a press lands at its own moment and not at the frame's start. */
  input(input: Input): void {
    this.#drive(() => {
      this.#catchUp();
      this.session.input(input);
    });
  }

  /** Starts a run of the player's own, and goes straight past a title screen. */
  retry(): void {
    this.#start({ afresh: true });
    if (this.frame.standing?.phase !== 'title') return;
    const start = this.controls.find(({ button }) => button === 'start');
    if (start) this.heldControls.press('retry', start.name);
    this.heldControls.release('retry');
  }

  /** Takes a changed program, and brings it to the same moment by the same input. */
  reload(opened: Opened): void {
    const paused = this.paused || (hasStopped(this.frame) && this.hasPicture);
    this.#opened = opened;
    this.#start({ resume: this.session.bookmark(), afresh: true });
    this.paused = paused && this.inPlay;
  }

  /** Lets go of everything, and pauses if a game is in play. */
  autoPause(): void {
    this.#letGo();
    if (this.inPlay || this.rewinding) this.paused = true;
    this.rewinding = null;
  }

  /** Resuming in the past plays on from there, unless it is a replay that is being watched. */
  togglePause(): void {
    this.paused = !this.paused;
    if (this.paused) this.#letGo();
    else this.#playOn();
  }

  /** Rewinds by `ms` or, without that, until `stopRewinding`. */
  rewind(ms?: number): void {
    this.heldControls.clear();
    this.rewinding = ms === undefined ? 'held' : 'stepped';
    this.#drive(() => this.session.rewind(ms ?? 0));
  }

  stopRewinding(): void {
    if (!this.rewinding) return;
    this.rewinding = null;
    if (!this.paused) this.#playOn();
  }

  record(): Replay {
    // Its log is whole, although the machine was stopped in mid-step.
    if (this.stuck) this.session.timeline.seek(0);
    return this.session.record();
  }

  #playOn(): void {
    this.#pacer.elapsed(performance.now());
    if (!this.frame.watching) this.#drive(() => this.session.playOn());
  }

  #letGo(): void {
    this.heldControls.clear();
    if (!this.stuck) this.session.letGo();
  }

  #catchUp(): void {
    const ms = this.#pacer.elapsed(performance.now());
    if (ms === null) this.autoPause();
    else if (this.rewinding === 'held') this.session.rewind(REWIND_SPEED * ms);
    else if (!this.paused && !this.rewinding) this.session.advance(ms);
    else if (this.frame.seeking) this.session.advance(0);
  }

  /** A machine that was stopped in mid-step is in no state to go on. */
  #drive(work: () => void): void {
    if (!this.stuck && this.failure.length === 0) this.#guard(STUCK_PLAYING_MS, work);
  }

  #guard(ms: number, work: () => void): void {
    try {
      this.stuck = !finishesWithin(ms, work);
    } catch (error) {
      this.failure = diagnosticsOf(error);
    }
  }

  #start(how: Start): void {
    [this.failure, this.paused, this.rewinding] = [[], false, null];
    this.#letGo();
    this.#guard(STUCK_STARTING_MS, () => {
      this.session = this.#launch(how);
      [this.screen, this.cells, this.transcript.text] = [null, null, ''];
      this.#show(this.session.frame());
    });
    this.#pacer.elapsed(performance.now());
  }

  #launch(how: Start): Session {
    return new Session(this.#opened, {
      ...how,
      name: this.name,
      choices: {},
      remembered: this.#saved.get(choicesFor(this.name)),
      seed: this.#seed ?? freshSeed(),
      bestScores: this.#saved.bestScores,
    });
  }

  #show(frame: Frame): void {
    if (hasStopped(frame) && !hasStopped(this.frame)) this.stoppedAt = performance.now();
    this.frame = frame;
    this.wantsKey = this.session.machine.wantsKey ?? false;
    if (frame.outputAnew) this.transcript.text = '';
    this.transcript.print(frame.output);
    if (frame.screen) {
      this.screen = frame.screen;
      this.cells = this.session.machine.cells?.() ?? null;
    }
    // A replay rests at its end, where the watcher may take over.
    if (frame.watching && frame.timeMs >= frame.endMs && !hasStopped(frame)) this.paused = true;
    if (frame.standing) this.#saved.saveBest(this.session.scoreKey, frame.standing.best);
  }
}
