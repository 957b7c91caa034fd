import { LED_SIZE, type Random } from '../../kit/index.ts';
import {
  BASE_ROW,
  type CentipedeRules,
  cellAt,
  columnOf,
  EMPTY,
  type RulesListener,
  rowOf,
  TICK_MS,
  TIP_ROW,
} from './rules.ts';
import { inRound, type SpiderTuning } from './tuning.ts';

/** The spider covers this many cells to each side of its centre, and one above and below. */
export const SPIDER_REACH = 2;
/** Its centre turns back here, low enough to touch the cannon. */
export const SPIDER_FLOOR = TIP_ROW;
/** It climbs to one of the rows from here down. */
const HIGHEST_ROW = 40;
const TURNING_ROWS = 11;

/**
 * A shot scores more the lower the spider has come: 25, then 50 from row 50 and 100 from row 56.
 */
function pointsOnRow(row: number): number {
  return row >= 56 ? 100 : row >= 50 ? 50 : 25;
}

/** Arcade mode's spider, which bounces across the foot of the field, over all that is on it. */
export class Spider {
  present = false;
  x = 0;
  y = 0;
  private dx = 0;
  private dy = 0;
  private turningRow = 0;
  private clock = 0;
  readonly #tuning: SpiderTuning;
  readonly #rules: CentipedeRules;
  readonly #random: Random;
  readonly #listener: RulesListener;

  constructor(
    tuning: SpiderTuning,
    rules: CentipedeRules,
    random: Random,
    listener: RulesListener,
  ) {
    this.#tuning = tuning;
    this.#rules = rules;
    this.#random = random;
    this.#listener = listener;
  }

  get hasCannon(): boolean {
    const x = this.#rules.cannonX;
    return this.covers(x, TIP_ROW) || this.covers(x - 1, BASE_ROW) || this.covers(x + 1, BASE_ROW);
  }

  covers(x: number, y: number): boolean {
    return this.present && Math.abs(x - this.x) <= SPIDER_REACH && Math.abs(y - this.y) <= 1;
  }

  tick(): void {
    const { restMs, stepMs } = this.#tuning;
    const waitMs = inRound(this.present ? stepMs : restMs, this.#rules.round);
    this.clock += TICK_MS;
    if (this.clock >= waitMs) {
      this.clock = this.present ? this.clock - waitMs : 0;
      if (this.present) this.#move();
      else this.#enter();
    }
    // It is three rows deep, which is more than a shot can pass through between two ticks.
    this.#meetShots();
  }

  /** It comes from the side away from the cannon, so that it can be seen in good time. */
  #enter(): void {
    this.dx = this.#rules.cannonX < LED_SIZE / 2 ? -1 : 1;
    this.x = this.dx > 0 ? -SPIDER_REACH : LED_SIZE - 1 + SPIDER_REACH;
    this.y = HIGHEST_ROW + this.#random.below(TURNING_ROWS);
    this.dy = 1;
    this.present = true;
    this.#report(this.x, this.y);
    this.#listener.play('spiderComes');
  }

  #move(): void {
    const { x, y } = this;
    this.x += this.dx;
    this.y += this.dy;
    if (this.y === SPIDER_FLOOR) {
      this.dy = -1;
      this.turningRow = HIGHEST_ROW + this.#random.below(TURNING_ROWS);
    } else if (this.y === this.turningRow) {
      this.dy = 1;
    }
    this.present = this.x >= -SPIDER_REACH && this.x < LED_SIZE + SPIDER_REACH;
    this.#report(x, y);
    this.#report(this.x, this.y);
  }

  #meetShots(): void {
    const rules = this.#rules;
    for (let i = 0; i < rules.shotCount; i++) {
      const cell = rules.shots[i];
      if (!this.covers(columnOf(cell), rowOf(cell))) continue;
      rules.spendShot(cell);
      rules.put(cell, EMPTY);
      rules.score += pointsOnRow(this.y);
      this.present = false;
      this.clock = 0;
      this.#report(this.x, this.y);
      this.#listener.play('spiderShot');
    }
  }

  /** Reports a change in each cell that a spider at this place covers. */
  #report(centreX: number, centreY: number): void {
    const right = Math.min(centreX + SPIDER_REACH, LED_SIZE - 1);
    for (let x = Math.max(centreX - SPIDER_REACH, 0); x <= right; x++) {
      for (let y = centreY - 1; y <= centreY + 1; y++) this.#listener.changed(cellAt(x, y));
    }
  }
}
