/** As a paper colour: leave the background as it is. */
export const TRANSPARENT = -1;

/** Something to draw on, in its own colour codes. Whatever falls outside it is left out. */
export abstract class Surface {
  abstract readonly width: number;
  abstract readonly height: number;

  /** Draws 8 dots downwards from (x, y). Bit n of `mask` chooses the dot at y + n. */
  abstract strip(x: number, y: number, mask: number, colour: number): void;

  /** Draws 8 dots downwards: the set bits in ink and the rest in paper. */
  column(x: number, y: number, bits: number, ink: number, paper: number): void {
    if (paper !== TRANSPARENT) this.strip(x, y, ~bits & 0xff, paper);
    this.strip(x, y, bits, ink);
  }

  dot(x: number, y: number, colour: number): void {
    this.strip(x, y, 1, colour);
  }

  fill(x: number, y: number, width: number, height: number, colour: number): void {
    const bottom = y + height;
    // Cutting at multiples of 8 lets a display that is written in strips take each one once.
    for (let top = y; top < bottom; top = (top | 7) + 1) {
      const mask = (1 << (Math.min(bottom, (top | 7) + 1) - top)) - 1;
      for (let i = 0; i < width; i++) this.strip(x + i, top, mask, colour);
    }
  }

  clear(colour = 0): void {
    this.fill(0, 0, this.width, this.height, colour);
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
