/**
 * A character LCD with an HD44780 controller, such as a 1602 or a 2004, a byte at a time.
 *
 * The highest set bit names a command:
 *
 *   01 clear        04 count up or down, and shift   10 move the cursor or the text   40 glyph address
 *   02 home         08 display, cursor, blink        20 bus width and lines           80 text address
 *
 * Two lines of 40 characters start at 0x00 and 0x40, or one line has 80. A module of four rows
 * shows the second part of each line as its third and fourth. Codes 0 to 7, and again 8 to 15, are
 * the program's own glyphs. The ROM is the usual Japanese one, A00.
 *
 * The busy flag is set for as long as the data sheet says, but a byte sent meanwhile is still
 * taken. Not modelled: the 5x10 font, and contrast.
 */
import { CELL_WIDTH, Cells } from '../../core/cells.ts';
import type { Screen } from '../../core/screen.ts';
import { blankScreen, drawDots } from './dot-screen.ts';
import { characterRange, characterRom, GLYPH_HEIGHT, GLYPH_WIDTH } from './fonts/5x7.ts';
import { LCD_PALETTE } from './ks0108.ts';

export const CHARACTERS = [
  ' '.repeat(0x20) + characterRange(0x20, 0x7d).replace('\\', '¥'),
  `→←${' '.repeat(0x21)}${characterRange(0xff61, 0xff9e)}°`,
  'αäβεμσρg√⁻jˣ¢£ñöpqθ∞ΩüΣπẍy千万円÷ █',
].join('');
/** Where the program's own glyphs start in `ram`, after the text. */
export const CGRAM = 0x80;
export const BUSY = 0x80;

const SECOND_LINE = 0x40;
export const OWN_CODES = 16;
/** The dots from one character to the next, across and down. */
const [PITCH_X, PITCH_Y] = [GLYPH_WIDTH + 1, GLYPH_HEIGHT + 1];
/** In microseconds. */
const TIMES = { usual: 37, home: 1520, blink: 409_600 };
const SHADES = ' ░▒▓█';

export class Hd44780 {
  readonly ram = new Uint8Array(CGRAM + 64);
  on = false;
  twoLines = false;
  /** How many characters the text has moved to the left. */
  shift = 0;
  /** The byte of `ram` that the next transfer of data goes to, or comes from. */
  address = 0;
  private cursor = false;
  private blinks = false;
  private step = 1;
  private shiftsOnWrite = false;
  private busyUntil = 0;
  readonly #columns: number;
  readonly #rows: number;
  readonly #microseconds: () => number;
  readonly #rom = characterRom(CHARACTERS);
  readonly #screen: Screen;

  constructor(columns: number, rows: number, microseconds: () => number) {
    this.#columns = columns;
    this.#rows = rows;
    this.#microseconds = microseconds;
    this.#screen = blankScreen({
      look: 'character-lcd',
      pins: 'VSS VDD V0 RS RW E D0 D1 D2 D3 D4 D5 D6 D7 A K',
      cell: { width: GLYPH_WIDTH, height: GLYPH_HEIGHT },
      width: columns * PITCH_X - 1,
      height: rows * PITCH_Y - 1,
      palette: LCD_PALETTE,
    });
    this.#clear();
  }

  /** Whether this command would switch the display on or off. */
  switches(command: number): boolean {
    return command >> 3 === 1;
  }

  command(byte: number): void {
    this.busyUntil = this.#microseconds() + (byte < 4 ? TIMES.home : TIMES.usual);
    if (byte & 0x80) this.address = byte & 0x7f;
    else if (byte & 0x40) this.address = CGRAM + (byte & 63);
    else if (byte & 0x20) this.twoLines = (byte & 8) !== 0;
    else if (byte & 0x10) {
      const right = byte & 4 ? 1 : -1;
      if (byte & 8) this.#shiftBy(-right);
      else this.#move(right);
    } else if (byte & 8) {
      this.on = (byte & 4) !== 0;
      this.cursor = (byte & 2) !== 0;
      this.blinks = (byte & 1) !== 0;
    } else if (byte & 4) {
      this.step = byte & 2 ? 1 : -1;
      this.shiftsOnWrite = (byte & 1) !== 0;
    } else if (byte !== 0) {
      if (byte === 1) this.#clear();
      this.address = this.shift = 0;
    }
  }

  write(byte: number): void {
    this.ram[this.address] = byte;
    if (this.shiftsOnWrite && this.address < CGRAM) this.#shiftBy(this.step);
    this.read();
  }

  /** The busy flag, above the address counter. */
  get status(): number {
    return (this.#microseconds() < this.busyUntil ? BUSY : 0) | (this.address & 0x7f);
  }

  get data(): number {
    return this.ram[this.address];
  }

  /** Ends a read of data. */
  read(): void {
    this.busyUntil = this.#microseconds() + TIMES.usual;
    this.#move(this.step);
  }

  /** The bytes of `ram` that a dot shows: its character, and the row of any own glyph. */
  addressesAt(x: number, y: number): number[] {
    const at = this.#characterAt(x, y);
    if (at < 0) return [];
    return this.ram[at] < OWN_CODES ? [at, this.#glyphAt(this.ram[at]) + (y % PITCH_Y)] : [at];
  }

  /** What a dot shows while the display is on. */
  dotAt(x: number, y: number): number {
    const at = this.#characterAt(x, y);
    if (at < 0) return 0;
    const row = y % PITCH_Y;
    if (at === this.address && this.#isCursorRow(row)) return 1;
    return (this.#glyphRow(this.ram[at], row) >> (GLYPH_WIDTH - 1 - (x % PITCH_X))) & 1;
  }

  screen(): Screen {
    return drawDots(this.#screen, this);
  }

  /** The text, with a shade for each of the program's own glyphs. */
  cells(): Cells {
    const cells = new Cells();
    cells.clear(this.#columns / CELL_WIDTH, this.#rows);
    for (let row = 0; this.on && row < this.#rows; row++) {
      for (let column = 0; column < this.#columns; column++) {
        const at = this.#characterAt(column * PITCH_X, row * PITCH_Y);
        if (at < 0) continue;
        const hasCursor = at === this.address && this.#isCursorRow(GLYPH_HEIGHT - 1);
        const [ink, paper] = hasCursor ? [0, 1] : [1, 0];
        cells.text(column / CELL_WIDTH, row, this.#textOf(this.ram[at]), ink, paper);
      }
    }
    return cells;
  }

  get #lineLength(): number {
    return this.twoLines ? 40 : 80;
  }

  /** The address of a dot's character, or -1 between characters and on a line that is not driven. */
  #characterAt(x: number, y: number): number {
    if (x % PITCH_X === GLYPH_WIDTH || y % PITCH_Y === GLYPH_HEIGHT) return -1;
    const row = Math.floor(y / PITCH_Y);
    if (row & 1 && !this.twoLines) return -1;
    const column = Math.floor(x / PITCH_X) + (row >> 1) * this.#columns;
    return (row & 1) * SECOND_LINE + ((column + this.shift) % this.#lineLength);
  }

  #isCursorRow(row: number): boolean {
    if (this.blinks && Math.floor(this.#microseconds() / TIMES.blink) % 2 === 1) return true;
    return this.cursor && row === GLYPH_HEIGHT - 1;
  }

  #glyphAt(code: number): number {
    return CGRAM + (code & 7) * GLYPH_HEIGHT;
  }

  #glyphRow(code: number, row: number): number {
    if (code < OWN_CODES) return this.ram[this.#glyphAt(code) + row] & 31;
    return this.#rom[code * GLYPH_HEIGHT + row];
  }

  #textOf(code: number): string {
    if (code >= OWN_CODES) return CHARACTERS[code];
    let dark = 0;
    for (let row = 0; row < GLYPH_HEIGHT; row++) {
      for (let dots = this.#glyphRow(code, row); dots > 0; dots >>= 1) dark += dots & 1;
    }
    return SHADES[Math.ceil((dark * (SHADES.length - 1)) / (GLYPH_WIDTH * GLYPH_HEIGHT))];
  }

  #clear(): void {
    this.ram.fill(0x20, 0, CGRAM);
    this.step = 1;
  }

  #shiftBy(left: number): void {
    this.shift = (this.shift + left + 80) % 80;
  }

  /** Each line runs over into the other, in either direction. */
  #move(step: number): void {
    const { address, twoLines } = this;
    const line = twoLines ? address & SECOND_LINE : 0;
    const next = address - line + step;
    const other = twoLines ? line ^ SECOND_LINE : 0;
    if (address >= CGRAM) this.address = CGRAM + ((address + step) & 63);
    else if (next < 0) this.address = other + this.#lineLength - 1;
    else this.address = next === this.#lineLength ? other : (line + next) & 0x7f;
  }
}
