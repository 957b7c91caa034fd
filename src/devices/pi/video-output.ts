/** Turns the framebuffer in RAM into a picture. It holds no state, only a copy to bring up to date. */
import type { Range } from '../../core/paged-memory.ts';
import type { Screen } from '../../core/screen.ts';
import type { PixelLayout } from '../displays/pixel-layout.ts';
import { swapRedAndBlue, type Video } from './video.ts';

export interface VideoRam {
  view(address: number, length: number): Uint8Array;
  /** The parts of a range that may have changed since it was last asked for. */
  takeWritten(range: Range): Range[];
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

type Picture = Screen & { readonly rowVersions: Uint32Array };

export class VideoOutput {
  readonly #video: Video;
  readonly #ram: VideoRam;
  readonly #redIsLow: boolean;
  readonly #idleSize: Size | null;
  #picture: Picture | null = null;
  /** The layout that the picture was made from, as text to compare. */
  #shown = '';

  /** Until there is a framebuffer the picture is black and of `idleSize`, or there is none. */
  constructor(video: Video, ram: VideoRam, redIsLow: boolean, idleSize: Size | null) {
    this.#video = video;
    this.#ram = ram;
    this.#redIsLow = redIsLow;
    this.#idleSize = idleSize;
  }

  screen(): Screen | null {
    const video = this.#video;
    const size = video.layout ?? this.#idleSize;
    if (!size) return null;
    const layout = video.blanked ? null : video.layout;
    const picture = this.#pictureOf(size, layout?.bitsPerDot === 8 ? video.palette : null);
    const shown = JSON.stringify(layout);
    const isNew = shown !== this.#shown;
    this.#shown = shown;
    if (layout) this.#update(picture, layout, isNew);
    else if (isNew) {
      picture.pixels.fill(0);
      for (let row = 0; row < size.height; row++) picture.rowVersions[row]++;
    }
    return picture;
  }

  #pictureOf({ width, height }: Size, palette: readonly number[] | null): Picture {
    const old = this.#picture;
    if (old?.width === width && old.height === height && !old.palette === !palette) {
      this.#picture = old.palette === palette ? old : { ...old, palette };
    } else {
      const pixels = new (palette ? Uint8Array : Uint32Array)(width * height);
      const rowVersions = new Uint32Array(height);
      this.#picture = { look: 'pixels', width, height, pixels, palette, rowVersions };
      this.#shown = '';
    }
    return this.#picture;
  }

  #update(picture: Picture, layout: PixelLayout, whole: boolean): void {
    const { start, pitch, height } = layout;
    const all = { start, end: start + pitch * height };
    const written = this.#ram.takeWritten(all);
    for (const range of whole ? [all] : written) {
      const end = Math.ceil((range.end - start) / pitch);
      for (let row = Math.floor((range.start - start) / pitch); row < end; row++) {
        this.#convertRow(picture, layout, row);
        picture.rowVersions[row]++;
      }
    }
  }

  #convertRow({ pixels }: Picture, layout: PixelLayout, row: number): void {
    const { start, pitch, width, bitsPerDot } = layout;
    const bytes = this.#ram.view(start + row * pitch, (width * bitsPerDot) / 8);
    if (pixels instanceof Uint8Array) {
      pixels.set(bytes, row * width);
      return;
    }
    const colours = pixels.subarray(row * width, (row + 1) * width);
    if (bitsPerDot === 16) from16(bytes, colours);
    else if (bitsPerDot === 24) from24(bytes, colours);
    else from32(bytes, colours);
    if (bitsPerDot === 16 || !this.#redIsLow) return;
    for (let x = 0; x < width; x++) colours[x] = swapRedAndBlue(colours[x]);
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

function from24(bytes: Uint8Array, colours: Uint32Array): void {
  for (let x = 0; x < colours.length; x++) {
    colours[x] = bytes[3 * x] | (bytes[3 * x + 1] << 8) | (bytes[3 * x + 2] << 16);
  }
}

function from32(bytes: Uint8Array, colours: Uint32Array): void {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, colours.length);
  for (let x = 0; x < colours.length; x++) colours[x] = words[x] & 0xffffff;
}
