import type { Button, Control, Input } from '../../core/input.ts';
import type { PlaybackAction, PlaybackEvent, PlaybackRequest, Reply, Update } from './events.ts';
import { HeldControls } from './held-controls.ts';
import { Pacer } from './pace.ts';
import { type ButtonAction, buttonAction, confirms, startsGrace } from './prompts.ts';
import { INITIAL_STATE, isPaused, needsClock, type PlaybackState, takesPresses } from './state.ts';
import { transition } from './state-machine.ts';

/** A program that takes this long to answer is taken to be stuck. */
export const STUCK_MS = 2000;
/** Starting may take assembling and detection, which are slow on a slow computer. */
export const STUCK_STARTING_MS = 20_000;

/**
 * Connects the state machine to the wall clock, the player's controls and a host. The page and the
 * terminal extend it with how they run a session and how they show it.
 */
export abstract class PlaybackController {
  #state = INITIAL_STATE;
  readonly #queue: PlaybackEvent[] = [];
  #isDispatching = false;
  readonly #pacer = new Pacer(performance.now());
  readonly #held = new HeldControls((input) => this.input(input));
  /** When the latest grace period began, by the wall clock. */
  #graceAt = Number.NEGATIVE_INFINITY;

  abstract get controls(): readonly Control[];

  /** Whether a dialog or panel covers the program. No time passes behind one. */
  abstract readonly isCovered: boolean;

  /** Does the work, and gives any answer to `reply`, at once or later. */
  protected abstract perform(work: PlaybackRequest, reply: (reply: Reply) => void): void;

  /** Called whenever the state changes, with whatever is to be shown along with it. */
  protected abstract show(state: PlaybackState, update: Update | undefined): void;

  get state(): PlaybackState {
    return this.#state;
  }

  /** Sends an action, after first reporting the wall time that has passed since the last one. */
  send(action: PlaybackAction): void {
    if (needsClock(this.#state)) this.#reportTime();
    this.#dispatch(action);
  }

  /** Starts a run of the player's own, and goes straight past a title screen. */
  retry(): void {
    this.send({ type: 'restart', skipTitle: true });
  }

  togglePause(): void {
    this.send({ type: isPaused(this.#state) ? 'resume' : 'pause' });
  }

  /** Releases every control, and pauses if a game is under way. */
  autoPause(): void {
    this.send({ type: 'away' });
  }

  input(input: Input): void {
    this.send({ type: 'input', input });
  }

  /** `source` names the key, finger or pad button, since several may hold one control. */
  press(source: string, control: string): void {
    if (takesPresses(this.#state)) this.#held.press(source, control);
  }

  release(source: string): void {
    this.#held.release(source);
  }

  /** What a press of a pad button would do now. */
  actionOf(button: Button): ButtonAction | undefined {
    const control = this.controls.find((each) => each.button === button);
    return buttonAction(this.#state, button, control, performance.now() - this.#graceAt);
  }

  /**
   * Gives a function that tags replies with the run that is current now, even if a later one
   * starts.
   */
  protected replier(): (reply: Reply) => void {
    const { run } = this.#state;
    return (reply) => this.#dispatch({ ...reply, run });
  }

  #reportTime(): void {
    const ms = this.#pacer.elapsed(performance.now());
    if (ms === null) this.#dispatch({ type: 'away' });
    else if (!this.isCovered) this.#dispatch({ type: 'elapsed', ms });
  }

  /** An event that comes during another's effects waits until those are done. */
  #dispatch(event: PlaybackEvent): void {
    this.#queue.push(event);
    if (this.#isDispatching) return;
    this.#isDispatching = true;
    try {
      for (let next = this.#queue.shift(); next; next = this.#queue.shift()) this.#handle(next);
    } finally {
      this.#isDispatching = false;
    }
  }

  #handle(event: PlaybackEvent): void {
    const before = this.#state;
    const [state, ...effects] = transition(before, event);
    if (state === before && effects.length === 0) return;
    this.#state = state;
    if (startsGrace(before, state)) this.#graceAt = performance.now();
    // The time of a start or a pause is not played, and is no sign that the player was away.
    if (!needsClock(before)) this.#pacer.elapsed(performance.now());
    if (event.type === 'started' && isPaused(state)) this.#held.clear();
    this.show(state, effects.find((effect) => effect.type === 'show')?.update);
    for (const effect of effects) {
      if (effect.type === 'show') continue;
      // What the player holds through a rewind acts when play goes on.
      if (releasesControls(effect) && state.phase !== 'rewinding') this.#held.clear();
      this.perform(effect, this.replier());
      if (resumesPlay(effect)) this.#held.pressAgain((name) => this.#actsWhileHeld(name));
    }
  }

  /**
   * Whether a control that is still held is pressed again when play goes on. Start and A are not,
   * since that would pause the game or drop a piece a second time.
   */
  #actsWhileHeld(name: string): boolean {
    const control = this.controls.find((each) => each.name === name);
    return !confirms(control?.button) || control?.repeat !== undefined;
  }
}

function resumesPlay(work: PlaybackRequest): boolean {
  return work.type === 'command' && ['playOn', 'resume'].includes(work.command.type);
}

export function releasesControls(work: PlaybackRequest): boolean {
  return work.type === 'start' || (work.type === 'command' && work.command.type === 'releaseAll');
}
