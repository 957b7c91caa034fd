/**
 * A graphic LCD with an ST7565 controller, or one with the same commands, such as the ST7567,
 * SED1565, SPLC501 or UC1701. It takes a byte at a time.
 *
 * Memory is 8 pages of 132 columns, and a ninth for one row of icons. A byte is 8 dots of one
 * column, bit 0 on top, 1 dark. The column counts up, and stops at the end of its page.
 *
 *   00+n, 10+n  column, low and high half   A0/A1  column direction   AE/AF  off, on
 *   40+n        start line                  A4/A5  every dot dark     B0+n   page
 *   E0, EE      reads keep the column       A6/A7  inverse            C0/C8  row direction
 *
 * Not modelled: the icons, contrast, the power circuits and busy time.
 */
import type { Screen } from '../../core/screen.ts';
import { blankScreen, drawDots } from './dot-screen.ts';

export const COLUMNS = 132;
export const LINES = 64;
const PAGES = 9;
/** Contrast, the static indicator, the booster, and the UC1701's temperature setting. */
const WITH_PARAMETER = [0x81, 0xad, 0xf8, 0xfa];

/** Which of the controller's outputs a module's glass uses, and which way round. */
export interface St7565Glass {
  readonly width: number;
  readonly height: number;
  /** The first of the 132 outputs that it uses. Output 0 shows column 0 after A0, and 131 after A1. */
  readonly firstColumn: number;
  /** The picture is upright after A1, not A0, and after C8, not C0. */
  readonly reversesColumns: boolean;
  readonly reversesRows: boolean;
}

export class St7565 {
  readonly ram = new Uint8Array(COLUMNS * PAGES);
  on = false;
  page = 0;
  column = 0;
  startLine = 0;
  reversesColumns = false;
  reversesRows = false;
  /** The command whose parameter comes next, or 0. */
  pending = 0;
  private allDark = false;
  private inverse = false;
  /** The column at which read-modify-write began, or -1. */
  private modifiesFrom = -1;
  private latch = 0;
  readonly #glass: St7565Glass;
  readonly #screen: Screen;

  constructor(glass: St7565Glass) {
    this.#glass = glass;
    this.#screen = blankScreen({
      look: 'glass-lcd',
      pins: 'CS RST A0 SCL SI VDD GND A K',
      width: glass.width,
      height: glass.height,
      palette: [0xd3e0dc, 0x18212b],
    });
  }

  /** What a low level on RES does. Memory is kept. */
  reset(): void {
    this.#resetAddresses();
    this.on = this.reversesColumns = this.allDark = this.inverse = false;
    this.pending = 0;
  }

  /** Whether this command would switch the display on or off. */
  switches(command: number): boolean {
    return this.pending === 0 && (command & 0xfe) === 0xae;
  }

  command(byte: number): void {
    const odd = (byte & 1) !== 0;
    if (this.pending !== 0) this.pending = 0;
    else if (WITH_PARAMETER.includes(byte)) this.pending = byte;
    else if (byte < 0x10) this.column = (this.column & 0xf0) | byte;
    else if (byte < 0x20) this.column = ((byte & 15) << 4) | (this.column & 15);
    else if ((byte & 0xc0) === 0x40) this.startLine = byte & 63;
    else if ((byte & 0xfe) === 0xa0) this.reversesColumns = odd;
    else if ((byte & 0xfe) === 0xa4) this.allDark = odd;
    else if ((byte & 0xfe) === 0xa6) this.inverse = odd;
    else if ((byte & 0xfe) === 0xae) this.on = odd;
    else if ((byte & 0xf0) === 0xb0) this.page = byte & 15;
    else if ((byte & 0xf0) === 0xc0) this.reversesRows = (byte & 8) !== 0;
    else if (byte === 0xe0) this.modifiesFrom = this.column;
    else if (byte === 0xe2) this.#resetAddresses();
    else if (byte === 0xee && this.modifiesFrom >= 0) {
      this.column = this.modifiesFrom;
      this.modifiesFrom = -1;
    }
  }

  write(byte: number): void {
    if (this.address >= 0) this.ram[this.address] = byte;
    this.#advance();
  }

  /** Bit 6 is set while the columns run forwards, and bit 5 while the display is off. */
  get status(): number {
    return (this.reversesColumns ? 0 : 0x40) | (this.on ? 0 : 0x20);
  }

  /** The read latch, which is a byte behind: the first read after an address change is stale. */
  get data(): number {
    return this.latch;
  }

  /** Ends a read of data. */
  read(): void {
    this.latch = this.ram[this.address] ?? 0;
    if (this.modifiesFrom < 0) this.#advance();
  }

  /** The byte of RAM that the next transfer of data is for, or -1 beyond the end of RAM. */
  get address(): number {
    return this.column < COLUMNS && this.page < PAGES ? this.page * COLUMNS + this.column : -1;
  }

  /** The byte of RAM that a dot shows, after scrolling and mirroring. */
  addressAt(x: number, y: number): number {
    const { firstColumn, width, reversesColumns } = this.#glass;
    const output = firstColumn + (reversesColumns ? width - 1 - x : x);
    return (
      (this.#lineAt(y) >> 3) * COLUMNS + (this.reversesColumns ? COLUMNS - 1 - output : output)
    );
  }

  /** What a dot shows while the display is on. */
  dotAt(x: number, y: number): number {
    if (this.allDark) return 1;
    return ((this.ram[this.addressAt(x, y)] >> (this.#lineAt(y) & 7)) & 1) ^ Number(this.inverse);
  }

  screen(): Screen {
    return drawDots(this.#screen, this);
  }

  #lineAt(y: number): number {
    const { height, reversesRows } = this.#glass;
    return ((this.reversesRows === reversesRows ? y : height - 1 - y) + this.startLine) % LINES;
  }

  #advance(): void {
    if (this.column < COLUMNS) this.column++;
  }

  /** The reset command does this much. */
  #resetAddresses(): void {
    this.page = this.column = this.startLine = 0;
    this.reversesRows = false;
    this.modifiesFrom = -1;
  }
}
