/**
 * The 128x128 "enhanced" display of the Pitt fork of MARS: a view of the 64 KiB device page.
 *
 *   0C00  256 colours, 0x00RRGGBB. Entry 0 is the background, and index 0 is transparent
 *   1000  the framebuffer, a byte a pixel
 *   5000  a map of 32x32 tiles: (tile, flags)
 *   5800  256 sprites: (x, y, tile, flags), the first on top
 *   6000  256 tiles for the map, 8x8 bytes each
 *   A000  256 tiles for sprites
 *
 * The real tool draws from copies of its own, so there a clear leaves what loads return unchanged.
 * Here it zeroes the memory, and drawing needs no hook.
 */
import type { Screen } from '../../core/screen.ts';
import { SIXTEEN_COLOURS } from './byte-panel.ts';

export const TILE_DISPLAY_SIZE = 128;

const SIZE = TILE_DISPLAY_SIZE;
const PALETTE = 0x0c00;
const FRAMEBUFFER = 0x1000;
const MAP = 0x5000;
const SPRITES = 0x5800;
const MAP_TILES = 0x6000;
const SPRITE_TILES = 0xa000;
const END = 0xe000;

// Bit 0 puts a map tile above the sprites, and makes a sprite visible. Bits 4 to 7 are added to
// each colour index.
const FLIP_Y = 2;
const FLIP_X = 4;
const LARGE = 8;

const LEVELS = [0, 63, 127, 255];
const DEFAULT_PALETTE = Object.freeze(
  Array.from({ length: 256 }, (_, i) => {
    if (i < 64) return (LEVELS[i >> 4] << 16) | (LEVELS[(i >> 2) & 3] << 8) | LEVELS[i & 3];
    return i < 128 ? (SIXTEEN_COLOURS[i - 64] ?? 0) : (i - 128) * 0x020202;
  }),
);

const DEFAULT_VIEW = {
  framebufferInFront: 0,
  paletteOffset: 0,
  framebufferX: 0,
  framebufferY: 0,
  mapX: 0,
  mapY: 0,
};

const WHOLE = { left: 0, top: 0, right: SIZE, bottom: SIZE };

type Box = typeof WHOLE;

export type ViewRegister = keyof typeof DEFAULT_VIEW;

export class TileDisplay {
  /** Bit 0 shows the framebuffer and bit 1 the map. */
  layers = 1;
  readonly view = { ...DEFAULT_VIEW };
  private readonly pixels = new Uint8Array(SIZE * SIZE);
  private palette = DEFAULT_PALETTE;
  readonly #pixelWords = new DataView(this.pixels.buffer);
  readonly #page: Uint8Array;
  readonly #words: Int32Array;
  readonly #colours: Uint32Array;
  /** The part of the picture that is being composed. */
  #box = WHOLE;

  /** `page` is the device page, which the board owns and saves. */
  constructor(page: Uint8Array) {
    this.#page = page;
    this.#words = new Int32Array(page.buffer, page.byteOffset, page.length >> 2);
    this.#colours = new Uint32Array(page.buffer, page.byteOffset + PALETTE, 256);
    this.#colours.set(DEFAULT_PALETTE);
  }

  reset(): void {
    Object.assign(this.view, DEFAULT_VIEW);
    this.#colours.set(DEFAULT_PALETTE);
    this.#page.fill(0, FRAMEBUFFER, END);
  }

  clearFramebuffer(): void {
    this.#page.fill(0, FRAMEBUFFER, MAP);
  }

  /** Composes a frame. Nothing shows until then. */
  show(): void {
    this.#compose(WHOLE);
    if (this.#colours.some((colour, i) => (colour & 0xffffff) !== this.palette[i])) {
      this.palette = Object.freeze(Array.from(this.#colours, (colour) => colour & 0xffffff));
    }
  }

  screen(): Screen {
    const { pixels, palette } = this;
    return { look: 'pixels', width: SIZE, height: SIZE, pixels, palette };
  }

  /** The colour that a dot has on show. */
  colourOf(dot: number): number {
    return this.palette[this.pixels[dot]];
  }

  /** The colour that it would have if a frame were shown now. */
  preview(dot: number): number {
    const [left, top, shown] = [dot % SIZE, Math.floor(dot / SIZE), this.pixels[dot]];
    this.#compose({ left, top, right: left + 1, bottom: top + 1 });
    const colour = this.#colours[this.pixels[dot]] & 0xffffff;
    this.pixels[dot] = shown;
    return colour;
  }

  /** The dot that a byte of the page stands for, or -1 outside the framebuffer. */
  dotAt(offset: number): number {
    if (offset < FRAMEBUFFER || offset >= MAP) return -1;
    const y = Math.floor((offset - FRAMEBUFFER) / SIZE) + this.view.framebufferY;
    return (y & (SIZE - 1)) * SIZE + ((offset + this.view.framebufferX) & (SIZE - 1));
  }

  #compose(box: Box): void {
    const hasMap = (this.layers & 2) !== 0;
    const hasFramebuffer = !hasMap || (this.layers & 1) !== 0;
    const inFront = hasMap && this.view.framebufferInFront !== 0;
    this.#box = box;
    // A box is the whole picture or one dot, so its pixels follow one another.
    this.pixels.fill(0, box.top * SIZE + box.left, (box.bottom - 1) * SIZE + box.right);
    if (hasFramebuffer && !inFront) this.#drawFramebuffer();
    if (hasMap) this.#drawMap(0);
    this.#drawSprites();
    if (hasMap) this.#drawMap(1);
    if (hasFramebuffer && inFront) this.#drawFramebuffer();
  }

  #drawFramebuffer(): void {
    const { framebufferX, framebufferY, paletteOffset } = this.view;
    const { left, top, right, bottom } = this.#box;
    const [page, pixels] = [this.#page, this.pixels];
    for (let y = top; y < bottom; y++) {
      const row = FRAMEBUFFER + ((y - framebufferY) & (SIZE - 1)) * SIZE;
      if (this.#isClear(row, SIZE)) continue;
      for (let x = left; x < right; x++) {
        plot(pixels, y * SIZE + x, page[row + ((x - framebufferX) & (SIZE - 1))], paletteOffset);
      }
    }
  }

  #drawMap(priority: number): void {
    const [left, top] = [this.view.mapX & 0xff, this.view.mapY & 0xff];
    const box = this.#box;
    for (let y = (top + box.top) & ~7; y < top + box.bottom; y += 8) {
      for (let x = (left + box.left) & ~7; x < left + box.right; x += 8) {
        const entry = MAP + 2 * (((y >> 3) & 31) * 32 + ((x >> 3) & 31));
        const flags = this.#page[entry + 1];
        if ((flags & 1) !== priority) continue;
        this.#drawTiles(MAP_TILES + 64 * this.#page[entry], 8, x - left, y - top, flags);
      }
    }
  }

  #drawSprites(): void {
    const page = this.#page;
    for (let entry = SPRITES + 4 * 255; entry >= SPRITES; entry -= 4) {
      const flags = page[entry + 3];
      if ((flags & 1) === 0) continue;
      const [x, y] = [(page[entry] << 24) >> 24, (page[entry + 1] << 24) >> 24];
      this.#drawTiles(SPRITE_TILES + 64 * page[entry + 2], flags & LARGE ? 16 : 8, x, y, flags);
    }
  }

  /** Draws one tile, or four that follow each other in memory as a square in reading order. */
  #drawTiles(start: number, size: number, left: number, top: number, flags: number): void {
    const flipX = flags & FLIP_X ? size - 1 : 0;
    const flipY = flags & FLIP_Y ? size - 1 : 0;
    const box = this.#box;
    const from = Math.max(box.left, left);
    const to = Math.min(box.right, left + size);
    if (from >= to || this.#isClear(start, size * size)) return;
    const isPlain = (flags & (FLIP_X | 0xf0)) === 0;
    for (let y = Math.max(box.top, top); y < Math.min(box.bottom, top + size); y++) {
      const v = (y - top) ^ flipY;
      const row = start + (v >> 3) * 128 + (v & 7) * 8;
      for (let x = from; x < to; x++) {
        const u = (x - left) ^ flipX;
        const at = row + (u >> 3) * 64 + (u & 7);
        // Most of a map is opaque, and four such pixels are copied as one word.
        if (isPlain && (at & 3) === 0 && x + 4 <= to && isOpaque(this.#words[at >> 2])) {
          this.#pixelWords.setInt32(y * SIZE + x, this.#words[at >> 2], true);
          x += 3;
        } else plot(this.pixels, y * SIZE + x, this.#page[at], flags & 0xf0);
      }
    }
  }

  /** Most of most layers is transparent, and words tell that four times as fast as bytes. */
  #isClear(start: number, length: number): boolean {
    const words = this.#words;
    for (let i = start >> 2; i < (start + length) >> 2; i++) if (words[i] !== 0) return false;
    return true;
  }
}

/** Whether none of a word's four bytes is zero. */
function isOpaque(word: number): boolean {
  return ((word - 0x0101_0101) & ~word & 0x8080_8080) === 0;
}

function plot(pixels: Uint8Array, pixel: number, index: number, offset: number): void {
  const colour = (index + offset) & 0xff;
  if (index !== 0 && colour !== 0) pixels[pixel] = colour;
}
