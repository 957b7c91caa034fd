import { LED_OFFSET, LED_ROW_BYTES, LED_SIZE, OFF } from '../../devices/displays/led-panel.ts';
import { KEY_CODE, KEY_STATUS, KEY_WAITING } from '../../devices/input/keypad.ts';
import type { LedBoard } from '../../machines/cartridge/board/led-board.ts';
import { DotSurface } from '../surface.ts';

/** The three routines that a MIPS course hands out: set an LED, read one, and read a key. */
export class Leds extends DotSurface {
  override readonly width = LED_SIZE;
  override readonly height = LED_SIZE;
  readonly #board: LedBoard;

  constructor(board: LedBoard) {
    super();
    this.#board = board;
  }

  get(x: number, y: number): number {
    if (!this.contains(x, y)) return OFF;
    return (this.#board.loadByte(offsetOf(x, Math.floor(y))) >> shiftOf(x)) & 3;
  }

  /** The waiting key's code, or 0. */
  readKey(): number {
    return this.#board.loadByte(KEY_STATUS) & KEY_WAITING ? this.#board.loadByte(KEY_CODE) : 0;
  }

  protected override set(x: number, y: number, colour: number): void {
    const offset = offsetOf(x, y);
    const others = this.#board.loadByte(offset) & ~(3 << shiftOf(x));
    this.#board.storeByte(offset, others | ((colour & 3) << shiftOf(x)));
  }
}

function offsetOf(x: number, y: number): number {
  return LED_OFFSET + y * LED_ROW_BYTES + (x >> 2);
}

function shiftOf(x: number): number {
  return 6 - 2 * (x & 3);
}
