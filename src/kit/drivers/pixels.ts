import type { PiBoard } from '../boards/pi-board.ts';
import { DotSurface } from '../surface.ts';

/** Draws on a Pi's framebuffer. Colours are indexes into its palette. */
export class Pixels extends DotSurface {
  override readonly width: number;
  override readonly height: number;
  readonly #memory: Uint8Array;
  readonly #colours: number;

  constructor(board: PiBoard) {
    super();
    this.width = board.width;
    this.height = board.height;
    this.#memory = board.pixels;
    this.#colours = board.colours;
  }

  get(x: number, y: number): number {
    return this.contains(x, y) ? this.#memory[Math.floor(y) * this.width + Math.floor(x)] : 0;
  }

  override strip(x: number, y: number, mask: number, colour: number): void {
    super.strip(x, y, mask, this.#checked(colour));
  }

  protected override block(
    left: number,
    top: number,
    right: number,
    bottom: number,
    colour: number,
  ): void {
    this.#checked(colour);
    for (let row = top * this.width; row < bottom * this.width; row += this.width) {
      this.#memory.fill(colour, row + left, row + right);
    }
  }

  protected override set(x: number, y: number, colour: number): void {
    this.#memory[y * this.width + x] = colour;
  }

  #checked(colour: number): number {
    if (colour >= 0 && colour < this.#colours) return colour;
    const last = this.#colours - 1;
    throw new RangeError(`There is no colour ${colour}. Use a place in the palette: 0 to ${last}.`);
  }
}
