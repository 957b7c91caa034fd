/** A framebuffer of one byte a pixel with a palette, as a Raspberry Pi gives at depth 8. */
import type { Screen } from '../../core/screen.ts';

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

  /** `memory` holds the rows from the top. The board owns and saves it. */
  constructor(mode: FramebufferMode, memory: Uint8Array) {
    this.#screen = { ...mode, look: 'pixels', pixels: memory };
  }

  screen(): Screen {
    return this.#screen;
  }
}
