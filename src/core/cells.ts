/** A terminal's characters are twice as tall as they are wide, so two make a square cell. */
export const CELL_WIDTH = 2;
const MAX_CELLS = 256;
const SPACE = 0x20;

/**
 * A picture as cells and text, for hosts with few dots. Places and sizes are in cells, and across
 * they may be halves. Colours are the screen's own codes. Whatever falls outside is left out.
 */
export class Cells {
  /** The width in characters. */
  columns = 0;
  rows = 0;
  background = 0;
  /** These three go row by row, a character at a time. */
  characters = new Uint16Array(0);
  inks = new Uint8Array(0);
  papers = new Uint8Array(0);

  /** Starts a blank picture. One of 40 by 22 cells or less suits every terminal. */
  clear(width: number, height: number, background = 0): void {
    if (!(width >= 0 && width <= MAX_CELLS && height >= 0 && height <= MAX_CELLS)) {
      throw new RangeError(`Cells cannot be ${width} by ${height}. Use 0 to ${MAX_CELLS} of each.`);
    }
    this.columns = Math.ceil(width * CELL_WIDTH);
    this.rows = Math.ceil(height);
    this.background = background;
    const count = this.columns * this.rows;
    if (count !== this.characters.length) {
      this.characters = new Uint16Array(count);
      this.inks = new Uint8Array(count);
      this.papers = new Uint8Array(count);
    }
    this.characters.fill(SPACE);
    this.inks.fill(background);
    this.papers.fill(background);
  }

  /** Empties a rectangle, and colours it. */
  fill(x: number, y: number, width: number, height: number, colour: number): void {
    for (let row = y; row < y + height; row++) {
      for (let i = 0; i < width * CELL_WIDTH; i++) {
        this.#put(Math.floor(x * CELL_WIDTH) + i, row, SPACE, colour, colour);
      }
    }
  }

  /** Writes two characters a cell: a sprite such as `()`, or words. Without `paper` it stays. */
  text(x: number, y: number, text: string, ink: number, paper?: number): void {
    const first = Math.floor(x * CELL_WIDTH);
    for (let i = 0; i < text.length; i++) this.#put(first + i, y, text.charCodeAt(i), ink, paper);
  }

  /** Writes text with its middle at `x`. */
  centred(x: number, y: number, text: string, ink: number, paper?: number): void {
    this.text(x - text.length / 2 / CELL_WIDTH, y, text, ink, paper);
  }

  #put(column: number, row: number, character: number, ink: number, paper?: number): void {
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows) return;
    const place = Math.floor(row) * this.columns + column;
    this.characters[place] = character;
    this.inks[place] = ink;
    if (paper !== undefined) this.papers[place] = paper;
  }
}
