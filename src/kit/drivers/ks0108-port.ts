import {
  CHIP_COLUMNS,
  CS1,
  CS2,
  DISPLAY_ON,
  E,
  LCD_HEIGHT,
  LCD_WIDTH,
  RS,
  RST,
  RW,
  SET_COLUMN,
  SET_PAGE,
  SET_START_LINE,
} from '../../devices/displays/ks0108.ts';
import type { LcdBoard } from '../../machines/cartridge/board/lcd-board.ts';
import type { StripPort } from './strip-lcd.ts';

/** Reads and writes a KS0108's strips by working its pins. */
export class Ks0108Port implements StripPort {
  readonly width = LCD_WIDTH;
  readonly height = LCD_HEIGHT;
  readonly readable: boolean;
  readonly #board: LcdBoard;

  constructor(board: LcdBoard) {
    this.#board = board;
    this.readable = board.lcdReadable;
    board.driveLcd(0, 0);
    this.#strobe(CS1 | CS2, SET_START_LINE);
    this.#strobe(CS1 | CS2, DISPLAY_ON);
  }

  read(x: number, page: number): number {
    const chip = this.#address(x, page);
    // The first read gives out a stale latch, and loads it with the strip.
    this.#strobe(chip | RS | RW, 0xff);
    return this.#strobe(chip | RS | RW, 0xff);
  }

  write(x: number, page: number, strip: number): void {
    this.#strobe(this.#address(x, page) | RS, strip);
  }

  /** Points a chip at the strip, and returns that chip's select pin. */
  #address(x: number, page: number): number {
    const chip = x < CHIP_COLUMNS ? CS1 : CS2;
    this.#strobe(chip, SET_PAGE | page);
    this.#strobe(chip, SET_COLUMN | (x % CHIP_COLUMNS));
    return chip;
  }

  #strobe(pins: number, data: number): number {
    const board = this.#board;
    board.driveLcd(pins | RST | E, data);
    const answer = board.readLcd();
    board.driveLcd(pins | RST, data);
    return answer;
  }
}
