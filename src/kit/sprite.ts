import { type Surface, TRANSPARENT } from './surface.ts';
import { drawing } from './work.ts';

/** A picture of any size, in any colours. */
export class Sprite {
  readonly width: number;
  readonly height: number;
  readonly #dots: Int16Array;

  /**
   * Reads a drawing, a line a row. `colours` gives each character's colour, as in `{ '#': 1 }`,
   * and a `.` lets the background through.
   */
  constructor(art: string, colours: Readonly<Record<string, number>>) {
    const rows = art.split('\n').flatMap((line) => (line.trim() ? [[...line.trim()]] : []));
    this.width = rows[0]?.length ?? 0;
    this.height = rows.length;
    const ragged = rows.findIndex((row) => row.length !== this.width);
    if (ragged >= 0) {
      throw new SyntaxError(`Row ${ragged + 1} of the sprite is not as wide as the first.`);
    }
    this.#dots = Int16Array.from(rows.flat(), (sign) => {
      const colour = colours?.[sign] ?? (sign === '.' ? TRANSPARENT : undefined);
      if (colour === undefined) throw new SyntaxError(`The sprite's "${sign}" has no colour.`);
      return colour;
    });
  }

  /** Draws it with its top left corner at (x, y). With `ink`, all of it is that one colour. */
  draw(surface: Surface, x: number, y: number, ink?: number): void {
    drawing.steps += Math.ceil(this.#dots.length / 8);
    for (let row = 0; row < this.height; row++) {
      for (let i = 0; i < this.width; i++) {
        const colour = this.#dots[row * this.width + i];
        if (colour !== TRANSPARENT) surface.dot(x + i, y + row, ink ?? colour);
      }
    }
  }
}
