/**
 * The 84x48 LCD of a Nokia 5110 or 3310, with its PCD8544 controller, a byte at a time.
 *
 * Memory is 6 banks of 84 columns. A byte is 8 dots of one column, bit 0 on top, 1 dark.
 *
 *   command  basic set                                extended set
 *   20..27   bit 2 powers down, bit 1 makes addresses run downwards, bit 0 picks the set
 *   08..0D   blank, all on, normal (0C), inverse      04..07 temperature, 10..17 bias
 *   40..45   bank; bits 3 to 5 are ignored
 *   80..D3   column                                   80..FF contrast
 *
 * It cannot be read. Not modelled: contrast, and random RAM at power-up.
 */
import type { Screen } from '../../core/screen.ts';
import { blankScreen, drawDots } from './dot-screen.ts';

const WIDTH = 84;
const BANKS = 6;
/** The low bits of a display command. */
const [BLANK, ALL_ON, NORMAL, INVERSE] = [0, 1, 4, 5];

export class Pcd8544 {
  readonly ram = new Uint8Array(WIDTH * BANKS);
  extended = false;
  bank = 0;
  column = 0;
  private poweredDown = true;
  private vertical = false;
  private mode = BLANK;
  readonly #screen = blankScreen({
    look: 'nokia-lcd',
    pins: 'RST CE DC DIN CLK VCC BL GND',
    width: WIDTH,
    height: 8 * BANKS,
    palette: [0xa7b8a0, 0x1a231f],
  });

  get on(): boolean {
    return !this.poweredDown && this.mode !== BLANK;
  }

  set on(on: boolean) {
    this.poweredDown = !on;
    this.mode = on ? NORMAL : BLANK;
  }

  /** What a low level on RES does. Memory is kept. */
  reset(): void {
    this.on = this.extended = this.vertical = false;
    this.bank = this.column = 0;
  }

  /** Whether this command would switch the display on or off. */
  switches(command: number): boolean {
    return !this.extended && command >> 3 === 1;
  }

  command(byte: number): void {
    if (byte >> 3 === 4) {
      this.poweredDown = (byte & 4) !== 0;
      this.vertical = (byte & 2) !== 0;
      this.extended = (byte & 1) !== 0;
    } else if (this.switches(byte)) this.mode = byte & INVERSE;
    else if (this.extended) return;
    else if (byte & 0x80) this.column = byte & 0x7f;
    else if (byte & 0x40) this.bank = byte & 7;
  }

  write(byte: number): void {
    if (this.address >= 0) this.ram[this.address] = byte;
    if (this.vertical) {
      if (this.#nextBank()) this.#nextColumn();
    } else if (this.#nextColumn()) this.#nextBank();
  }

  /** The byte of RAM that the next data goes to, or -1 where the address is off the screen. */
  get address(): number {
    return this.column < WIDTH && this.bank < BANKS ? this.bank * WIDTH + this.column : -1;
  }

  addressAt(x: number, y: number): number {
    return (y >> 3) * WIDTH + x;
  }

  /** What a dot shows while the display is on. */
  dotAt(x: number, y: number): number {
    if (this.mode === ALL_ON) return 1;
    return ((this.ram[this.addressAt(x, y)] >> (y & 7)) & 1) ^ Number(this.mode === INVERSE);
  }

  screen(): Screen {
    return drawDots(this.#screen, this);
  }

  /** Says whether it wrapped. */
  #nextColumn(): boolean {
    this.column = this.column + 1 < WIDTH ? this.column + 1 : 0;
    return this.column === 0;
  }

  #nextBank(): boolean {
    this.bank = this.bank + 1 < BANKS ? this.bank + 1 : 0;
    return this.bank === 0;
  }
}
