/** Turns the framebuffer in RAM into a picture. It holds no state, only a copy to bring up to date. */
import { firstDifference, wordsOf } from '../../core/difference.ts';
import type { Range } from '../../core/ranges.ts';
import type { Screen } from '../../core/screen.ts';
import type { PixelLayout } from '../displays/pixel-layout.ts';
import { WrittenRows } from '../displays/written-rows.ts';
import { swapRedAndBlue, type Video } from './video.ts';

export interface VideoRam {
  view(address: number, length: number): Uint8Array;
  /** The parts of a range that may have changed since it was last asked for. */
  takeWritten(range: Range): Range[];
}

export interface Resolution {
  readonly width: number;
  readonly height: number;
}

const ONE_PIXEL = new Uint32Array(1);

export class VideoOutput {
  readonly #video: Video;
  readonly #ram: VideoRam;
  readonly #redIsLow: boolean;
  readonly #idleSize: Resolution | null;
  readonly #rows = new WrittenRows((range) => this.#ram.takeWritten(range));
  #pixels: Screen['pixels'] = new Uint32Array();
  #blackScreen: Screen | undefined;

  /** Until there is a framebuffer the picture is black and of `idleSize`, or there is none. */
  constructor(video: Video, ram: VideoRam, redIsLow: boolean, idleSize: Resolution | null) {
    this.#video = video;
    this.#ram = ram;
    this.#redIsLow = redIsLow;
    this.#idleSize = idleSize;
  }

  screen(): Screen | null {
    const { layout } = this.#video;
    const { blanked, palette } = this.#video.config;
    if (!layout || blanked) return this.#black(layout ?? this.#idleSize);
    const { width, height } = layout;
    const Pixels = layout.bitsPerDot === 8 ? Uint8Array : Uint32Array;
    const old = this.#pixels;
    const pixels =
      old instanceof Pixels && old.length === width * height ? old : new Pixels(width * height);
    this.#pixels = pixels;
    this.#rows.update(layout, (row) => this.#convertRow(pixels, layout, row));
    return {
      look: 'pixels',
      width,
      height,
      pixels,
      palette: Pixels === Uint8Array ? palette : null,
      rowVersions: this.#rows.versions,
      hasExactVersions: layout.bitsPerDot === 32,
    };
  }

  /** The colour of one dot, counted row by row, after any palette. */
  colourOf(dot: number): number {
    const { layout } = this.#video;
    const { blanked, palette } = this.#video.config;
    if (!layout || blanked) return 0;
    const { start, pitch, width, bitsPerDot } = layout;
    const address = start + Math.floor(dot / width) * pitch + ((dot % width) * bitsPerDot) / 8;
    if (bitsPerDot === 8) return palette[this.#ram.view(address, 1)[0]];
    this.#convertRow(ONE_PIXEL, { ...layout, start: address, width: 1 }, 0);
    return ONE_PIXEL[0];
  }

  #black(size: Resolution | null): Screen | null {
    if (!size) return null;
    const { width, height } = size;
    if (this.#blackScreen?.width !== width || this.#blackScreen.height !== height) {
      const [pixels, rowVersions] = [new Uint32Array(width * height), new Uint32Array(height)];
      this.#blackScreen = { look: 'pixels', width, height, pixels, palette: null, rowVersions };
    }
    return this.#blackScreen;
  }

  /** Returns false if it has found the row as it was. */
  #convertRow(pixels: Screen['pixels'], layout: PixelLayout, row: number): boolean {
    const { start, pitch, width, bitsPerDot } = layout;
    const bytes = this.#ram.view(start + row * pitch, (width * bitsPerDot) / 8);
    if (pixels instanceof Uint8Array) {
      pixels.set(bytes, row * width);
      return true;
    }
    const colours = pixels.subarray(row * width, (row + 1) * width);
    if (bitsPerDot === 32) return from32(bytes, colours, this.#redIsLow);
    if (bitsPerDot === 16) from16(bytes, colours);
    else from24(bytes, colours, this.#redIsLow);
    return true;
  }
}

/** Five bits of red, six of green and five of blue. Each is repeated downwards, so white is white. */
function from16(bytes: Uint8Array, colours: Uint32Array): void {
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, colours.length);
  for (let x = 0; x < colours.length; x++) {
    const half = halves[x];
    const high = ((half & 0xf800) << 8) | ((half & 0x7e0) << 5) | ((half & 0x1f) << 3);
    colours[x] = high | ((high >> 5) & 0x070007) | ((high >> 6) & 0x000300);
  }
}

function from24(bytes: Uint8Array, colours: Uint32Array, redIsLow: boolean): void {
  const [red, blue] = redIsLow ? [0, 2] : [2, 0];
  for (let x = 0; x < colours.length; x++) {
    colours[x] = (bytes[3 * x + red] << 16) | (bytes[3 * x + 1] << 8) | bytes[3 * x + blue];
  }
}

/**
 * Returns whether any colour has changed. A large picture spends most of its time here, often on rows
 * that were redrawn as they were, and four pixels a step are a third quicker.
 */
function from32(bytes: Uint8Array, colours: Uint32Array, redIsLow: boolean): boolean {
  const { length } = colours;
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, length);
  let x = 0;
  if (redIsLow) while (x < length && colours[x] === swapRedAndBlue(words[x])) x++;
  else x = firstDifference(words, wordsOf(colours), 0, 0xffffff);
  if (x === length) return false;
  if (redIsLow) for (; x < length; x++) colours[x] = swapRedAndBlue(words[x]);
  for (; x + 4 <= length; x += 4) {
    colours[x] = words[x] & 0xffffff;
    colours[x + 1] = words[x + 1] & 0xffffff;
    colours[x + 2] = words[x + 2] & 0xffffff;
    colours[x + 3] = words[x + 3] & 0xffffff;
  }
  for (; x < length; x++) colours[x] = words[x] & 0xffffff;
  return true;
}
