/** Notes which dots an ST7920 changes, on show or as they would be with all of it switched on. */
import { type DotBits, DotSet } from '../core/dot-log.ts';
import { LCD_BUS } from './lcd-tap.ts';

/** The screen, as words of sixteen dots. */
export const SCREEN_WORDS = 512;
const ACROSS = 8;

/** Some words of the screen: `count` of them from `first` on, each `step` after the last. */
export interface Area {
  readonly first: number;
  readonly step: number;
  readonly count: number;
}

export const WHOLE: Area = { first: 0, step: 1, count: SCREEN_WORDS };

/** As much of a column of the 256x64 panel as is in view, from `top` down, with this scroll. */
export function areaOf(top: number, rows: number, word: number, scroll: number): Area {
  // A row just above the view comes out negative.
  const y = ((top - scroll + 16) & 63) - 16;
  const [from, to] = [Math.max(0, y), Math.min(32, y + rows)];
  const first = (from + (word >> 3) * 32) * ACROSS + (word & 7);
  return { first, step: ACROSS, count: Math.max(0, to - from) };
}

export class St7920Changes {
  readonly #read: (word: number) => number;
  readonly #before = new Int32Array(SCREEN_WORDS);
  readonly #flips = new Uint16Array(SCREEN_WORDS);
  readonly #dots = new DotSet(LCD_BUS + 1);

  /** `read` gives a word of the screen as it is shown, with the other picture above that. */
  constructor(read: (word: number) => number) {
    this.#read = read;
  }

  /** Notes what a transfer does to an area, outside which it must change nothing. */
  around({ first, step, count }: Area, transfer: () => void): void {
    const end = count < SCREEN_WORDS || this.#dots.mayScan() ? first + step * count : first;
    for (let word = first; word < end; word += step) this.#before[word] = this.#read(word);
    transfer();
    for (let word = first; word < end; word += step) {
      const flipped = this.#before[word] ^ this.#read(word);
      this.flip(word, flipped | (flipped >>> 16));
    }
    this.#dots.add(LCD_BUS);
  }

  flip(word: number, dots: number): void {
    this.#flips[word] |= dots;
  }

  take(): DotBits {
    this.#flips.forEach((dots, word) => {
      for (let x = 0; dots !== 0 && x < 16; x++) {
        if (dots & (0x8000 >> x)) this.#dots.add(16 * word + x);
      }
    });
    this.#flips.fill(0);
    return this.#dots.take();
  }
}
