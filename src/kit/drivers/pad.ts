import { PAD_BUTTONS, type PadButton as PadButtonName } from '../../devices/input/snes-pad.ts';
import {
  FUNCTION_INPUT,
  FUNCTION_OUTPUT,
  GPCLR0,
  GPFSEL0,
  GPLEV0,
  GPSET0,
} from '../../devices/pi/gpio.ts';
import {
  CLOCK_PIN,
  DATA_PIN,
  LATCH_PIN,
  type PiBoard,
} from '../../machines/cartridge/board/pi-board.ts';

/** The bits of `held` and `pressed`. A direction's is `PadButton.up << direction`. */
export const PadButton = Object.fromEntries(
  PAD_BUTTONS.map((name, bit) => [name, 1 << bit]),
) as Readonly<Record<PadButtonName, number>>;

/** Reads a SNES pad over its latch, clock and data lines. */
export class Pad {
  held = 0;
  /** The buttons that went down between the last two reads. */
  pressed = 0;
  readonly #board: PiBoard;

  constructor(board: PiBoard) {
    this.#board = board;
    this.#selectFunction(LATCH_PIN, FUNCTION_OUTPUT);
    this.#selectFunction(CLOCK_PIN, FUNCTION_OUTPUT);
    this.#selectFunction(DATA_PIN, FUNCTION_INPUT);
    board.writeGpio(GPSET0, 1 << CLOCK_PIN);
  }

  /** Takes 204 microseconds. */
  read(): void {
    const board = this.#board;
    board.writeGpio(GPSET0, 1 << LATCH_PIN);
    board.timer.delayMicroseconds(12);
    board.writeGpio(GPCLR0, 1 << LATCH_PIN);
    let held = 0;
    for (let bit = 0; bit < 16; bit++) {
      board.timer.delayMicroseconds(6);
      board.writeGpio(GPCLR0, 1 << CLOCK_PIN);
      if (!(board.readGpio(GPLEV0) & (1 << DATA_PIN))) held |= 1 << bit;
      board.timer.delayMicroseconds(6);
      board.writeGpio(GPSET0, 1 << CLOCK_PIN);
    }
    this.pressed = held & ~this.held;
    this.held = held;
  }

  #selectFunction(pin: number, selected: number): void {
    const register = GPFSEL0 + 4 * Math.floor(pin / 10);
    const shift = 3 * (pin % 10);
    const others = this.#board.readGpio(register) & ~(7 << shift);
    this.#board.writeGpio(register, others | (selected << shift));
  }
}
