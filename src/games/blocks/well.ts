import { BOX, rowOf } from './pieces.ts';

export const COLUMNS = 10;
export const ROWS = 20;
export const FULL_ROW = (1 << COLUMNS) - 1;

/** One row of a shape whose box is at column x, as a row of the well. */
export function placed(shape: number, row: number, x: number): number {
  return x < 0 ? rowOf(shape, row) >> -x : rowOf(shape, row) << x;
}

/** The cells that have settled. Row 0 is the top, and above it is open air. */
export class Well {
  /** Bit x of a row is its cell x. */
  readonly rows = new Uint16Array(ROWS);

  fits(shape: number, x: number, y: number): boolean {
    for (let row = 0; row < BOX; row++) {
      const cells = rowOf(shape, row);
      if (cells === 0) continue;
      const inside = x < 0 ? (cells & ((1 << -x) - 1)) === 0 : cells << x <= FULL_ROW;
      if (!inside || y + row >= ROWS) return false;
      if (y + row >= 0 && this.rows[y + row] & placed(shape, row, x)) return false;
    }
    return true;
  }

  /** The y at which a shape would come to rest. */
  landing(shape: number, x: number, y: number): number {
    let rest = y;
    while (this.fits(shape, x, rest + 1)) rest++;
    return rest;
  }

  /** Returns whether all of the shape is inside the well. */
  settle(shape: number, x: number, y: number): boolean {
    let inside = true;
    for (let row = 0; row < BOX; row++) {
      if (rowOf(shape, row) === 0) continue;
      if (y + row < 0) inside = false;
      else this.rows[y + row] |= placed(shape, row, x);
    }
    return inside;
  }

  countFull(): number {
    let count = 0;
    for (let y = 0; y < ROWS; y++) if (this.rows[y] === FULL_ROW) count++;
    return count;
  }

  /** Takes out the full rows, and lets those above come down. */
  clearFull(): void {
    let to = ROWS;
    for (let y = ROWS - 1; y >= 0; y--) {
      if (this.rows[y] !== FULL_ROW) this.rows[--to] = this.rows[y];
    }
    this.rows.fill(0, 0, to);
  }
}
