/**
 * The 64x64 panel of four-colour LEDs from the Pitt build of MARS: a view of 1,024 bytes.
 *
 * A row is 16 bytes and a byte is four LEDs, the leftmost in its top two bits. Every store shows
 * at once; there is no frame signal.
 */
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
  readonly #screen: Screen = {
    look: 'led',
    width: LED_SIZE,
    height: LED_SIZE,
    pixels: new Uint8Array(LED_SIZE * LED_SIZE),
    palette: [0x000000, 0xff0000, 0xffc800, 0x00ff00],
    safePalette: [0x000000, 0xff8a1f, 0xffffff, 0x2458ff],
  };

  readonly #fours = new Int32Array(this.#screen.pixels.buffer);

  /** `page` is the device page, which the board owns and saves. */
  constructor(page: Uint8Array) {
    this.#memory = page.subarray(LED_OFFSET, LED_OFFSET + LED_BYTES);
  }

  get layout(): PixelLayout {
    return packedLayout(LED_OFFSET, LED_SIZE, LED_SIZE, 2);
  }

  colourOf(led: number): number {
    return (UNPACKED[this.#memory[led >> 2]] >> (8 * (led & 3))) & 3;
  }

  screen(): Screen {
    const [fours, memory] = [this.#fours, this.#memory];
    for (let i = 0; i < LED_BYTES; i++) fours[i] = UNPACKED[memory[i]];
    return this.#screen;
  }
}
