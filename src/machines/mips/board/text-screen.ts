import { CELL_WIDTH, Cells } from '../../../core/cells.ts';
import type { Screen } from '../../../core/screen.ts';
import { TEXT_COLUMNS, TEXT_ROWS, TextDisplay } from '../../../devices/displays/text-display.ts';
import { FONT } from '../../../kit/font.ts';
import { GLYPH_SIZE } from '../../../kit/glyphs.ts';

const LINE_HEIGHT = GLYPH_SIZE + 4;
export const TEXT_WIDTH = TEXT_COLUMNS * GLYPH_SIZE;
export const TEXT_HEIGHT = TEXT_ROWS * LINE_HEIGHT;
const SPACE = 0x20;

/** Draws the text display in Dotcade's font. */
export class TextScreen {
  readonly display = new TextDisplay();
  readonly #drawn = new Uint8Array(TEXT_COLUMNS * TEXT_ROWS);
  readonly #cells = new Cells();
  readonly #columns = new Uint8Array(FONT.values.buffer);
  readonly #screen: Screen = {
    look: 'pixels',
    width: TEXT_WIDTH,
    height: TEXT_HEIGHT,
    pixels: new Uint8Array(TEXT_WIDTH * TEXT_HEIGHT),
    palette: [0x000000, 0xffffff],
  };

  screen(): Screen {
    this.display.cells.forEach((character, cell) => {
      if (character !== this.#drawn[cell]) this.#draw(cell, character);
    });
    return this.#screen;
  }

  /** Only as much of the grid as has something on it, since the whole would fit few terminals. */
  cells(): Cells {
    const used = [...this.display.cells.entries()].filter(([, character]) => character > SPACE);
    const columns = Math.max(0, ...used.map(([cell]) => cell % TEXT_COLUMNS)) + 1;
    const rows = Math.floor((used.at(-1)?.[0] ?? 0) / TEXT_COLUMNS) + 1;
    this.#cells.clear(columns / CELL_WIDTH, rows);
    for (const [cell, character] of used) {
      const [x, y] = [(cell % TEXT_COLUMNS) / CELL_WIDTH, Math.floor(cell / TEXT_COLUMNS)];
      this.#cells.text(x, y, String.fromCharCode(character), 1);
    }
    return this.#cells;
  }

  /** One dot of the picture, without drawing the rest. */
  colourOf(dot: number): number {
    const [x, y] = [dot % TEXT_WIDTH, Math.floor(dot / TEXT_WIDTH)];
    return (this.#column(this.display.cells[cellOf(dot)], x % GLYPH_SIZE) >> (y % LINE_HEIGHT)) & 1;
  }

  #draw(cell: number, character: number): void {
    this.#drawn[cell] = character;
    const corner = cornerOf(cell);
    for (let x = 0; x < GLYPH_SIZE; x++) {
      const bits = this.#column(character, x);
      for (let y = 0; y < GLYPH_SIZE; y++) {
        this.#screen.pixels[corner + y * TEXT_WIDTH + x] = (bits >> y) & 1;
      }
    }
  }

  #column(character: number, x: number): number {
    return character < SPACE ? 0 : (this.#columns[(character - SPACE) * GLYPH_SIZE + x] ?? 0);
  }
}

function cellOf(dot: number): number {
  const row = Math.floor(dot / (TEXT_WIDTH * LINE_HEIGHT));
  return row * TEXT_COLUMNS + Math.floor((dot % TEXT_WIDTH) / GLYPH_SIZE);
}

export function dotsOf(cell: number): number[] {
  const corner = cornerOf(cell);
  return Array.from(
    { length: GLYPH_SIZE ** 2 },
    (_, i) => corner + Math.floor(i / GLYPH_SIZE) * TEXT_WIDTH + (i % GLYPH_SIZE),
  );
}

function cornerOf(cell: number): number {
  const top = Math.floor(cell / TEXT_COLUMNS) * LINE_HEIGHT;
  return top * TEXT_WIDTH + (cell % TEXT_COLUMNS) * GLYPH_SIZE;
}
