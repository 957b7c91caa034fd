/**
 * MARS's Bitmap Display: a word of 0x00RRGGBB for each unit, row by row.
 *
 * The tool shows stores, not memory. The two differ only for "odd" units: those that `.data` filled
 * and no store has touched, which stay black, and those last stored to by byte or half, which show
 * that value alone. So only those units need a hook on word stores.
 */
import type { Range } from '../../core/ranges.ts';
import type { Screen } from '../../core/screen.ts';
import { type PixelLayout, packedLayout } from './pixel-layout.ts';
import { type TakeWritten, WrittenRows } from './written-rows.ts';

/** Saturn's display shows memory, so it has no odd units and needs no hook on stores. */
export type BitmapSource = 'stores' | 'memory';

const BLANK = 0xff;
/** The span of odd units grows in steps, since each change costs the board a new set of hooks. */
const SPAN_STEP = 4096;

export class BitmapDisplay {
  /** The offsets that hold every odd unit. It is empty when there is none. */
  oddStart = 0;
  oddEnd = 0;
  private oddCount = 0;
  /** For each unit: 0, BLANK, or the size of its last store times 4, plus the byte stored to. */
  private readonly odd: Uint8Array;
  readonly #words: Uint32Array;
  readonly #screen: Screen;
  readonly #rows: WrittenRows;
  #shownOddSpan: Range = { start: 0, end: 0 };

  /**
   * `memory` holds the picture, or as much of it as there are addresses for. `takeWritten` deals in
   * offsets into it.
   */
  constructor(
    memory: Uint8Array,
    width: number,
    height: number,
    takeWritten: TakeWritten,
    shows: BitmapSource = 'stores',
  ) {
    this.#rows = new WrittenRows(takeWritten);
    this.#words = new Uint32Array(memory.buffer, memory.byteOffset, memory.length >> 2);
    const pixels = new Uint32Array(width * height);
    this.#screen = { look: 'pixels', width, height, pixels, palette: null };
    this.odd = new Uint8Array(this.#words.length);
    if (shows === 'memory') return;
    for (let unit = 0; unit < this.odd.length; unit++) {
      if (this.#words[unit] !== 0) this.#mark(unit, BLANK);
    }
  }

  get layout(): PixelLayout {
    return packedLayout(0, this.#screen.width, this.#screen.height, 32);
  }

  /** The board calls this after a narrow store, and any store in the odd span. */
  stored(offset: number, size: number): void {
    this.#mark(offset >> 2, size === 4 ? 0 : size * 4 + (offset & 3));
  }

  screen(): Screen {
    const { pixels, width } = this.#screen;
    const words = this.#words;
    // A restore may change which units are odd while it leaves their memory as it was.
    const oddSpan = { start: this.oddStart, end: this.oddEnd };
    const convert = (row: number): true => {
      const end = Math.min((row + 1) * width, words.length);
      for (let unit = row * width; unit < end; unit++) pixels[unit] = words[unit] & 0xffffff;
      return true;
    };
    this.#rows.update(this.layout, convert, [this.#shownOddSpan, oddSpan]);
    for (let unit = this.oddStart >> 2; unit < this.oddEnd >> 2; unit++) {
      pixels[unit] = this.colourOf(unit);
    }
    this.#shownOddSpan = oddSpan;
    return { ...this.#screen, rowVersions: this.#rows.versions };
  }

  colourOf(unit: number): number {
    const odd = this.odd[unit];
    const word = this.#words[unit];
    if (!odd) return word & 0xffffff;
    return odd === BLANK ? 0 : (word >>> (8 * (odd & 3))) & (odd >= 8 ? 0xffff : 0xff);
  }

  #mark(unit: number, odd: number): void {
    const first = this.oddCount === 0;
    this.oddCount += Math.sign(odd) - Math.sign(this.odd[unit]);
    this.odd[unit] = odd;
    if (odd) {
      const start = unit * 4 - ((unit * 4) % SPAN_STEP);
      const end = Math.min(start + SPAN_STEP, this.odd.length * 4);
      this.oddStart = first ? start : Math.min(this.oddStart, start);
      this.oddEnd = Math.max(this.oddEnd, end);
    } else if (this.oddCount === 0) {
      this.oddStart = 0;
      this.oddEnd = 0;
    }
  }
}
