/**
 * A 24Cxx EEPROM on I2C. It starts erased, and answers whatever its address pins would be.
 * Not modelled: write protection and wear.
 */
import type { I2cListener } from './i2c.ts';

/** The size of each chip, and of the page within which a write wraps, in bytes. */
export const EEPROMS = {
  '24c01': [128, 8],
  '24c02': [256, 8],
  '24c04': [512, 16],
  '24c08': [1024, 16],
  '24c16': [2048, 16],
  '24c32': [4096, 32],
  '24c64': [8192, 32],
  '24c128': [16_384, 64],
  '24c256': [32_768, 64],
  '24c512': [65_536, 128],
} as const;

export type EepromName = keyof typeof EEPROMS;

/** Data sheets allow 5 ms. Real chips are quicker, and firmware that waits less relies on that. */
const WRITE_MICROSECONDS = 1500;

/** A chip with one byte of address takes the upper bits from the device byte. */
export function addressBytesOf(size: number): number {
  return size > 2048 ? 2 : 1;
}

export function isEepromAddress(byte: number): boolean {
  return (byte & 0xf0) === 0xa0;
}

export class Eeprom implements I2cListener {
  readonly memory: Uint8Array;
  private address = 0;
  /** How many bytes of the address are still to come, and what has come of it. */
  private addressBytes = 0;
  private partAddress = 0;
  /** The page that is being written, which a stop stores. */
  private readonly page: Uint8Array;
  private isWriting = false;
  private busyUntil = 0;
  readonly #microseconds: () => number;

  constructor(name: EepromName, microseconds: () => number) {
    const [size, pageSize] = EEPROMS[name];
    this.memory = new Uint8Array(size).fill(0xff);
    this.page = new Uint8Array(pageSize);
    this.#microseconds = microseconds;
  }

  addressed(byte: number): boolean {
    this.isWriting = false;
    this.addressBytes = addressBytesOf(this.memory.length);
    this.partAddress = this.addressBytes === 1 ? (byte >> 1) & 7 : 0;
    return isEepromAddress(byte) && this.#microseconds() >= this.busyUntil;
  }

  received(byte: number): void {
    if (this.addressBytes > 0) {
      this.partAddress = (this.partAddress << 8) | byte;
      if (--this.addressBytes === 0) this.address = this.partAddress % this.memory.length;
      return;
    }
    const { page } = this;
    const start = this.#pageStart;
    if (!this.isWriting) page.set(this.memory.subarray(start, start + page.length));
    this.isWriting = true;
    page[this.address - start] = byte;
    this.address = start + ((this.address + 1) % page.length);
  }

  send(): number {
    const byte = this.memory[this.address];
    this.address = (this.address + 1) % this.memory.length;
    return byte;
  }

  stopped(): void {
    if (!this.isWriting) return;
    this.memory.set(this.page, this.#pageStart);
    this.isWriting = false;
    this.busyUntil = this.#microseconds() + WRITE_MICROSECONDS;
  }

  get #pageStart(): number {
    return this.address - (this.address % this.page.length);
  }
}
