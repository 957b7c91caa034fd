import type { Range } from '../../core/ranges.ts';
import { BLOCK_BYTES } from '../../core/written-blocks.ts';
import type { PixelLayout } from './pixel-layout.ts';

/** Gives the parts of a range that may have changed since it was last asked, restores included. */
export type TakeWritten = (range: Range) => readonly Range[];

/** Asking flushes the CPU's TLB, which is not worth it for a picture of only a few blocks. */
const MIN_TRACKED_BYTES = 4 * BLOCK_BYTES;

/** Tells a display that shows memory which rows it must convert again, from what was written. */
export class WrittenRows {
  readonly #takeWritten: TakeWritten;
  #versions = new Uint32Array();
  #layout: PixelLayout | undefined;

  constructor(takeWritten: TakeWritten) {
    this.#takeWritten = takeWritten;
  }

  /** For the screen's `rowVersions`. Read it after `update`. */
  get versions(): Uint32Array {
    return this.#versions;
  }

  /**
   * Visits the rows that may have changed since the last call, which is all of them if the layout
   * has, as on a page flip. `convert` returns false if it finds a row as it was. `also` has any
   * addresses that may look different for some other reason.
   */
  update(
    layout: PixelLayout,
    convert: (row: number) => boolean,
    also: readonly Range[] = [],
  ): void {
    const { start, width, height, bitsPerDot, pitch } = layout;
    const whole = { start, end: start + height * pitch };
    const written = height * pitch > MIN_TRACKED_BYTES ? this.#takeWritten(whole) : [whole];
    const old = this.#layout;
    const isAlike = old?.width === width && old.height === height && old.bitsPerDot === bitsPerDot;
    const isInPlace = isAlike && old.start === start && old.pitch === pitch;
    if (!isAlike) this.#versions = new Uint32Array(height);
    this.#layout = layout;
    const stale = new Uint8Array(height);
    for (const range of isInPlace ? [...written, ...also] : [whole]) {
      const top = Math.floor((range.start - start) / pitch);
      stale.fill(1, Math.max(0, top), Math.max(0, Math.ceil((range.end - start) / pitch)));
    }
    for (let row = 0; row < height; row++) if (stale[row] && convert(row)) this.#versions[row]++;
  }
}
