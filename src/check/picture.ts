import { firstDifference, wordsOf } from '../core/difference.ts';
import type { Dot, Screen } from '../core/screen.ts';

export type { Dot };

export interface Area extends Dot {
  readonly width: number;
  readonly height: number;
}

/** A copy of what a display showed. A colour is the device's own code, or else 0xRRGGBB. */
export class Picture implements Screen {
  readonly look: Screen['look'];
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array | Uint32Array;
  readonly palette: readonly number[] | null;

  constructor(screen: Screen) {
    this.look = screen.look;
    this.width = screen.width;
    this.height = screen.height;
    this.pixels = screen.pixels.slice();
    this.palette = screen.palette;
  }

  /** The colour of a dot, or -1 outside the picture. */
  at(x: number, y: number): number {
    const inside = x >= 0 && x < this.width && y >= 0 && y < this.height;
    return inside ? this.pixels[Math.floor(y) * this.width + Math.floor(x)] : -1;
  }

  /** The dots of a colour, in reading order. Whatever `area` leaves unsaid is the picture's edge. */
  find(colour: number, area: Partial<Area> = {}): Dot[] {
    const { x: left = 0, y: top = 0, width = this.width, height = this.height } = area;
    const dots: Dot[] = [];
    for (let y = Math.max(0, top); y < Math.min(this.height, top + height); y++) {
      for (let x = Math.max(0, left); x < Math.min(this.width, left + width); x++) {
        if (this.pixels[y * this.width + x] === colour) dots.push({ x, y });
      }
    }
    return dots;
  }

  count(colour: number, area?: Partial<Area>): number {
    return this.find(colour, area).length;
  }

  equals(other: Screen): boolean {
    const sameSize = this.width === other.width && this.height === other.height;
    const [mine, theirs] = [this.pixels, other.pixels].map(wordsOf);
    return (
      sameSize && mine.length === theirs.length && firstDifference(mine, theirs) === mine.length
    );
  }

  /** A line a row: `.` for colour 0, the digit for 1 to 9 and `#` for any other. */
  toString(): string {
    const sign = (colour: number): string => '.123456789'[colour] ?? '#';
    return Array.from({ length: this.height }, (_, y) =>
      Array.from({ length: this.width }, (_, x) => sign(this.at(x, y))).join(''),
    ).join('\n');
  }
}
