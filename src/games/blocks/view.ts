import { drawCentred, drawNumber, drawText, GLYPH_SIZE, type Surface } from '../../kit/index.ts';
import { BOX, LONG, rowOf, SHAPES } from './pieces.ts';
import { HEAP, LOGO } from './title.ts';
import { type BlocksViewState, cellAt, EMPTY } from './view-state.ts';
import { COLUMNS, ROWS } from './well.ts';

export const CELL_DOTS = 3;
export const WELL_X = 49;
export const WELL_Y = 1;

const CLEAR = 0;
const DARK = 1;
const PANEL_WIDTH = 43;
const RIGHT_X = 85;
const FIELD_HEIGHT = 21;
const NOTICE_Y = 2 * FIELD_HEIGHT + 1;
const PREVIEW_DOTS = 4;

/** The side columns and the middle column of each kind of cell: nothing, a dot, a ring, a block. */
const SIDES = [0b000, 0b000, 0b111, 0b111];
const MIDDLES = [0b000, 0b010, 0b101, 0b111];

/** Draws Blocks: the well in the middle, and a panel on each side. */
export class BlocksView {
  /** What each cell of the well shows now, so that only changes are drawn. */
  private readonly shown = new Uint8Array(COLUMNS * ROWS);
  readonly #lcd: Surface;

  constructor(lcd: Surface) {
    this.#lcd = lcd;
  }

  title(): void {
    const lcd = this.#lcd;
    lcd.fill(0, 0, lcd.width, 33, DARK);
    for (const [y, row] of LOGO.entries()) {
      for (const [x, sign] of [...row].entries()) {
        if (sign !== '#') continue;
        lcd.fill(7 + 5 * x, 4 + 5 * y, 4, 4, CLEAR);
        lcd.dot(8 + 5 * x, 5 + 5 * y, DARK);
      }
    }
    for (const [y, row] of HEAP.entries()) {
      for (const [x, sign] of [...row].entries()) {
        this.#cell(1 + x * CELL_DOTS, 37 + y * CELL_DOTS, ' .o#'.indexOf(sign));
      }
    }
    drawCentred(lcd, 'PRESS START', lcd.width / 2, 39, DARK);
  }

  /** Draws a game from nothing. */
  drawAll(state: BlocksViewState): void {
    const lcd = this.#lcd;
    lcd.clear();
    this.shown.fill(EMPTY);
    this.#wall(WELL_X - 4, WELL_X - 2);
    this.#wall(WELL_X + COLUMNS * CELL_DOTS + 1, WELL_X + COLUMNS * CELL_DOTS + 1);
    lcd.fill(WELL_X - 4, WELL_Y + ROWS * CELL_DOTS + 1, COLUMNS * CELL_DOTS + 8, 2, DARK);
    this.#label('SCORE', 0, 0);
    this.#label('BEST', 0, 1);
    this.#label('LINES', 0, 2);
    this.#label('NEXT', RIGHT_X, 0);
    this.#label('LEVEL', RIGHT_X, 1);
    this.panels(state);
    this.well(state);
  }

  well(state: BlocksViewState): void {
    const { landing } = state.rules;
    for (let y = 0; y < ROWS; y++) {
      for (let x = 0; x < COLUMNS; x++) {
        const cell = cellAt(state, landing, x, y);
        if (cell === this.shown[y * COLUMNS + x]) continue;
        this.shown[y * COLUMNS + x] = cell;
        this.#cell(WELL_X + x * CELL_DOTS, WELL_Y + y * CELL_DOTS, cell);
      }
    }
  }

  panels({ rules, standing }: BlocksViewState): void {
    this.#number(standing.score, 5, 0, 0);
    this.#number(standing.best, 5, 0, 1);
    this.#number(rules.lines, 3, 0, 2);
    this.#number(rules.level, 2, RIGHT_X, 1);
    this.#preview(rules.next);
  }

  /** Shows two short lines beside the well, which stays in view. */
  notice(first: string, second: string): void {
    const middle = RIGHT_X + (PANEL_WIDTH >> 1) + 1;
    this.#lcd.fill(RIGHT_X, NOTICE_Y, PANEL_WIDTH, FIELD_HEIGHT, DARK);
    drawCentred(this.#lcd, first, middle, NOTICE_Y + 2, CLEAR);
    drawCentred(this.#lcd, second, middle, NOTICE_Y + 12, CLEAR);
  }

  clearNotice(): void {
    this.#lcd.fill(RIGHT_X, NOTICE_Y, PANEL_WIDTH, FIELD_HEIGHT, CLEAR);
  }

  #cell(left: number, top: number, cell: number): void {
    for (let i = 0; i < CELL_DOTS; i++) {
      const dots = i === 1 ? MIDDLES[cell] : SIDES[cell];
      this.#lcd.strip(left + i, top, dots, DARK);
      this.#lcd.strip(left + i, top, ~dots & 0b111, CLEAR);
    }
  }

  /** A hatched band, with a solid face towards the well. */
  #wall(left: number, face: number): void {
    const lcd = this.#lcd;
    for (let x = left; x < left + 3; x++) {
      for (let y = x & 1; y < lcd.height; y += 2) lcd.dot(x, y, DARK);
    }
    lcd.fill(face, 0, 1, lcd.height, DARK);
  }

  #label(text: string, left: number, field: number): void {
    const top = field * FIELD_HEIGHT;
    this.#lcd.fill(left, top, PANEL_WIDTH, 9, DARK);
    drawText(this.#lcd, text, left + 2, top + 1, CLEAR);
  }

  #number(value: number, digits: number, left: number, field: number): void {
    const x = left + PANEL_WIDTH - 1 - digits * GLYPH_SIZE;
    drawNumber(this.#lcd, value, digits, x, field * FIELD_HEIGHT + 11, DARK, CLEAR);
  }

  #preview(piece: number): void {
    const shape = SHAPES[piece][0];
    const isWide = piece === LONG || rowOf(shape, 1) === 0b0110;
    const left = RIGHT_X + (isWide ? 14 : 16);
    const top = piece === LONG ? 9 : 11;
    this.#lcd.fill(RIGHT_X + 14, 11, BOX * PREVIEW_DOTS, 2 * PREVIEW_DOTS, CLEAR);
    for (let y = 0; y < 2; y++) {
      for (let x = 0; x < BOX; x++) {
        if (!((rowOf(shape, y) >> x) & 1)) continue;
        this.#lcd.fill(
          left + x * PREVIEW_DOTS,
          top + y * PREVIEW_DOTS,
          PREVIEW_DOTS,
          PREVIEW_DOTS,
          DARK,
        );
      }
    }
  }
}
