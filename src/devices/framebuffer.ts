/** A framebuffer of one byte a pixel with a palette, as a Raspberry Pi gives at depth 8. */
import { type DotBits, DotSet } from '../core/dot-log.ts';
import type { Screen } from '../core/screen.ts';
import { takeByteFlips, wordsOf } from './flips.ts';

export interface FramebufferMode {
  readonly width: number;
  readonly height: number;
  /** 0xRRGGBB for each colour code. */
  readonly palette: readonly number[];
  /** The same in colours that differ in brightness as well as hue. */
  readonly safePalette?: readonly number[];
}

export class Framebuffer {
  readonly #screen: Screen;
  readonly #flips: Int32Array;
  readonly #changes: DotSet;

  /** `memory` holds the rows from the top. The board owns and saves it, and keeps its flips. */
  constructor(mode: FramebufferMode, memory: Uint8Array, flips: Uint8Array) {
    this.#flips = wordsOf(flips);
    this.#changes = new DotSet(memory.length);
    this.#screen = { ...mode, look: 'pixels', pixels: memory };
  }

  screen(): Screen {
    return this.#screen;
  }

  takeChanges(): DotBits {
    takeByteFlips(this.#flips, (dot) => this.#changes.add(dot));
    return this.#changes.take();
  }
}
