/** What a chip on an I2C bus does with the bytes written to it. */
export interface I2cListener {
  /** Takes the address byte of a transfer, and says whether it is this chip's. */
  addressed(byte: number): boolean;
  received(byte: number): void;
}

/**
 * The receiving side of I2C, at pin level. A start is SDA falling while SCL is high, and a stop is
 * SDA rising. Bits are taken as SCL rises, and a ninth clock carries the acknowledgement.
 */
export class I2cTarget {
  /** It holds SDA low, to acknowledge. */
  acknowledging = false;
  private scl = true;
  private sda = true;
  private phase: 'idle' | 'address' | 'data' = 'idle';
  private count = 0;
  private byte = 0;
  readonly #listener: I2cListener;

  constructor(listener: I2cListener) {
    this.#listener = listener;
  }

  /** Sets the levels that the controller puts on the lines. */
  drive(scl: boolean, sda: boolean): void {
    if (scl && this.scl) {
      // While the target holds SDA low, what the controller does with it cannot be seen.
      if (sda !== this.sda && !this.acknowledging) {
        this.phase = sda ? 'idle' : 'address';
        this.count = 0;
      }
    } else if (this.phase !== 'idle' && scl !== this.scl) {
      if (!scl) this.#clockFell();
      else if (this.count++ < 8) this.byte = ((this.byte << 1) | Number(sda)) & 0xff;
    }
    this.scl = scl;
    this.sda = sda;
  }

  #clockFell(): void {
    if (this.count === 8) {
      if (this.phase === 'data') this.#listener.received(this.byte);
      else this.phase = this.#listener.addressed(this.byte) ? 'data' : 'idle';
      this.acknowledging = this.phase === 'data';
    } else if (this.count === 9) {
      this.acknowledging = false;
      this.count = 0;
    }
  }
}
