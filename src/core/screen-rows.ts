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
  /** Copies of the versions at the last call and at the one before. They take turns. */
  #now = new Uint32Array();
  #before = new Uint32Array();
  readonly #differs = (row: number): boolean => this.#before[row] !== this.#now[row];

  /** Gives a test, good until the next call, of whether a row may have changed since the last. */
  advance({ rowVersions }: Screen): (row: number) => boolean {
    if (rowVersions && rowVersions === this.#versions) {
      [this.#before, this.#now] = [this.#now, this.#before];
      this.#now.set(rowVersions);
      return this.#differs;
    }
    this.#versions = rowVersions;
    if (rowVersions) [this.#before, this.#now] = [rowVersions.slice(), rowVersions.slice()];
    return () => true;
  }
}
