import { drawing } from './work.ts';

/** As a paper colour: leave the background as it is. */
export const TRANSPARENT = -1;

/**
 * Something to draw on, in its own colour codes. Whatever falls outside it is left out. Fractions
 * are rounded down, except by `strip` and `column`, which are for drivers and take whole numbers.
 */
export abstract class Surface {
  abstract readonly width: number;
  abstract readonly height: number;

  /** Draws 8 dots downwards from (x, y). Bit n of `mask` chooses the dot at y + n. */
  abstract strip(x: number, y: number, mask: number, colour: number): void;

  /** Draws 8 dots downwards: the set bits in ink and the rest in paper. */
  column(x: number, y: number, bits: number, ink: number, paper: number): void {
    drawing.steps++;
    if (paper !== TRANSPARENT) this.strip(x, y, ~bits & 0xff, paper);
    this.strip(x, y, bits, ink);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  dot(x: number, y: number, colour: number): void {
    if (this.contains(x, y)) this.strip(Math.floor(x), Math.floor(y), 1, colour);
  }

  fill(x: number, y: number, width: number, height: number, colour: number): void {
    const left = Math.max(0, Math.floor(x));
    const top = Math.max(0, Math.floor(y));
    const right = Math.min(this.width, Math.floor(x) + Math.floor(width));
    const bottom = Math.min(this.height, Math.floor(y) + Math.floor(height));
    if (left < right && top < bottom) this.block(left, top, right, bottom, colour);
  }

  /** The edge of a rectangle, one dot thick. */
  outline(x: number, y: number, width: number, height: number, colour: number): void {
    this.fill(x, y, width, Math.min(1, height), colour);
    this.fill(x, y + Math.floor(height) - 1, width, Math.min(1, height), colour);
    this.fill(x, y, Math.min(1, width), height, colour);
    this.fill(x + Math.floor(width) - 1, y, Math.min(1, width), height, colour);
  }

  clear(colour = 0): void {
    this.fill(0, 0, this.width, this.height, colour);
  }

  /** Fills a rectangle that lies inside the surface, up to but not including `right` and `bottom`. */
  protected block(left: number, top: number, right: number, bottom: number, colour: number): void {
    // Cutting at multiples of 8 lets a display that is written in strips take each one once.
    for (let y = top; y < bottom; y = (y | 7) + 1) {
      const mask = (1 << (Math.min(bottom, (y | 7) + 1) - y)) - 1;
      drawing.steps += right - left;
      for (let x = left; x < right; x++) this.strip(x, y, mask, colour);
    }
  }
}

/** A surface whose dots are set one at a time. */
export abstract class DotSurface extends Surface {
  /** Sets a dot that lies inside the surface. */
  protected abstract set(x: number, y: number, colour: number): void;

  override strip(x: number, y: number, mask: number, colour: number): void {
    if (x < 0 || x >= this.width) return;
    for (let row = y, bits = mask; bits !== 0 && row < this.height; row++, bits >>= 1) {
      if (bits & 1 && row >= 0) this.set(x, row, colour);
    }
  }
}
