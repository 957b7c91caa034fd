/**
 * The 64x64 panel of four-colour LEDs from the Pitt build of MARS: a view of 1,024 bytes.
 *
 * A row is 16 bytes and a byte is four LEDs, the leftmost in its top two bits. Every store shows
 * at once; there is no frame signal.
 */
import { firstDifference } from '../../core/difference.ts';
import type { Screen } from '../../core/screen.ts';
import { type PixelLayout, packedLayout } from './pixel-layout.ts';

export const LED_SIZE = 64;
export const LED_ROW_BYTES = 16;
export const LED_BYTES = LED_SIZE * LED_ROW_BYTES;
/** Where the LEDs start in the device page, after the keypad's registers. */
export const LED_OFFSET = 8;

export const OFF = 0;
export const RED = 1;
export const YELLOW = 2;
export const GREEN = 3;

/** For each value of a byte, its four LEDs as they lie in a picture. */
const UNPACKED = new Int32Array(
  Uint8Array.from({ length: 4 * 256 }, (_, i) => (i >> (8 - 2 * (i & 3))) & 3).buffer,
);

export class LedPanel {
  readonly #memory: Uint8Array;
  readonly #words: Int32Array;
  /** The memory as the screen shows it, so that only what has changed is unpacked. */
  readonly #shown = new Int32Array(LED_BYTES / 4);
  readonly #rowVersions = new Uint32Array(LED_SIZE);
  readonly #screen: Screen = {
    look: 'led',
    width: LED_SIZE,
    height: LED_SIZE,
    pixels: new Uint8Array(LED_SIZE * LED_SIZE),
    palette: [0x000000, 0xff0000, 0xffc800, 0x00ff00],
    safePalette: [0x000000, 0xff8a1f, 0xffffff, 0x2458ff],
    rowVersions: this.#rowVersions,
  };

  readonly #fours = new Int32Array(this.#screen.pixels.buffer);

  /** `page` is the device page, which the board owns and saves. */
  constructor(page: Uint8Array) {
    this.#memory = page.subarray(LED_OFFSET, LED_OFFSET + LED_BYTES);
    this.#words = new Int32Array(page.buffer, this.#memory.byteOffset, LED_BYTES / 4);
  }

  get layout(): PixelLayout {
    return packedLayout(LED_OFFSET, LED_SIZE, LED_SIZE, 2);
  }

  colourOf(led: number): number {
    return (UNPACKED[this.#memory[led >> 2]] >> (8 * (led & 3))) & 3;
  }

  screen(): Screen {
    const [words, shown] = [this.#words, this.#shown];
    for (
      let i = firstDifference(words, shown);
      i < words.length;
      i = firstDifference(words, shown, i)
    ) {
      shown[i] = words[i];
      this.#rowVersions[((4 * i) / LED_ROW_BYTES) | 0]++;
      for (let at = 4 * i; at < 4 * i + 4; at++) this.#fours[at] = UNPACKED[this.#memory[at]];
    }
    return this.#screen;
  }
}
