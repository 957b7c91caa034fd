import { Surface, TRANSPARENT } from '../surface.ts';

/** A monochrome panel that is written in strips: 8 dots of one column, bit 0 on top. */
export interface StripPort {
  readonly width: number;
  readonly height: number;
  readonly readable: boolean;
  read(x: number, page: number): number;
  write(x: number, page: number, strip: number): void;
}

/**
 * Draws dots on a panel of any size by reading a strip, masking it and writing it back. Where the
 * panel cannot be read, it keeps a shadow copy in memory. Colours are 0 (clear) and 1 (dark).
 */
export class StripLcd extends Surface {
  override readonly width: number;
  override readonly height: number;
  private readonly shadow: Uint8Array | null;
  readonly #port: StripPort;
  readonly #pages: number;

  constructor(port: StripPort) {
    super();
    this.#port = port;
    this.width = port.width;
    this.height = port.height;
    this.#pages = Math.ceil(port.height / 8);
    this.shadow = port.readable ? null : new Uint8Array(port.width * this.#pages);
    // A panel's RAM is undefined at power-up.
    for (let page = 0; page < this.#pages; page++) {
      for (let x = 0; x < this.width; x++) port.write(x, page, 0);
    }
  }

  override strip(x: number, y: number, mask: number, colour: number): void {
    this.#draw(x, y, mask, colour ? mask : 0);
  }

  /** Ink and paper go in one write, so that text does not flicker. */
  override column(x: number, y: number, bits: number, ink: number, paper: number): void {
    if (paper === TRANSPARENT) this.strip(x, y, bits, ink);
    else this.#draw(x, y, 0xff, (ink ? bits : 0) | (paper ? ~bits & 0xff : 0));
  }

  get(x: number, y: number): number {
    return this.contains(x, y) ? (this.#read(Math.floor(x), y >> 3) >> (y & 7)) & 1 : 0;
  }

  #draw(x: number, y: number, mask: number, dark: number): void {
    if (x < 0 || x >= this.width) return;
    const shift = y & 7;
    this.#modify(x, y >> 3, (mask << shift) & 0xff, (dark << shift) & 0xff);
    this.#modify(x, (y >> 3) + 1, mask >> (8 - shift), dark >> (8 - shift));
  }

  #modify(x: number, page: number, mask: number, dark: number): void {
    if (mask === 0 || page < 0 || page >= this.#pages) return;
    const old = this.#read(x, page);
    const strip = (old & ~mask) | dark;
    if (strip === old) return;
    if (this.shadow) this.shadow[page * this.width + x] = strip;
    this.#port.write(x, page, strip);
  }

  #read(x: number, page: number): number {
    return this.shadow ? this.shadow[page * this.width + x] : this.#port.read(x, page);
  }
}
