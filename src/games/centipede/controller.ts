import {
  type Game,
  KEY_CODES,
  type LedBoard,
  Leds,
  newScoreboard,
  type Scoreboard,
} from '../../kit/index.ts';
import {
  CentipedeRules,
  columnOf,
  LOSING_ROW,
  type RulesListener,
  rowOf,
  TICK_MS,
} from './rules.ts';
import type { Sound } from './sounds.ts';
import { Spider } from './spider.ts';
import type { Tuning } from './tuning.ts';
import { CentipedeView } from './view.ts';

/** The pulse beats this far apart with a centipede at the foot, and slower for each row above. */
const FASTEST_PULSE_MS = 160;
const PULSE_MS_PER_ROW = 14;

/** The main loop: one pass every 20 ms. It also passes the model's changes on to the view. */
export class CentipedeGame implements Game, RulesListener {
  readonly standing: Scoreboard;
  readonly rules: CentipedeRules;
  readonly spider: Spider | null;
  private roundShown = 0;
  private deadline = 0;
  private pulseClock = 0;
  readonly #board: LedBoard;
  readonly #leds: Leds;
  readonly #view: CentipedeView;
  readonly #hasArcadeEffects: boolean;

  constructor(board: LedBoard, tuning: Tuning, best: number) {
    this.#board = board;
    this.#leds = new Leds(board);
    this.#view = new CentipedeView(this.#leds, board.speaker);
    this.#hasArcadeEffects = tuning.hasArcadeEffects;
    this.standing = newScoreboard(best, 'playing');
    this.rules = new CentipedeRules(tuning, board.random, this);
    this.spider = tuning.spider && new Spider(tuning.spider, this.rules, board.random, this);
    this.rules.start();
    this.#updateStanding();
    this.#sleep();
  }

  loop(): void {
    const { rules, spider } = this;
    this.#updatePlayer();
    rules.tick();
    spider?.tick();
    this.#updateStanding();

    const { lowest } = rules;
    if (rowOf(lowest) >= LOSING_ROW) {
      this.#lose(
        'The centipede reached the bottom.',
        columnOf(lowest),
        LOSING_ROW,
        'IT GOT',
        'PAST',
      );
    } else if (spider?.hasCannon) {
      this.#lose('The spider caught you.', spider.x, spider.y, 'SPIDER', 'BITE');
    } else {
      if (this.#hasArcadeEffects) this.#pulse(LOSING_ROW - rowOf(lowest));
      this.#sleep();
    }
  }

  changed(cell: number): void {
    this.#view.cell(cell, this.rules, this.spider);
  }

  play(sound: Sound): void {
    if (this.#hasArcadeEffects) this.#view.tune(sound);
    else this.#view.chord(sound);
  }

  #updatePlayer(): void {
    for (let key = this.#leds.readKey(); key !== 0; key = this.#leds.readKey()) {
      if (key === KEY_CODES.left) this.rules.moveCannon(-1);
      else if (key === KEY_CODES.right) this.rules.moveCannon(1);
      else if (key === KEY_CODES.up || key === KEY_CODES.b) this.rules.fire();
    }
  }

  #updateStanding(): void {
    const { standing, rules } = this;
    standing.score = rules.score;
    standing.best = Math.max(standing.best, rules.score);
    if (rules.round === this.roundShown) return;
    this.roundShown = rules.round;
    standing.message = `Round ${rules.round}`;
  }

  #pulse(rowsLeft: number): void {
    this.pulseClock += TICK_MS;
    if (this.pulseClock < FASTEST_PULSE_MS + rowsLeft * PULSE_MS_PER_ROW) return;
    this.pulseClock = 0;
    this.play('pulse');
  }

  /** Each deadline follows from the last, not from the time now, so the game never drifts. */
  #sleep(): void {
    const { timer } = this.#board;
    this.deadline += TICK_MS * 1000;
    timer.sleepMicroseconds(this.deadline - timer.now);
  }

  #lose(message: string, x: number, y: number, first: string, second: string): void {
    const { standing } = this;
    standing.phase = 'lost';
    standing.message = message;
    if (this.#hasArcadeEffects) this.#view.ending(x, y, first, second, standing.score);
    this.play('lost');
    this.#board.print(`Game over. Score: ${standing.score}\n`);
    this.#board.halt();
  }
}
