/**
 * The 64x64 panels of a byte for each LED, from the later Pitt builds of MARS. Rows run from the
 * top, after the two key registers of the device page.
 */
import type { Screen } from '../../core/screen.ts';
import { LED_OFFSET, LED_SIZE } from './led-panel.ts';
import { type PixelLayout, packedLayout } from './pixel-layout.ts';

const LEDS = LED_SIZE * LED_SIZE;
const LAYOUT = packedLayout(LED_OFFSET, LED_SIZE, LED_SIZE, 8);

export const EIGHT_COLOURS: readonly number[] = [
  0x000000, 0xff0000, 0xffc800, 0xffff00, 0x00ff00, 0x3366ff, 0xff00ff, 0xffffff,
];

// biome-ignore format: eight to a row
export const SIXTEEN_COLOURS: readonly number[] = [
  0x000000, 0xff0000, 0xff7f00, 0xffff00, 0x00ff00, 0x3366ff, 0xff00ff, 0xffffff,
  0x3f3f3f, 0x7f0000, 0x7f3f00, 0xc08e5b, 0x007f00, 0x19327f, 0x3f007f, 0x7f7f7f,
];

/** In a word of four LEDs, the bits that none of the eight colours has. */
const NO_COLOURS = ~0x0707_0707;

/** The panel of 2016, on which every store shows at once. */
export class BytePanel {
  readonly #memory: Uint8Array;
  readonly #screen = ledScreen(new Uint8Array(LEDS), EIGHT_COLOURS);
  readonly #words = new Int32Array(this.#screen.pixels.buffer);

  /** `page` is the device page, which the board owns and saves. */
  constructor(page: Uint8Array) {
    this.#memory = page.subarray(LED_OFFSET, LED_OFFSET + LEDS);
  }

  get layout(): PixelLayout {
    return LAYOUT;
  }

  colourOf(led: number): number {
    let source = led;
    while (this.#repeats(source)) source--;
    return this.#memory[source] ?? 0;
  }

  screen(): Screen {
    const { pixels } = this.#screen;
    pixels.set(this.#memory);
    const words = this.#words;
    for (let word = 0; word < words.length; word++) {
      if ((words[word] & NO_COLOURS) === 0) continue;
      for (let led = 4 * word; led < 4 * word + 4; led++) {
        if (this.#repeats(led)) pixels[led] = pixels[led - 1] ?? 0;
      }
    }
    return this.#screen;
  }

  /** A code that is no colour repeats the colour of the LED before. */
  #repeats(led: number): boolean {
    return this.#memory[led] >= EIGHT_COLOURS.length;
  }
}

/** The panel since 2018, which shows its memory only when told that a frame is finished. */
export class FramedPanel {
  private readonly shown = new Uint8Array(LEDS);
  readonly #shownWords = new Int32Array(this.shown.buffer);
  readonly #memory: Uint8Array;
  readonly #screen: Screen;
  readonly #mask: number;

  constructor(page: Uint8Array, palette: readonly number[]) {
    this.#memory = page.subarray(LED_OFFSET, LED_OFFSET + LEDS);
    this.#screen = ledScreen(this.shown, palette);
    this.#mask = palette.length - 1;
  }

  get layout(): PixelLayout {
    return LAYOUT;
  }

  /** The colour that an LED takes when the next frame is shown. */
  preview(led: number): number {
    return this.#memory[led] & this.#mask;
  }

  show(thenClear: boolean): void {
    this.shown.set(this.#memory);
    const words = this.#shownWords;
    const mask = this.#mask * 0x0101_0101;
    for (let i = 0; i < words.length; i++) words[i] &= mask;
    if (thenClear) this.#memory.fill(0);
  }

  screen(): Screen {
    return this.#screen;
  }
}

function ledScreen(pixels: Uint8Array, palette: readonly number[]): Screen {
  return { look: 'led', width: LED_SIZE, height: LED_SIZE, pixels, palette };
}
