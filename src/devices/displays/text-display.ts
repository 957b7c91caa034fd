/**
 * The display of MARS's Keyboard and Display MMIO Simulator, as a grid of characters.
 *
 * It takes a word at a time. The low byte is a character, but 12 clears the screen, and 7 puts the
 * cursor at the column in bits 31 to 20 and the row in bits 19 to 8. From the first 7 on,
 * characters overwrite the grid and nothing scrolls. The real grid's size follows its window.
 */
export const TEXT_COLUMNS = 96;
export const TEXT_ROWS = 32;

export const SET_CURSOR = 7;
export const CLEAR = 12;

const NEWLINE = 10;
const CELLS = TEXT_COLUMNS * TEXT_ROWS;

export class TextDisplay {
  /** Character codes, row by row. Zero is blank. */
  readonly cells = new Uint8Array(CELLS);
  private cursor = 0;
  private overwriting = false;

  write(word: number): void {
    const character = word & 0xff;
    if (character === CLEAR || (character === SET_CURSOR && !this.overwriting)) {
      this.cells.fill(0);
      this.cursor = 0;
    }
    if (character === SET_CURSOR) {
      this.overwriting = true;
      const row = Math.min((word >> 8) & 0xfff, TEXT_ROWS - 1);
      this.cursor = row * TEXT_COLUMNS + Math.min(word >>> 20, TEXT_COLUMNS - 1);
    } else if (character !== CLEAR) {
      this.#put(character);
    }
  }

  #put(character: number): void {
    if (this.cursor >= CELLS && this.overwriting) {
      this.cursor = CELLS - 1;
    } else if (this.cursor >= CELLS) {
      this.cells.copyWithin(0, TEXT_COLUMNS).fill(0, -TEXT_COLUMNS);
      this.cursor -= TEXT_COLUMNS;
    }
    if (character === NEWLINE) this.cursor += TEXT_COLUMNS - (this.cursor % TEXT_COLUMNS);
    else this.cells[this.cursor++] = character;
  }
}
