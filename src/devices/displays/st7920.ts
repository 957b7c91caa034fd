/**
 * A 128x64 LCD module with an ST7920 controller, a byte at a time. The 4-bit and serial framings
 * are in st7920-framing.ts.
 *
 * Inside, the panel is 256x32: its lower half continues the upper half to the right. Memory is in
 * words, high byte first. The picture is the text, XOR the graphics where those are on.
 *
 *   command  basic set                     extended set
 *   01       clear the text                standby
 *   02, 03   home                          03 makes 40 to 7F a scroll offset
 *   04..07   count up or down, and shift   invert a line of text
 *   08..0F   display, cursor, blink
 *   10..1F   move the cursor or the text
 *   20..3F   bit 2 picks the set           and bit 1 shows the graphics
 *   40..7F   CGRAM address                 scroll offset
 *   80..FF   text address                  graphics address: a row, then a word
 *
 * Not modelled: busy time, sleep, the blinking of the cursor, and the BIG5 font of the -0A part.
 */
import type { Screen } from '../../core/screen.ts';
import { LCD_HEIGHT, LCD_PALETTE, LCD_WIDTH } from './ks0108.ts';
import { narrowFont } from './st7920-font.ts';

const SPACE = 0x20;
const FIRST_WIDE = 0xa1;
export const ROW_WORDS = 16;
export const ROWS = 64;
/** Where each memory starts, in words. */
export const TEXT = 0;
export const CGRAM = 64;
export const GRAPHICS = 128;

export class St7920 {
  readonly ram = new Uint8Array(2 * (GRAPHICS + ROWS * ROW_WORDS));
  on = false;
  extended = false;
  graphics = false;
  cursor = false;
  standby = false;
  scrolls = false;
  scroll = 0;
  shift = 0;
  private step = 1;
  private shiftsOnWrite = false;
  /** The line of text shown inverted, or -1. */
  inverted = -1;
  memory = TEXT;
  address = 0;
  lowByte = false;
  /** A graphics row has been given, and its word comes next. */
  rowGiven = false;
  /** The first read after an address command gives nothing and moves nothing. */
  private readPrimed = false;
  readonly #narrow = narrowFont();
  readonly #wide: Uint8Array | undefined;
  readonly #screen: Screen = {
    look: 'lcd',
    pins: 'GND VCC V0 RS RW E D0 D1 D2 D3 D4 D5 D6 D7 PSB NC RST VEE A K',
    width: LCD_WIDTH,
    height: LCD_HEIGHT,
    pixels: new Uint8Array(LCD_WIDTH * LCD_HEIGHT),
    palette: LCD_PALETTE,
  };

  /** Without `wideFont`, Chinese characters show as boxes. */
  constructor(wideFont?: Uint8Array) {
    this.#wide = wideFont;
    this.#clear();
  }

  /** What a low level on RST does. Memory is kept. */
  reset(): void {
    this.on = this.extended = this.graphics = this.cursor = this.standby = false;
    this.scrolls = this.shiftsOnWrite = false;
    this.scroll = this.shift = 0;
    this.step = 1;
    this.inverted = -1;
    this.#point(TEXT, 0);
  }

  /** Whether this command would switch the display on or off. */
  switches(command: number): boolean {
    return !this.extended && (command & 0xf8) === 0x08;
  }

  command(byte: number): void {
    const { rowGiven } = this;
    this.rowGiven = this.standby = false;
    if ((byte & 0xe0) === 0x20) {
      this.extended = (byte & 4) !== 0;
      if (this.extended) this.graphics = (byte & 2) !== 0;
    } else if (this.extended) this.#extendedCommand(byte, rowGiven);
    else this.#basicCommand(byte);
  }

  write(byte: number): void {
    this.ram[this.#index] = byte;
    if (this.lowByte && this.memory === TEXT && this.shiftsOnWrite) this.shift += this.step;
    this.#advance();
  }

  /** The address counter. Bit 7, busy, is never set. */
  get status(): number {
    return this.address & (this.memory === GRAPHICS ? ROW_WORDS - 1 : 63);
  }

  /** What a read of data gives now. */
  get data(): number {
    return this.readPrimed ? this.ram[this.#index] : 0;
  }

  /** Ends a read of data. */
  read(): void {
    if (this.readPrimed) this.#advance();
    this.readPrimed = true;
  }

  screen(): Screen {
    const { pixels } = this.#screen;
    if (!this.on || this.standby) pixels.fill(0);
    else {
      for (let at = 0; at < pixels.length; at += 16) {
        const dots = this.dotsAt(at % LCD_WIDTH, at >> 7, this.graphics);
        for (let x = 0; x < 16; x++) pixels[at + x] = (dots >> (15 - x)) & 1;
      }
    }
    return this.#screen;
  }

  #basicCommand(byte: number): void {
    if (byte & 0x80) this.#point(TEXT, byte & 63);
    else if (byte & 0x40) this.#point(CGRAM, byte & 63);
    else if (byte & 0x10) {
      const right = byte & 4 ? 1 : -1;
      if (byte & 8) this.shift -= right;
      else this.#point(TEXT, (this.address + right) & 63);
    } else if (byte & 8) {
      this.on = (byte & 4) !== 0;
      this.cursor = (byte & 2) !== 0;
    } else if (byte & 4) {
      this.step = byte & 2 ? 1 : -1;
      this.shiftsOnWrite = (byte & 1) !== 0;
    } else if (byte !== 0) {
      if (byte === 1) this.#clear();
      this.shift = 0;
      this.#point(TEXT, 0);
    }
  }

  #extendedCommand(byte: number, rowGiven: boolean): void {
    if (byte & 0x80) {
      const address = rowGiven ? this.address | (byte & 15) : (byte & 63) * ROW_WORDS;
      this.#point(GRAPHICS, address);
      this.rowGiven = !rowGiven;
    } else if (byte & 0x40) {
      if (this.scrolls) this.scroll = byte & 63;
    } else if (byte >> 2 === 1) this.inverted = this.inverted < 0 ? byte & 3 : -1;
    else if (byte >> 1 === 1) this.scrolls = byte === 3;
    else this.standby = byte === 1;
  }

  #clear(): void {
    this.ram.fill(SPACE, 2 * TEXT, 2 * CGRAM);
    this.step = 1;
  }

  #point(memory: number, address: number): void {
    this.memory = memory;
    this.address = address;
    this.lowByte = this.readPrimed = false;
  }

  get #index(): number {
    return 2 * (this.memory + this.address) + Number(this.lowByte);
  }

  #advance(): void {
    this.rowGiven = false;
    this.lowByte = !this.lowByte;
    if (this.lowByte) return;
    const { address } = this;
    // The graphics row never moves on by itself.
    if (this.memory === GRAPHICS) this.address = (address & ~15) | ((address + 1) & 15);
    else this.address = (address + this.step) & 63;
  }

  /** The word of text and the word of graphics that a dot shows, after scrolling and shifting. */
  wordsAt(x: number, y: number): [text: number, graphics: number] {
    // The lower half of the screen is the right half of a panel 256 dots wide.
    const [row, word] = [this.#rowAt(y), (x >> 4) + (y >> 5) * 8];
    const cell = (row >> 4) * ROW_WORDS + ((word + this.shift) & 15);
    return [TEXT + cell, GRAPHICS + row * ROW_WORDS + word];
  }

  /** The word of sixteen dots that holds a dot while the display is on, leftmost in bit 15. */
  dotsAt(x: number, y: number, withGraphics: boolean): number {
    const row = this.#rowAt(y);
    const [text, graphics] = this.wordsAt(x, y);
    const hasCursor = this.cursor && this.memory === TEXT && text === TEXT + this.address;
    let dots = hasCursor && (row & 15) === 15 ? 0xffff : this.#glyphRow(this.#word(text), row & 15);
    if (row >> 4 === this.inverted) dots ^= 0xffff;
    return withGraphics ? dots ^ this.#word(graphics) : dots;
  }

  #rowAt(y: number): number {
    return ((y & 31) + this.scroll) % ROWS;
  }

  #glyphRow(code: number, row: number): number {
    if ((code & ~6) === 0) return this.#word(CGRAM + code * 8 + row);
    const [high, low] = [code >> 8, code & 0xff];
    if (high < FIRST_WIDE) {
      return ((this.#narrow[high * 16 + row] ?? 0) << 8) | (this.#narrow[low * 16 + row] ?? 0);
    }
    if (!this.#wide) return row === 1 || row === 14 ? 0x7ffe : row % 15 && 0x4002;
    if (low < FIRST_WIDE) return 0;
    const at = ((high - FIRST_WIDE) * 94 + low - FIRST_WIDE) * 32 + 2 * row;
    return at < this.#wide.length ? (this.#wide[at] << 8) | this.#wide[at + 1] : 0;
  }

  #word(index: number): number {
    return (this.ram[2 * index] << 8) | this.ram[2 * index + 1];
  }
}
