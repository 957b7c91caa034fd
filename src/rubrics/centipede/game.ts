import type { Driver, Moment } from '../../check/driver.ts';
import type { Verdict } from '../../check/verdict.ts';
import { hasStopped } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import { type Playfield, playerX, updateField } from './field.ts';
import { SeenPanel } from './panel.ts';
import { Crash, crashOf, hasCrashed, verdictOn } from './verdicts.ts';

/** A reading of both clocks. Their difference is the time spent asleep. */
export interface Instant {
  readonly ms: number;
  readonly busyMs: number;
}

/** The time for one move, and how much of it the program slept. */
export interface Pace {
  readonly ms: number;
  readonly asleepMs: number;
}

export interface SavedGame extends Observed {
  readonly moment: Moment;
}

interface Observed {
  readonly panel: Pick<Screen, 'pixels'>;
  readonly field: Playfield;
  readonly stepMs: number;
  readonly history: MoveHistory;
}

interface MoveHistory {
  /** How much had been printed at each of the centipede's last two moves. */
  readonly printed: readonly [number, number];
  readonly movedAt: number;
}

/** A program that reads held keys must see one let go, for a frame or two, between presses. */
const RELEASE_MS = 40;
const FROZEN_STEPS = 6;

/** The game that each driver is playing now. */
const RUNNING = new WeakMap<Driver, ObservedGame>();

export function paceOf(from: Instant, to: Instant, moves: number): Pace {
  const ms = (to.ms - from.ms) / moves;
  return { ms, asleepMs: ms - (to.busyMs - from.busyMs) / moves };
}

/**
 * A game, watched one settled picture at a time. Its waits take a deadline, not a duration. A game and
 * its forks take turns on one machine, since a new machine costs as much as a minute of play.
 */
export class ObservedGame {
  field: Playfield;
  /** The field one picture ago. */
  before: Playfield;
  /** The centipede's step, as last measured. Every wait is scaled by it. */
  stepMs: number;
  readonly #driver: Driver;
  /** Where this game stands, while another has the driver. */
  #suspended: Moment | undefined;
  #panel: SeenPanel;
  #history: MoveHistory;

  private constructor(driver: Driver, { panel, field, stepMs, history }: Observed) {
    this.#driver = driver;
    this.#panel = new SeenPanel(panel);
    this.field = field;
    this.before = field;
    this.stepMs = stepMs;
    this.#history = history;
  }

  /** Takes a driver over for good from the game that had it, if any. `field` is what it shows now. */
  static on(driver: Driver, field: Playfield, stepMs: number): ObservedGame {
    const { length } = driver.output;
    const history = { printed: [length, length], movedAt: Number.POSITIVE_INFINITY } as const;
    const game = new ObservedGame(driver, { panel: driver.picture(), field, stepMs, history });
    RUNNING.set(driver, game);
    return game;
  }

  /** It stands where this game does only until another game is used, so ask for it again after that. */
  get driver(): Driver {
    const driver = this.#driver;
    if (!this.#suspended) return driver;
    (RUNNING.get(driver) as ObservedGame).#suspended = driver.save();
    RUNNING.set(driver.restore(this.#suspended), this);
    this.#suspended = undefined;
    return driver;
  }

  get now(): number {
    return this.driver.timeMs;
  }

  get instant(): Instant {
    const { instructions, ticksPerSecond } = this.driver.machine;
    return { ms: this.now, busyMs: ((instructions ?? 0) * 1000) / ticksPerSecond };
  }

  get stopped(): boolean {
    return hasStopped(this.driver);
  }

  /** The segments that the picture just taken in has lit. */
  get moves(): readonly number[] {
    return this.field === this.before ? [] : this.field.moves;
  }

  /** Where the final output begins: what was printed since the centipede's last move but one. */
  get finalOutputAt(): number {
    return this.#history.printed[0];
  }

  /** The time of the centipede's latest move, or infinity if none has been watched. */
  get movedAt(): number {
    return this.#history.movedAt;
  }

  /** Long enough for a program that reads the keys only once a step. */
  get reactionMs(): number {
    return 2.5 * Math.max(this.stepMs, 200);
  }

  /** Takes in the next picture, if one comes before `until`. */
  next(until: number): boolean {
    const limitMs = until - this.now;
    this.before = this.field;
    if (!(limitMs > 0) || !this.driver.nextScreen(this.#takeIn, limitMs)) return false;
    if (this.moves.length > 0) {
      this.#history = {
        printed: [this.#history.printed[1], this.driver.output.length],
        movedAt: this.now,
      };
    }
    return true;
  }

  /** Watches until `done` holds, and says whether it did. */
  watch(until: number, done: () => boolean = () => false): boolean {
    while (this.next(until)) if (done()) return true;
    return false;
  }

  /** Waits for the centipede to move. */
  step(): boolean {
    return this.watch(this.now + 6 * this.stepMs + 1000, () => this.moves.length > 0);
  }

  /** Presses a key once, and watches until it has had its effect. */
  press(key: string, done: () => boolean, limitMs = this.reactionMs): boolean {
    const { driver } = this;
    const repeats = driver.machine.controls.find(({ name }) => name === key)?.repeat;
    driver.hold(key);
    if (repeats) driver.release(key);
    const acted = this.watch(this.now + limitMs, done);
    driver.release(key);
    return acted;
  }

  /** Lets a program that reads held keys see that none is. */
  waitAfterRelease(): void {
    if (!this.driver.machine.controls[0]?.repeat) this.watch(this.now + RELEASE_MS);
  }

  /** Presses a key, and says how far the player went. */
  movePlayer(key: string): number {
    const from = playerX(this.field);
    this.press(key, () => Math.abs(playerX(this.field) - from) > 0);
    this.waitAfterRelease();
    return playerX(this.field) - from;
  }

  save(): SavedGame {
    const { field, stepMs } = this;
    const moment = this.#suspended ?? this.#driver.save();
    return { moment, panel: new SeenPanel(this.#panel), field, stepMs, history: this.#history };
  }

  restore({ moment, panel, field, stepMs, history }: SavedGame): this {
    if (this.#suspended) this.#suspended = moment;
    else this.#driver.restore(moment);
    this.#panel = new SeenPanel(panel);
    this.field = field;
    this.before = field;
    this.stepMs = stepMs;
    this.#history = history;
    return this;
  }

  fork(): ObservedGame {
    const saved = this.save();
    const fork = new ObservedGame(this.#driver, saved);
    fork.#suspended = saved.moment;
    return fork;
  }

  /** A failure with this message. If the program had stopped, that is reported instead. */
  failed(message: string): Verdict {
    const verdict = this.#interruption() ?? verdictOn(this.driver, 'failed', message);
    if (this.stopped || this.now - this.movedAt < FROZEN_STEPS * this.stepMs) return verdict;
    return new Crash(verdict, String(this.field.segments));
  }

  unsure(message: string): Verdict {
    return this.#interruption() ?? verdictOn(this.driver, 'review', message);
  }

  readonly #takeIn = (screen: Screen): boolean => {
    const changes = this.#panel.update(screen);
    if (changes.length > 0) this.field = updateField(this.field, changes);
    return changes.length > 0;
  };

  #interruption(): Verdict | undefined {
    const { driver } = this;
    if (!this.stopped) return undefined;
    if (hasCrashed(driver)) return crashOf(driver);
    const why = driver.trouble ?? 'The game had ended.';
    return verdictOn(driver, 'review', `the check could not go on. ${why}`);
  }
}
