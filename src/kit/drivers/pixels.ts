import type { PiBoard } from '../../machines/cartridge/board/pi-board.ts';
import { DotSurface } from '../surface.ts';
import { drawing } from '../work.ts';

/** Draws on a Pi's framebuffer. Colours are indexes into its palette. */
export class Pixels extends DotSurface {
  override readonly width: number;
  override readonly height: number;
  readonly #board: PiBoard;
  readonly #colours: number;

  constructor(board: PiBoard) {
    super();
    this.width = board.width;
    this.height = board.height;
    this.#board = board;
    this.#colours = board.colours;
  }

  get(x: number, y: number): number {
    if (!this.contains(x, y)) return 0;
    return this.#board.loadPixel(Math.floor(y) * this.width + Math.floor(x));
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
    drawing.steps += bottom - top;
    for (let row = top * this.width; row < bottom * this.width; row += this.width) {
      this.#board.fillPixels(row + left, row + right, colour);
    }
  }

  protected override set(x: number, y: number, colour: number): void {
    this.#board.storePixel(y * this.width + x, colour);
  }

  #checked(colour: number): number {
    if (colour >= 0 && colour < this.#colours) return colour;
    const last = this.#colours - 1;
    throw new RangeError(`There is no colour ${colour}. Use a place in the palette: 0 to ${last}.`);
  }
}
