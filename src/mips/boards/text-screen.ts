import type { Screen } from '../../core/screen.ts';
import { TEXT_COLUMNS, TEXT_ROWS, TextDisplay } from '../../devices/text-display.ts';
import { FONT } from '../../kit/font.ts';
import { GLYPH_SIZE } from '../../kit/glyphs.ts';

const LINE_HEIGHT = GLYPH_SIZE + 4;
const WIDTH = TEXT_COLUMNS * GLYPH_SIZE;
const HEIGHT = TEXT_ROWS * LINE_HEIGHT;
const SPACE = 0x20;

/** Draws the text display in Dotcade's font. */
export class TextScreen {
  readonly display = new TextDisplay();
  readonly #drawn = new Uint8Array(TEXT_COLUMNS * TEXT_ROWS);
  readonly #columns = new Uint8Array(FONT.values.buffer);
  readonly #screen: Screen = {
    look: 'pixels',
    width: WIDTH,
    height: HEIGHT,
    pixels: new Uint8Array(WIDTH * HEIGHT),
    palette: [0x000000, 0xffffff],
  };

  screen(): Screen {
    this.display.cells.forEach((character, cell) => {
      if (character !== this.#drawn[cell]) this.#draw(cell, character);
    });
    return this.#screen;
  }

  #draw(cell: number, character: number): void {
    this.#drawn[cell] = character;
    const top = Math.floor(cell / TEXT_COLUMNS) * LINE_HEIGHT;
    const corner = top * WIDTH + (cell % TEXT_COLUMNS) * GLYPH_SIZE;
    for (let x = 0; x < GLYPH_SIZE; x++) {
      const bits = this.#columns[(character - SPACE) * GLYPH_SIZE + x] ?? 0;
      for (let y = 0; y < GLYPH_SIZE; y++) {
        this.#screen.pixels[corner + y * WIDTH + x] = (bits >> y) & 1;
      }
    }
  }
}
