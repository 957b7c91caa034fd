import type { Screen } from './screen.ts';

/** The rows of a screen from `top` up to, but not including, `bottom`. */
export interface RowBand {
  readonly top: number;
  readonly bottom: number;
}

/** Gathers the rows that pass a test into bands, from the top. */
export function bandsWhere(height: number, test: (row: number) => boolean): RowBand[] {
  const bands: { top: number; bottom: number }[] = [];
  for (let row = 0; row < height; row++) {
    if (!test(row)) continue;
    const last = bands.at(-1);
    if (last?.bottom === row) last.bottom++;
    else bands.push({ top: row, bottom: row + 1 });
  }
  return bands;
}

/** One reader's place in a screen's `rowVersions`. Any number of readers may follow one screen. */
export class RowCursor {
  #versions: Uint32Array | undefined;
  #seen = new Uint32Array();

  /** Gives a test of whether a row may have changed since the last call. */
  advance({ rowVersions }: Screen): (row: number) => boolean {
    const before = rowVersions && rowVersions === this.#versions ? this.#seen : undefined;
    const now = rowVersions?.slice() ?? new Uint32Array();
    [this.#versions, this.#seen] = [rowVersions, now];
    return (row) => !before || before[row] !== now[row];
  }
}
