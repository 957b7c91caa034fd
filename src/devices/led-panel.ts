/**
 * The 64x64 panel of four-colour LEDs from the Pitt build of MARS: a view of 1,024 bytes.
 *
 * A row is 16 bytes and a byte is four LEDs, the leftmost in its top two bits. Every store shows
 * at once; there is no frame signal.
 */
import type { Screen } from '../core/screen.ts';

export const LED_SIZE = 64;
export const LED_ROW_BYTES = 16;
export const LED_BYTES = LED_SIZE * LED_ROW_BYTES;
/** Where the LEDs start in the device page, after the keypad's registers. */
export const LED_OFFSET = 8;

export const OFF = 0;
export const RED = 1;
export const YELLOW = 2;
export const GREEN = 3;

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

  /** `page` is the device page, which the board owns and saves. */
  constructor(page: Uint8Array) {
    this.#memory = page.subarray(LED_OFFSET, LED_OFFSET + LED_BYTES);
  }

  screen(): Screen {
    const { pixels } = this.#screen;
    const memory = this.#memory;
    for (let led = 0; led < pixels.length; led++) {
      pixels[led] = (memory[led >> 2] >> (6 - 2 * (led & 3))) & 3;
    }
    return this.#screen;
  }
}
