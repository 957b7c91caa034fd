import type { PiBoard } from '../boards/pi-board.ts';
import { DotSurface } from '../surface.ts';

/** Draws on a Pi's framebuffer. Colours are indexes into its palette. */
export class Pixels extends DotSurface {
  override readonly width: number;
  override readonly height: number;
  readonly #memory: Uint8Array;

  constructor(board: PiBoard) {
    super();
    this.width = board.width;
    this.height = board.height;
    this.#memory = board.pixels;
  }

  protected override set(x: number, y: number, colour: number): void {
    this.#memory[y * this.width + x] = colour;
  }
}
