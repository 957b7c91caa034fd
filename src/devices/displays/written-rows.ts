import { BLOCK_BYTES, type Range } from '../../core/paged-memory.ts';
import { bandsWhere, type RowBand } from '../../core/screen-rows.ts';
import type { PixelLayout } from './pixel-layout.ts';

/** Gives the parts of a range that may have changed since it was last asked, restores included. */
export type TakeWritten = (range: Range) => readonly Range[];

/** Asking flushes the CPU's TLB, which is not worth it for a picture of only a few blocks. */
const MIN_TRACKED_BYTES = 4 * BLOCK_BYTES;

/** Tells a display that shows memory which rows it must convert again, from what was written. */
export class WrittenRows {
  readonly #takeWritten: TakeWritten;
  #versions = new Uint32Array();
  #layout = '';

  constructor(takeWritten: TakeWritten) {
    this.#takeWritten = takeWritten;
  }

  /** For the screen's `rowVersions`. Read it after `take`. */
  get versions(): Uint32Array {
    return this.#versions;
  }

  /**
   * The rows that may have changed since the last call, which is all of them if the layout has, as
   * on a page flip. `also` has any addresses that may look different for some other reason.
   */
  take(layout: PixelLayout, also: readonly Range[] = []): RowBand[] {
    const { start, width, height, bitsPerDot, pitch } = layout;
    const whole = { start, end: start + height * pitch };
    const written = height * pitch > MIN_TRACKED_BYTES ? this.#takeWritten(whole) : [whole];
    const key = [start, width, height, bitsPerDot, pitch].join();
    if (height !== this.#versions.length) this.#versions = new Uint32Array(height);
    const stale = new Uint8Array(height);
    for (const range of key === this.#layout ? [...written, ...also] : [whole]) {
      const top = Math.floor((range.start - start) / pitch);
      stale.fill(1, Math.max(0, top), Math.max(0, Math.ceil((range.end - start) / pitch)));
    }
    this.#layout = key;
    for (let row = 0; row < height; row++) this.#versions[row] += stale[row];
    return bandsWhere(height, (row) => stale[row] === 1);
  }
}
