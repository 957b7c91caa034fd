/** Lays LEDs out as a picture: a matrix of dots, or a row of seven-segment digits. */

import { DIGIT_HEIGHT, DIGIT_WIDTH, SEGMENTS } from '../../core/led-shapes.ts';
import type { Screen } from '../../core/screen.ts';
import { FULL, LEVELS } from './persistence.ts';

/** The LEDs at one dot: none, a red one, or a red one and a green one. */
export type DotLeds = readonly number[];
/** Row by row from the top left. */
export type LedLayout = readonly (readonly DotLeds[])[];

export interface LedView {
  /** Degrees clockwise. */
  readonly turn: number;
  /** Swaps left and right, after turning. */
  readonly mirror: boolean;
  readonly invert: boolean;
}

/** How bright each level looks, with a gamma near 2.2. */
const BRIGHTNESS = [0, 1, 0.7, 0.5, 0.33];
/** The level that stands for each in a negative picture. */
const INVERSE = [FULL, 0, 2, 2, FULL];
const UNLIT = 0x242120;
const RED = [255, 48, 32];
const GREEN = [48, 230, 48];
const SAFE_RED = [255, 138, 31];
const SAFE_GREEN = [36, 110, 255];

/** A colour's code is the red LED's level, plus `LEVELS` times the green one's. */
function paletteOf(red: readonly number[], green: readonly number[], length: number): number[] {
  return Array.from({ length }, (_, code) => {
    const [r, g] = [BRIGHTNESS[code % LEVELS], BRIGHTNESS[Math.floor(code / LEVELS)]];
    const channel = (i: number): number => Math.min(255, Math.round(r * red[i] + g * green[i]));
    return code === 0 ? UNLIT : (channel(0) << 16) | (channel(1) << 8) | channel(2);
  });
}

export function matrixLayout(
  width: number,
  height: number,
  ledsAt: (x: number, y: number) => DotLeds,
): LedLayout {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => ledsAt(x, y)),
  );
}

export function oriented(layout: LedLayout, { turn, mirror }: LedView): LedLayout {
  let rows = layout;
  for (let angle = 0; angle < turn; angle += 90) {
    const before = rows;
    rows = before[0].map((_, x) => before.map((row) => row[x]).reverse());
  }
  return mirror ? rows.map((row) => row.toReversed()) : rows;
}

/** Takes each digit's LEDs, from segment a to the point, with the leftmost digit first. */
export function digitsLayout(digits: readonly (readonly number[])[]): LedLayout {
  return matrixLayout(digits.length * DIGIT_WIDTH, DIGIT_HEIGHT, (across, y) => {
    const x = across % DIGIT_WIDTH;
    const segment = SEGMENTS.findIndex(
      (area) => x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height,
    );
    const led = digits[Math.floor(across / DIGIT_WIDTH)][segment];
    return led === undefined ? [] : [led];
  });
}

export class LedPicture {
  readonly layout: LedLayout;
  readonly #screen: Screen;
  readonly #levels: () => Uint8Array;
  readonly #invert: boolean;

  /** `levels` gives the brightness of every LED that the layout names. */
  constructor(
    look: 'matrix' | 'digits',
    layout: LedLayout,
    levels: () => Uint8Array,
    invert: boolean,
  ) {
    const [width, height] = [layout[0].length, layout.length];
    const hasGreen = layout[0][0].length > 1;
    const colours = hasGreen ? LEVELS * LEVELS : LEVELS;
    this.layout = layout;
    this.#levels = levels;
    this.#invert = invert;
    this.#screen = {
      look,
      dotSize: look === 'matrix' ? 6 : 2,
      width,
      height,
      pixels: new Uint8Array(width * height),
      palette: paletteOf(RED, GREEN, colours),
      ...(hasGreen && { safePalette: paletteOf(SAFE_RED, SAFE_GREEN, colours) }),
    };
  }

  colourAt(x: number, y: number, levels = this.#levels()): number {
    const leds = this.layout[y]?.[x] ?? [];
    let code = 0;
    for (let i = leds.length - 1; i >= 0; i--) {
      code = code * LEVELS + (this.#invert ? INVERSE[levels[leds[i]]] : levels[leds[i]]);
    }
    return code;
  }

  screen(): Screen {
    const { width, height, pixels } = this.#screen;
    const levels = this.#levels();
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) pixels[y * width + x] = this.colourAt(x, y, levels);
    }
    return this.#screen;
  }
}
