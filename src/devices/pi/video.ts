/** The firmware's framebuffer: the mode that a program has asked for, and the part that is shown. */
import type { PixelLayout } from '../displays/pixel-layout.ts';

export interface VideoMode {
  readonly width: number;
  readonly height: number;
  readonly virtualWidth: number;
  readonly virtualHeight: number;
  readonly depth: number;
  readonly x: number;
  readonly y: number;
  readonly alpha: number;
}

export const DEPTHS: readonly number[] = [8, 16, 24, 32];
export const MAX_SIDE = 4096;

/** A virtual size of zero follows the physical size. */
const FIRST_MODE: VideoMode = Object.freeze({
  width: 640,
  height: 480,
  virtualWidth: 0,
  virtualHeight: 0,
  depth: 16,
  x: 0,
  y: 0,
  alpha: 2,
});
const GREYS = Object.freeze(Array.from({ length: 256 }, (_, index) => index * 0x010101));

/** All that decides the picture, apart from the pixels in RAM. */
export interface VideoConfig {
  readonly asked: VideoMode;
  readonly allocated: boolean;
  readonly blanked: boolean;
  /** 0xRRGGBB for each value of an 8-bit pixel. */
  readonly palette: readonly number[];
}

export class Video {
  config: VideoConfig = Object.freeze({
    asked: FIRST_MODE,
    allocated: false,
    blanked: false,
    palette: GREYS,
  });
  /** The pixel order that the program asked for, which has no effect. */
  askedOrder: number | null = null;
  readonly #memory: { readonly start: number; readonly end: number };

  /** The buffer always starts where `memory` does, so a repeated request keeps its contents. */
  constructor(memory: { readonly start: number; readonly end: number }) {
    this.#memory = memory;
  }

  get mode(): VideoMode {
    return inForce(this.config.asked);
  }

  get address(): number {
    return this.#memory.start;
  }

  get pitch(): number {
    return pitchOf(this.mode);
  }

  get size(): number {
    return this.pitch * this.mode.virtualHeight;
  }

  /** Where the pixels on the screen lie in RAM. A small virtual size is shown whole. */
  get layout(): PixelLayout | null {
    if (!this.config.allocated) return null;
    const { mode, pitch } = this;
    return {
      start: this.address + mode.y * pitch + (mode.x * mode.depth) / 8,
      width: Math.min(mode.width, mode.virtualWidth),
      height: Math.min(mode.height, mode.virtualHeight),
      bitsPerDot: mode.depth,
      pitch,
    };
  }

  /** The mode that these changes would give, or nothing if its buffer would not fit. */
  test(changes: Partial<VideoMode>): VideoMode | undefined {
    const mode = inForce({ ...this.config.asked, ...changes });
    const fits =
      Math.max(mode.width, mode.height) <= MAX_SIDE &&
      pitchOf(mode) * mode.virtualHeight <= this.#memory.end - this.#memory.start;
    return fits ? mode : undefined;
  }

  /** Returns false, and changes nothing, if the buffer would not fit. */
  set(changes: Partial<VideoMode>): boolean {
    if (!this.test(changes)) return false;
    this.configure({ asked: { ...this.config.asked, ...changes } });
    return true;
  }

  /** Some games repeat their request for every frame. That leaves `config` the same object. */
  configure(changes: Partial<VideoConfig>): void {
    const keys = Object.keys(changes) as (keyof VideoConfig)[];
    if (keys.some((key) => JSON.stringify(changes[key]) !== JSON.stringify(this.config[key]))) {
      this.config = Object.freeze({ ...this.config, ...changes });
    }
  }

  /** The colours are words with red in the low byte. */
  setColours(first: number, colours: readonly number[]): void {
    const palette = this.config.palette.map((old, index) =>
      index - first in colours ? swapRedAndBlue(colours[index - first]) : old,
    );
    this.configure({ palette });
  }
}

export function swapRedAndBlue(word: number): number {
  return ((word & 0xff) << 16) | (word & 0xff00) | ((word >> 16) & 0xff);
}

function pitchOf({ virtualWidth, depth }: VideoMode): number {
  return (virtualWidth * depth) / 8;
}

function inForce(asked: VideoMode): VideoMode {
  const virtualWidth = asked.virtualWidth || asked.width;
  const virtualHeight = asked.virtualHeight || asked.height;
  const x = Math.min(asked.x, Math.max(0, virtualWidth - asked.width));
  const y = Math.min(asked.y, Math.max(0, virtualHeight - asked.height));
  return { ...asked, virtualWidth, virtualHeight, x, y };
}
