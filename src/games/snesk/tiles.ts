import { DotSurface, FONT, GLYPH_SIZE, type Surface } from '../../kit/index.ts';
import { CELLS, COLUMNS, columnOf, ROWS, rowOf } from './field.ts';
import { Colour } from './palette.ts';
import { drawSprite } from './sprites.ts';

export const WIDTH = COLUMNS * GLYPH_SIZE;
export const HEIGHT = 180;
/** The status bar is one more row of cells, set a little below the field. */
export const STATUS_ROW = ROWS;
const STATUS_TOP = ROWS * GLYPH_SIZE;
const STATUS_MARGIN = 3;

/**
 * A tile is all that a cell shows, in one integer. From the lowest byte: a shape (ASCII, or
 * SPRITES plus a sprite's number), its ink, the paper behind it, and for a shape at twice the
 * size, which quarter this is (1 to 4).
 */
export const SPRITES = 128;
/** Marks the letters of a centred line, for a terminal, where they are narrower. */
export const CENTRED = 1 << 27;
const SPACE = 32;
const ZERO = 48;
const PAPER_MASK = 0xff0000;
const UNKNOWN = -1;

export function sprite(number: number, ink: number): number {
  return (SPRITES + number) | (ink << 8);
}

export const shapeOf = (tile: number): number => tile & 0xff;
export const inkOf = (tile: number): number => (tile >> 8) & 0xff;
export const paperOf = (tile: number): number => (tile & PAPER_MASK) >> 16;
export const quarterOf = (tile: number): number => (tile >> 24) & 7;

const FLOOR = Int32Array.from({ length: CELLS + COLUMNS }, (_, cell) => {
  const chequer = (columnOf(cell) + rowOf(cell)) % 2 ? Colour.floorLight : Colour.floor;
  return SPACE | ((cell < CELLS ? chequer : Colour.strip) << 16);
});

/** The screen as a grid of cells. A picture is composed whole; only changed cells are drawn. */
export class Tiles {
  /** What each cell of the framebuffer shows. */
  readonly shown = new Int32Array(FLOOR.length);
  readonly #wanted = new Int32Array(FLOOR.length);
  readonly #surface: Surface;
  readonly #magnifier: QuarterMagnifier;

  constructor(surface: Surface) {
    this.#surface = surface;
    this.#magnifier = new QuarterMagnifier(surface);
    this.wipe();
  }

  /** Clears the framebuffer, so that the next `show` draws every cell. */
  wipe(): void {
    this.#surface.clear(Colour.strip);
    this.#surface.fill(0, STATUS_TOP, WIDTH, 1, Colour.rule);
    this.shown.fill(UNKNOWN);
  }

  /** Starts a picture with the bare chequerboard. */
  begin(): void {
    this.#wanted.set(FLOOR);
  }

  /** Sets a cell's shape and ink, over the paper that it has. */
  put(cell: number, shape: number): void {
    this.#wanted[cell] = (this.#wanted[cell] & PAPER_MASK) | shape;
  }

  /** Fills the two by two cells from `cell`. */
  putLarge(cell: number, shape: number): void {
    for (let quarter = 0; quarter < 4; quarter++) {
      this.put(cell + (quarter & 1) + (quarter >> 1) * COLUMNS, shape | ((quarter + 1) << 24));
    }
  }

  /** Empties a cell, and colours its paper. */
  paper(cell: number, colour: number): void {
    this.#wanted[cell] = SPACE | (colour << 16);
  }

  text(cell: number, text: string, ink: number): void {
    for (let i = 0; i < text.length; i++) this.put(cell + i, text.charCodeAt(i) | (ink << 8));
  }

  centred(row: number, text: string, ink: number): void {
    const first = at((COLUMNS - text.length) >> 1, row);
    for (let i = 0; i < text.length; i++) {
      this.put(first + i, text.charCodeAt(i) | (ink << 8) | CENTRED);
    }
  }

  /** Centres text at twice the size on this row and the next. */
  heading(row: number, text: string, ink: number): void {
    const first = at(COLUMNS / 2 - text.length, row);
    for (let i = 0; i < text.length; i++) {
      this.putLarge(first + 2 * i, text.charCodeAt(i) | (ink << 8) | CENTRED);
    }
  }

  /** Writes a count with leading zeros. */
  number(cell: number, value: number, digits: number, ink: number): void {
    for (let place = digits - 1, rest = value; place >= 0; place--, rest = (rest / 10) | 0) {
      this.put(cell + place, (ZERO + (rest % 10)) | (ink << 8));
    }
  }

  /** Draws the cells that differ from the last picture. */
  show(): void {
    const { shown } = this;
    const wanted = this.#wanted;
    for (let cell = 0; cell < shown.length; cell++) {
      if (shown[cell] === wanted[cell]) continue;
      shown[cell] = wanted[cell];
      this.#draw(cell, wanted[cell]);
    }
  }

  #draw(cell: number, tile: number): void {
    const x = columnOf(cell) * GLYPH_SIZE;
    const y = rowOf(cell) * GLYPH_SIZE + (cell < CELLS ? 0 : STATUS_MARGIN);
    const shape = shapeOf(tile);
    const ink = inkOf(tile);
    const quarter = quarterOf(tile);
    this.#surface.fill(x, y, GLYPH_SIZE, GLYPH_SIZE, paperOf(tile));
    if (shape === SPACE) return;

    const surface = quarter ? this.#magnifier.aim(x, y, quarter - 1) : this.#surface;
    const left = quarter ? 0 : x;
    const top = quarter ? 0 : y;
    if (shape >= SPRITES) {
      drawSprite(surface, shape - SPRITES, left, top, ink);
    } else {
      if (quarter) FONT.draw(surface, shape - SPACE, left, top + 1, ink);
      FONT.draw(surface, shape - SPACE, left, top, ink + 1);
    }
  }
}

export function at(column: number, row: number): number {
  return row * COLUMNS + column;
}

/** A surface of one glyph, which shows a quarter of it in one cell at twice the size. */
class QuarterMagnifier extends DotSurface {
  override readonly width = GLYPH_SIZE;
  override readonly height = GLYPH_SIZE;
  readonly #surface: Surface;
  #left = 0;
  #top = 0;
  #quarter = 0;

  constructor(surface: Surface) {
    super();
    this.#surface = surface;
  }

  aim(left: number, top: number, quarter: number): this {
    this.#left = left;
    this.#top = top;
    this.#quarter = quarter;
    return this;
  }

  protected override set(x: number, y: number, colour: number): void {
    if ((x >> 2) + 2 * (y >> 2) !== this.#quarter) return;
    this.#surface.fill(this.#left + 2 * (x & 3), this.#top + 2 * (y & 3), 2, 2, colour);
  }
}
