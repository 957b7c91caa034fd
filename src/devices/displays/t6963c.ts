/**
 * A graphic LCD with a T6963C (RA6963) controller, such as a 240x128, a byte at a time.
 *
 * Parameters are written as data before their command, low byte first. Text and graphics are two
 * areas of one RAM, each with a start and a number of bytes a row. A byte of graphics is 8 dots of
 * one row, bit 7 on the left, or its low 6 bits where the FS pin chooses the narrow font.
 *
 *   21 cursor place   40, 41 text start, width       80+n  OR, XOR, AND or attributes; 8: no ROM
 *   22 glyph area     42, 43 graphics start, width   90+n  graphics 8, text 4, cursor 2, blink 1
 *   24 address        A0+n   cursor height           B0, B1, B2  write on, read on, stop
 *   C0..C5 write or read one byte, and count up, down or not     F0+n  clear or set (8) a bit
 *   E0 read the screen at a graphics address         E8    copy a row of the screen to graphics
 *
 * The ROM has ASCII less 0x20, and the codes from 0x80 are the program's own glyphs. Not modelled:
 * busy time, dual-scan panels' second area, and random RAM at power-up.
 */
import type { Screen } from '../../core/screen.ts';
import { blankScreen } from './dot-screen.ts';
import { characterRange, characterRom, GLYPH_HEIGHT } from './fonts/5x7.ts';
import { LCD_PALETTE } from './ks0108.ts';

export const CHARACTERS = `${characterRange(0x20, 0x7e)} ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ`;
/** Every kind of transfer is ready, and the controller is running. */
export const READY = 0x2f;

/** The bits of the display command. */
export const [BLINK, CURSOR, TEXT, GRAPHICS] = [1, 2, 4, 8];
/** The bits of the mode command. */
const [XOR, AND, ATTRIBUTES, NO_ROM] = [1, 3, 4, 8];
const BLINK_MICROSECONDS = 500_000;

/** What a reset restores. */
class Registers {
  shown = 0;
  mode = 0;
  address = 0;
  auto: 'write' | 'read' | null = null;
  cursorHeight = 1;
}

export class T6963c {
  readonly ram = new Uint8Array(0x10000);
  readonly registers = new Registers();
  /** The start and width of the text, and then of the graphics. */
  readonly areas = new Uint16Array(4);
  /** The last two bytes of data, the later one in the high half. */
  parameters = 0;
  private cursor = 0;
  private glyphArea = 0;
  private latch = 0;
  readonly #fontWidth: number;
  readonly #microseconds: () => number;
  readonly #rom = characterRom(CHARACTERS);
  readonly #screen: Screen;

  constructor(width: number, height: number, fontWidth: number, microseconds: () => number) {
    this.#fontWidth = fontWidth;
    this.#microseconds = microseconds;
    const pins = 'FG GND VCC V0 WR RD CE C/D RST D0 D1 D2 D3 D4 D5 D6 D7 FS VEE A K';
    this.#screen = blankScreen({ look: 'lcd', pins, width, height, palette: LCD_PALETTE });
  }

  get on(): boolean {
    return (this.registers.shown & (TEXT | GRAPHICS)) !== 0;
  }

  set on(on: boolean) {
    this.registers.shown = on ? TEXT | GRAPHICS : 0;
  }

  /** What a low level on RST does. Memory and its areas are kept. */
  reset(): void {
    Object.assign(this.registers, new Registers());
  }

  /** Whether this command would switch the display on or off. */
  switches(command: number): boolean {
    return command >> 4 === 9;
  }

  /** Whether this command would change the byte at the address. */
  writes(command: number): boolean {
    return command >= 0xf0 || command === 0xc0 || command === 0xc2 || command === 0xc4;
  }

  command(byte: number): void {
    const { registers: at, parameters, ram } = this;
    const low = byte & 15;
    if (byte === 0x21) this.cursor = parameters;
    else if (byte === 0x22) this.glyphArea = (parameters & 31) << 11;
    else if (byte === 0x24) at.address = parameters;
    else if (byte >> 2 === 0x10) this.areas[low] = low & 1 ? parameters & 0xff : parameters;
    else if (byte >> 4 === 8) at.mode = low;
    else if (byte >> 4 === 9) at.shown = low;
    else if (byte >> 3 === 0x14) at.cursorHeight = low + 1;
    else if (byte >> 4 === 0xb) at.auto = byte & 2 ? null : byte & 1 ? 'read' : 'write';
    else if (byte >= 0xc0 && byte <= 0xc5) {
      if (this.writes(byte)) ram[at.address] = parameters >> 8;
      else this.latch = ram[at.address];
      this.#move([1, -1, 0][low >> 1]);
    } else if (byte === 0xe0) this.latch = this.#peek(at.address);
    else if (byte === 0xe8) this.#copyRow();
    else if (byte >= 0xf8) ram[at.address] |= 1 << (byte & 7);
    else if (byte >= 0xf0) ram[at.address] &= ~(1 << low);
  }

  write(byte: number): void {
    if (this.registers.auto === 'write') {
      this.ram[this.registers.address] = byte;
      this.#move(1);
    } else this.parameters = (byte << 8) | (this.parameters >> 8);
  }

  /** Bit 7 is the blink's phase: set while blinking things show. */
  get status(): number {
    return READY | (this.#isBlinkedOff ? 0 : 0x80);
  }

  get data(): number {
    return this.registers.auto === 'read' ? this.ram[this.registers.address] : this.latch;
  }

  /** Ends a read of data. */
  read(): void {
    if (this.registers.auto === 'read') this.#move(1);
  }

  /** The byte of text and the byte of graphics, or of attributes, that a dot shows. */
  addressesAt(x: number, y: number): [text: number, graphics: number] {
    const column = Math.floor(x / this.#fontWidth);
    return [this.#textAt(column, y), this.#graphicsAt(column, y)];
  }

  /** What a dot shows, with these of text and graphics switched on. */
  dotAt(x: number, y: number, shown = this.registers.shown): number {
    const width = this.#fontWidth;
    return (this.#dotsAt(Math.floor(x / width), y, shown) >> (width - 1 - (x % width))) & 1;
  }

  screen(): Screen {
    const { width, height, pixels } = this.#screen;
    for (let y = 0; y < height; y++) {
      for (let column = 0, x = 0; x < width; column++) {
        const dots = this.#dotsAt(column, y, this.registers.shown);
        for (let bit = this.#fontWidth - 1; bit >= 0 && x < width; bit--) {
          pixels[y * width + x++] = (dots >> bit) & 1;
        }
      }
    }
    return this.#screen;
  }

  get #isBlinkedOff(): boolean {
    return Math.floor(this.#microseconds() / BLINK_MICROSECONDS) % 2 === 1;
  }

  #move(step: number): void {
    this.registers.address = (this.registers.address + step) & 0xffff;
  }

  #textAt(column: number, y: number): number {
    return (this.areas[0] + (y >> 3) * this.areas[1] + column) & 0xffff;
  }

  #graphicsAt(column: number, y: number): number {
    const row = this.registers.mode & ATTRIBUTES ? y >> 3 : y;
    return (this.areas[2] + row * this.areas[3] + column) & 0xffff;
  }

  #dotsAt(column: number, y: number, shown: number): number {
    const { mode, cursorHeight } = this.registers;
    const graphics = shown & GRAPHICS ? this.ram[this.#graphicsAt(column, y)] : 0;
    if (!(shown & TEXT)) return mode & ATTRIBUTES ? 0 : graphics;
    let text = this.#glyphRow(this.ram[this.#textAt(column, y)], y & 7);
    const isAtCursor = (this.cursor & 0x1f7f) === (((y >> 3) << 8) | column);
    if (shown & CURSOR && isAtCursor && (y & 7) >= GLYPH_HEIGHT - cursorHeight) {
      if (!(shown & BLINK && this.#isBlinkedOff)) text = 0xff;
    }
    if (!(shown & GRAPHICS)) return text;
    if (mode & ATTRIBUTES) {
      const isHidden = (graphics & 7) === 3 || (graphics & 8 && this.#isBlinkedOff);
      return (isHidden ? 0 : text) ^ ((graphics & 7) === 5 ? 0xff : 0);
    }
    if ((mode & 3) === AND) return text & graphics;
    return (mode & 3) === XOR ? text ^ graphics : text | graphics;
  }

  #glyphRow(code: number, row: number): number {
    const at = code * GLYPH_HEIGHT + row;
    if (code < CHARACTERS.length && !(this.registers.mode & NO_ROM)) return this.#rom[at];
    return this.ram[this.glyphArea + at];
  }

  /** What the screen shows in place of a byte of graphics. */
  #peek(address: number): number {
    const [offset, width] = [(address - this.areas[2]) & 0xffff, this.areas[3] || 1];
    return this.#dotsAt(offset % width, Math.floor(offset / width), this.registers.shown);
  }

  #copyRow(): void {
    for (let column = 0; column < this.areas[3]; column++) {
      this.ram[this.registers.address] = this.#peek(this.registers.address);
      this.#move(1);
    }
  }
}
