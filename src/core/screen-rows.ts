import type { Screen } from './screen.ts';

/** The rows of a screen from `top` up to, but not including, `bottom`. */
export interface RowBand {
  readonly top: number;
  readonly bottom: number;
}

/** Gathers rows, which come from the top, into bands. */
export function bandsOf(rows: readonly number[]): RowBand[] {
  const bands: { top: number; bottom: number }[] = [];
  for (const row of rows) {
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

  /** The rows that may have changed since the last call, from the top. */
  advance({ rowVersions, height }: Screen): number[] {
    const rows: number[] = [];
    if (!rowVersions || rowVersions !== this.#versions) {
      [this.#versions, this.#seen] = [rowVersions, rowVersions?.slice() ?? this.#seen];
      for (let row = 0; row < height; row++) rows.push(row);
      return rows;
    }
    const seen = this.#seen;
    for (let row = 0; row < height; row++) {
      if (seen[row] === rowVersions[row]) continue;
      seen[row] = rowVersions[row];
      rows.push(row);
    }
    return rows;
  }
}
