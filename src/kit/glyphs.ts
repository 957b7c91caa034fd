import { type Surface, TRANSPARENT } from './surface.ts';

export const GLYPH_SIZE = 8;

/** 8x8 pictures, each one 64-bit value: a byte a column from the left, bit 0 on top. */
export class Glyphs {
  readonly values: BigUint64Array;
  /** The same memory. Drawing reads it by the byte, since a bigint would be an allocation. */
  readonly #columns: Uint8Array;

  /**
   * Reads glyphs drawn with `#` and `.`: in bands of 8 lines, side by side with spaces between.
   * They are numbered from 0 in reading order.
   */
  constructor(art: string) {
    const lines = art.split('\n').flatMap((line) => (line.trim() ? [line.trim().split(/ +/)] : []));
    const values: bigint[] = [];
    for (let top = 0; top < lines.length; top += GLYPH_SIZE) {
      const band = lines.slice(top, top + GLYPH_SIZE);
      for (let i = 0; i < band[0].length; i++) {
        const rows = band.map((line) => line[i]);
        if (rows.length < GLYPH_SIZE || !rows.every((row) => /^[#.]{8}$/.test(row))) {
          throw new SyntaxError(`Glyph ${values.length} is not 8 rows of 8 "#" or "." signs.`);
        }
        values.push(pack(rows));
      }
    }
    this.values = BigUint64Array.from(values);
    this.#columns = new Uint8Array(this.values.buffer);
  }

  /** Draws a glyph with its top left corner at (x, y). */
  draw(
    surface: Surface,
    glyph: number,
    x: number,
    y: number,
    ink: number,
    paper: number = TRANSPARENT,
  ): void {
    if (!(x > -GLYPH_SIZE && x < surface.width && y > -GLYPH_SIZE && y < surface.height)) return;
    for (let i = 0; i < GLYPH_SIZE; i++) {
      surface.column(
        Math.floor(x) + i,
        Math.floor(y),
        this.#columns[glyph * GLYPH_SIZE + i],
        ink,
        paper,
      );
    }
  }
}

function pack(rows: readonly string[]): bigint {
  let value = 0n;
  for (let y = 0; y < GLYPH_SIZE; y++) {
    for (let x = 0; x < GLYPH_SIZE; x++) {
      if (rows[y][x] === '#') value |= 1n << BigInt(x * GLYPH_SIZE + y);
    }
  }
  return value;
}
