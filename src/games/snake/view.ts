import {
  drawCentred,
  drawNumber,
  drawText,
  Glyphs,
  type Scoreboard,
  type Surface,
} from '../../kit/index.ts';
import { NO_CELL, type SnakeRules } from './rules.ts';

export const FIELD_DOTS = 64;
const CLEAR = 0;
const DARK = 1;
const PANEL_X = FIELD_DOTS + 1;
const PANEL_WIDTH = 63;
const NOTICE_Y = 41;

/** Food for cells of 4 dots, and of 8. */
const FOOD = new Glyphs(`
  .#...... ....##..
  #.#..... ...#....
  .#...... .##.##..
  ........ #.....#.
  ........ #.....#.
  ........ #.....#.
  ........ .#####..
  ........ ........
`);

/**
 * A segment is a bead, joined to the next by a neck, so that a coiled snake can be followed. The
 * neck lies within one page, and is narrow enough that a step writes at most 16 strips.
 */
const SHAPES = {
  4: { bead: 3, neckInset: 0, neck: 3, food: 0 },
  8: { bead: 6, neckInset: 2, neck: 2, food: 1 },
} as const;

/** The title's snake, as (x, y, width, height) of each straight run. */
const TITLE_SNAKE = [
  [4, 36, 23, 3],
  [24, 28, 3, 11],
  [24, 28, 19, 3],
  [40, 28, 3, 11],
  [40, 36, 23, 3],
  [60, 28, 3, 11],
  [60, 28, 19, 3],
  [76, 28, 3, 11],
  [76, 36, 27, 3],
  [102, 34, 7, 6],
] as const;

/** Draws Snake: the field on the left, the score on the right. It keeps no state. */
export class SnakeView {
  readonly #lcd: Surface;
  readonly #rules: SnakeRules;
  readonly #cellDots: number;
  readonly #shape: (typeof SHAPES)[4 | 8];

  constructor(lcd: Surface, rules: SnakeRules) {
    this.#lcd = lcd;
    this.#rules = rules;
    this.#cellDots = FIELD_DOTS / rules.size;
    this.#shape = SHAPES[this.#cellDots as 4 | 8];
  }

  title(): void {
    const lcd = this.#lcd;
    lcd.fill(0, 0, lcd.width, 20, DARK);
    drawText(lcd, 'S N A K E', 28, 7, CLEAR);
    for (const [x, y, width, height] of TITLE_SNAKE) lcd.fill(x, y, width, height, DARK);
    lcd.dot(106, 35, CLEAR);
    lcd.fill(107, 37, 2, 1, CLEAR);
    FOOD.draw(lcd, 1, 115, 33, DARK);
    drawText(lcd, 'PRESS START', 20, 51, DARK);
  }

  /** Draws a game from nothing. */
  drawAll(standing: Scoreboard, level: number): void {
    const lcd = this.#lcd;
    const { body, food } = this.#rules;
    lcd.clear();
    lcd.fill(FIELD_DOTS, 0, 1, FIELD_DOTS, DARK);
    for (let i = 0; i < body.length; i++) {
      this.#bead(body.at(i), DARK);
      if (i > 0) this.#neck(body.at(i - 1), body.at(i), DARK);
    }
    if (food !== NO_CELL) this.food();
    drawText(lcd, 'PTS', PANEL_X + 2, 3, DARK);
    drawText(lcd, 'BEST', PANEL_X + 2, 15, DARK);
    drawText(lcd, 'LEVEL', PANEL_X + 2, 27, DARK);
    drawNumber(lcd, level, 1, PANEL_X + 54, 27, DARK);
    this.score(standing);
  }

  food(): void {
    this.#food(this.#rules.food, DARK);
  }

  /** The tail goes first, since the head may be taking its cell. */
  moved(): void {
    const { body, vacated } = this.#rules;
    this.#bead(vacated, CLEAR);
    this.#neck(vacated, body.tail, CLEAR);
    this.#head();
  }

  ate(): void {
    this.#food(this.#rules.body.head, CLEAR);
    this.#head();
  }

  score({ score, best }: Scoreboard): void {
    drawNumber(this.#lcd, score, 3, PANEL_X + 38, 3, DARK, CLEAR);
    drawNumber(this.#lcd, best, 3, PANEL_X + 38, 15, DARK, CLEAR);
  }

  /** Shows two short lines under the score, leaving the field in view. */
  notice(first: string, second: string): void {
    this.#lcd.fill(PANEL_X, NOTICE_Y, PANEL_WIDTH, FIELD_DOTS - NOTICE_Y, DARK);
    this.#centred(first, NOTICE_Y + 3);
    this.#centred(second, NOTICE_Y + 13);
  }

  clearNotice(): void {
    this.#lcd.fill(PANEL_X, NOTICE_Y, PANEL_WIDTH, FIELD_DOTS - NOTICE_Y, CLEAR);
  }

  #centred(text: string, y: number): void {
    drawCentred(this.#lcd, text, PANEL_X + (PANEL_WIDTH >> 1), y, CLEAR);
  }

  #head(): void {
    const { body } = this.#rules;
    this.#neck(body.at(body.length - 2), body.head, DARK);
    this.#bead(body.head, DARK);
  }

  #food(cell: number, colour: number): void {
    FOOD.draw(this.#lcd, this.#shape.food, this.#left(cell), this.#top(cell), colour);
  }

  #bead(cell: number, colour: number): void {
    const { bead } = this.#shape;
    this.#lcd.fill(this.#left(cell), this.#top(cell), bead, bead, colour);
  }

  #neck(from: number, to: number, colour: number): void {
    const { bead, neckInset, neck } = this.#shape;
    const x = this.#left(Math.min(from, to));
    const y = this.#top(Math.min(from, to));
    const gap = this.#cellDots - bead;
    if (Math.abs(from - to) === 1) this.#lcd.fill(x + bead, y + neckInset, gap, neck, colour);
    else this.#lcd.fill(x + neckInset, y + bead, neck, gap, colour);
  }

  #left(cell: number): number {
    return (cell % this.#rules.size) * this.#cellDots;
  }

  #top(cell: number): number {
    return Math.floor(cell / this.#rules.size) * this.#cellDots;
  }
}
