/**
 * A 128x64 LCD module with two KS0108 (HD61202) controllers, at pin level.
 *
 * Each chip owns 64 columns of 8 pages. A byte is 8 dots of one column, bit 0 on top, 1 dark.
 *
 *   RS RW
 *    0  0  command: 3E/3F off/on, 40+column, B8+page, C0+start line
 *    0  1  status: bit 5 off, bit 4 in reset
 *    1  0  write a byte, then move a column on
 *    1  1  give out the read latch, reload it, then move a column on
 *
 * A transfer is taken as E falls. The latch makes the first read after an address change stale,
 * which is why drivers read twice. Not modelled: busy time, and random RAM at power-up.
 */
import type { Screen } from '../../core/screen.ts';

/** Pin bits. The selects are active high here; a board inverts them for other modules. */
export const RS = 1;
export const RW = 2;
export const E = 4;
export const CS1 = 8;
export const CS2 = 16;
/** Active low. */
export const RST = 32;

export const DISPLAY_OFF = 0x3e;
export const DISPLAY_ON = 0x3f;
export const SET_COLUMN = 0x40;
export const SET_PAGE = 0xb8;
export const SET_START_LINE = 0xc0;

export const STATUS_RESET = 0x10;
export const STATUS_OFF = 0x20;

export const CHIP_COLUMNS = 64;
export const LCD_WIDTH = 128;
export const LCD_HEIGHT = 64;
/** Clear and dark dots on yellow-green glass. */
export const LCD_PALETTE: readonly number[] = [0xb4c95a, 0x1d2a14];

class Chip {
  readonly ram = new Uint8Array(CHIP_COLUMNS * 8);
  on = false;
  page = 0;
  column = 0;
  startLine = 0;
  latch = 0;

  transfer(pins: number, byte: number): void {
    if (pins & RS) {
      const { address } = this;
      if (pins & RW) this.latch = this.ram[address];
      else this.ram[address] = byte;
      this.column = (this.column + 1) % CHIP_COLUMNS;
    } else if (!(pins & RW)) this.#command(byte);
  }

  /** The byte of RAM that a dot shows, after scrolling. `x` counts from this chip's left. */
  addressAt(x: number, y: number): number {
    return (((y + this.startLine) >> 3) & 7) * CHIP_COLUMNS + x;
  }

  /** What a dot shows while the display is on. */
  dotAt(x: number, y: number): number {
    return (this.ram[this.addressAt(x, y)] >> ((y + this.startLine) & 7)) & 1;
  }

  /** The byte of RAM that the next transfer of data goes to, or comes from. */
  get address(): number {
    return this.page * CHIP_COLUMNS + this.column;
  }

  #command(byte: number): void {
    if (byte === DISPLAY_ON || byte === DISPLAY_OFF) this.on = byte === DISPLAY_ON;
    else if ((byte & 0xc0) === SET_COLUMN) this.column = byte & 63;
    else if ((byte & 0xf8) === SET_PAGE) this.page = byte & 7;
    else if ((byte & 0xc0) === SET_START_LINE) this.startLine = byte & 63;
  }
}

export class Ks0108 {
  /** Left, then right. */
  readonly chips = [new Chip(), new Chip()];
  /** The levels that were last driven on the control pins, and on DB0 to DB7. */
  pins = RST;
  data = 0;
  readonly #screen: Screen = {
    look: 'lcd',
    pins: 'GND VCC V0 RS RW E D0 D1 D2 D3 D4 D5 D6 D7 CS1 CS2 RST VEE A K',
    width: LCD_WIDTH,
    height: LCD_HEIGHT,
    pixels: new Uint8Array(LCD_WIDTH * LCD_HEIGHT),
    palette: LCD_PALETTE,
  };

  /** Sets the levels on the control pins and on DB0 to DB7. */
  drive(pins: number, data: number): void {
    const before = this.pins;
    const strobed = (before & ~pins & E) !== 0;
    for (let side = 0; side < 2; side++) {
      const chip = this.chips[side];
      if (!(pins & RST)) {
        chip.on = false;
        chip.startLine = 0;
      } else if (strobed && before & (CS1 << side)) {
        // The levels from before the edge count: firmware may change others in the same write.
        chip.transfer(before, this.data);
      }
    }
    this.pins = pins;
    this.data = data;
  }

  /** The byte that the module puts on DB0 to DB7, or -1 while it leaves them alone. */
  get bus(): number {
    const { pins } = this;
    let byte = -1;
    if (!(pins & E && pins & RW)) return byte;
    for (let side = 0; side < 2; side++) {
      if (!(pins & (CS1 << side))) continue;
      const { latch, on } = this.chips[side];
      // Where both chips answer, a low level wins.
      byte &= pins & RS ? latch : (on ? 0 : STATUS_OFF) | (pins & RST ? 0 : STATUS_RESET);
    }
    return byte;
  }

  screen(): Screen {
    const { pixels } = this.#screen;
    for (let side = 0; side < 2; side++) {
      const chip = this.chips[side];
      for (let y = 0; y < LCD_HEIGHT; y++) {
        const to = y * LCD_WIDTH + side * CHIP_COLUMNS;
        for (let x = 0; x < CHIP_COLUMNS; x++) pixels[to + x] = chip.on ? chip.dotAt(x, y) : 0;
      }
    }
    return this.#screen;
  }
}
