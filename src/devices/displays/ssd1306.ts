/**
 * A 128x64 OLED module with an SSD1306 controller, a byte at a time. Set to 32 rows or fewer, it
 * is taken to be the 128x32 module.
 *
 * Memory is 8 pages of 128 columns. A byte is 8 dots of one column, bit 0 on top, 1 lit. Modules
 * are built so that commands A1 and C8 give an upright picture. A0 and A1 affect only the data
 * that follows them, while C0 and C8 turn the picture at once.
 *
 * Not modelled: contrast, the charge pump and continuous scrolling.
 */
import type { Screen } from '../../core/screen.ts';
import type { I2cListener } from '../parts/i2c.ts';

const WIDTH = 128;
const HEIGHT = 64;
const HORIZONTAL = 0;
const VERTICAL = 1;
const PAGED = 2;

/** How many bytes follow a command. */
export function parameterCount(command: number): number {
  if (command === 0x26 || command === 0x27) return 6;
  if (command === 0x29 || command === 0x2a) return 5;
  if ([0x21, 0x22, 0xa3].includes(command)) return 2;
  return [0x20, 0x23, 0x81, 0x8d, 0xa8, 0xad, 0xd3, 0xd5, 0xd6, 0xd9, 0xda, 0xdb].includes(command)
    ? 1
    : 0;
}

/** What a reset restores. */
class Registers {
  mode = PAGED;
  column = 0;
  firstColumn = 0;
  lastColumn = WIDTH - 1;
  page = 0;
  firstPage = 0;
  lastPage = 7;
  startLine = 0;
  offset = 0;
  rows = HEIGHT;
  mirrorX = true;
  mirrorY = true;
  allLit = false;
  inverse = false;
}

export class Ssd1306 {
  readonly ram = new Uint8Array(WIDTH * 8);
  on = false;
  readonly registers = new Registers();
  /** A command and its parameters, which may come in separate transfers. */
  readonly pending = new Uint8Array(7);
  length = 0;
  private latch = 0;
  readonly #pixels = new Uint8Array(WIDTH * HEIGHT);

  reset(): void {
    Object.assign(this.registers, new Registers());
    this.on = false;
    this.length = 0;
  }

  /** Whether this command would switch the display on or off. */
  switches(command: number): boolean {
    return this.length === 0 && (command & 0xfe) === 0xae;
  }

  command(byte: number): void {
    const { pending } = this;
    pending[this.length++] = byte;
    if (this.length <= parameterCount(pending[0])) return;
    this.length = 0;
    this.#obey(pending[0], pending[1], pending[2]);
  }

  write(byte: number): void {
    const at = this.registers;
    this.ram[this.address] = byte;
    if (at.mode === PAGED) at.column = (at.column + 1) % WIDTH;
    else if (at.mode === HORIZONTAL) {
      if (this.#nextColumn()) this.#nextPage();
    } else if (this.#nextPage()) this.#nextColumn();
  }

  /** Bit 6 is set while the display is off. Only the parallel interface can read. */
  get status(): number {
    return this.on ? 0 : 0x40;
  }

  /** The read latch, which is a byte behind: the first read after an address change is stale. */
  get data(): number {
    return this.latch;
  }

  /** Ends a read of data. */
  read(): void {
    this.latch = this.ram[this.address];
    this.write(this.latch);
  }

  get width(): number {
    return WIDTH;
  }

  get height(): number {
    return this.registers.rows > HEIGHT / 2 ? HEIGHT : HEIGHT / 2;
  }

  /** The byte of RAM that the next transfer of data goes to, or comes from. */
  get address(): number {
    const { page, column, mirrorX } = this.registers;
    return page * WIDTH + (mirrorX ? WIDTH - 1 - column : column);
  }

  /** The byte of RAM that a dot shows, after scrolling and mirroring. */
  addressAt(x: number, y: number): number {
    return (this.#lineAt(y) >> 3) * WIDTH + x;
  }

  /** What a dot shows while the display is on. */
  dotAt(x: number, y: number): number {
    const { rows, allLit, inverse } = this.registers;
    if (y >= rows) return 0;
    return allLit
      ? 1
      : ((this.ram[this.addressAt(x, y)] >> (this.#lineAt(y) & 7)) & 1) ^ Number(inverse);
  }

  screen(): Screen {
    const { height } = this;
    const pixels = this.#pixels.subarray(0, WIDTH * height).fill(0);
    for (let y = 0; this.on && y < height; y++) {
      for (let x = 0; x < WIDTH; x++) pixels[y * WIDTH + x] = this.dotAt(x, y);
    }
    return { look: 'oled', width: WIDTH, height, pixels, palette: [0x05070c, 0xbfe9ff] };
  }

  #lineAt(y: number): number {
    const { rows, mirrorY, startLine, offset } = this.registers;
    return ((mirrorY ? rows - 1 - y : y) + startLine + offset) % HEIGHT;
  }

  #obey(command: number, first: number, second: number): void {
    const at = this.registers;
    const odd = (command & 1) !== 0;
    if (command < 0x10) at.column = (at.column & 0x70) | command;
    else if (command < 0x20) at.column = ((command & 7) << 4) | (at.column & 15);
    else if (command === 0x20) at.mode = (first & 3) > VERTICAL ? PAGED : first & 3;
    else if (command === 0x21) {
      at.column = at.firstColumn = first % WIDTH;
      at.lastColumn = second % WIDTH;
    } else if (command === 0x22) {
      at.page = at.firstPage = first & 7;
      at.lastPage = second & 7;
    } else if ((command & 0xc0) === 0x40) at.startLine = command & 63;
    else if ((command & 0xfe) === 0xa0) at.mirrorX = !odd;
    else if ((command & 0xfe) === 0xa4) at.allLit = odd;
    else if ((command & 0xfe) === 0xa6) at.inverse = odd;
    else if (command === 0xa8 && (first & 63) >= 15) at.rows = (first & 63) + 1;
    else if ((command & 0xfe) === 0xae) this.on = odd;
    else if ((command & 0xf8) === 0xb0) at.page = command & 7;
    else if ((command & 0xf0) === 0xc0) at.mirrorY = (command & 8) === 0;
    else if (command === 0xd3) at.offset = first & 63;
  }

  /** Says whether it wrapped. */
  #nextColumn(): boolean {
    const at = this.registers;
    const wraps = at.column === at.lastColumn;
    at.column = wraps ? at.firstColumn : (at.column + 1) % WIDTH;
    return wraps;
  }

  #nextPage(): boolean {
    const at = this.registers;
    const wraps = at.page === at.lastPage;
    at.page = wraps ? at.firstPage : (at.page + 1) % 8;
    return wraps;
  }
}

/**
 * The SSD1306's side of an I2C transfer: address 0x78 or 0x7A, then a control byte whose bit 6
 * means data, and whose bit 7 means that another control byte follows the next byte.
 */
export class Ssd1306Packets implements I2cListener {
  /** The control byte in force, or -1 where one is due. */
  private control = -1;
  readonly #take: (isData: boolean, byte: number) => void;

  constructor(take: (isData: boolean, byte: number) => void) {
    this.#take = take;
  }

  addressed(byte: number): boolean {
    this.control = -1;
    return (byte & ~2) === 0x78;
  }

  received(byte: number): void {
    const { control } = this;
    if (control < 0) this.control = byte;
    else {
      this.#take((control & 0x40) !== 0, byte);
      if (control & 0x80) this.control = -1;
    }
  }
}
