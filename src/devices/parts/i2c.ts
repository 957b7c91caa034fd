/** What a chip on an I2C bus does with a transfer. */
export interface I2cListener {
  /** Every transfer that it accepts is a write, whatever bit 0 of the address. */
  readonly writeOnly?: boolean;
  /** Takes the address byte of a transfer, and says whether it is this chip's. */
  addressed(byte: number): boolean;
  received(byte: number): void;
  /** The next byte of a read. */
  send?(): number;
  stopped?(): void;
}

/**
 * The target's side of I2C, at pin level. A start is SDA falling while SCL is high, and a stop is
 * SDA rising. Bits are taken as SCL rises, and a ninth clock carries the acknowledgement.
 */
export class I2cTarget {
  /** It holds SDA low, to acknowledge a byte or to send a 0. */
  pullsLow = false;
  private scl = true;
  private sda = true;
  private phase: 'idle' | 'address' | 'write' | 'read' = 'idle';
  private count = 0;
  /** Bits enter at the bottom, and in a read they leave from the top. */
  private byte = 0;
  readonly #listener: I2cListener;

  constructor(listener: I2cListener) {
    this.#listener = listener;
  }

  /** Sets the levels that the controller puts on the lines. */
  drive(scl: boolean, sda: boolean): void {
    if (scl && this.scl) {
      // While the target holds SDA low, what the controller does with it cannot be seen.
      if (sda !== this.sda && !this.pullsLow) this.#startOrStop(sda);
    } else if (this.phase !== 'idle' && scl !== this.scl) {
      if (scl) this.#clockRose(sda);
      else this.#clockFell();
    }
    this.scl = scl;
    this.sda = sda;
  }

  #startOrStop(isStop: boolean): void {
    if (isStop) this.#listener.stopped?.();
    this.phase = isStop ? 'idle' : 'address';
    this.count = 0;
  }

  #clockRose(sda: boolean): void {
    if (this.count++ < 8) this.byte = ((this.byte << 1) | Number(sda)) & 0xff;
    // The controller ends a read by not acknowledging.
    else if (this.phase === 'read' && sda && !this.pullsLow) this.phase = 'idle';
  }

  #clockFell(): void {
    if (this.count === 8) {
      this.pullsLow = this.#takeByte();
      return;
    }
    if (this.count === 9) {
      this.count = 0;
      if (this.phase === 'read') this.byte = this.#listener.send?.() ?? 0xff;
    }
    this.pullsLow = this.phase === 'read' && this.byte < 0x80;
  }

  /** Says whether to acknowledge. */
  #takeByte(): boolean {
    if (this.phase === 'read') return false;
    if (this.phase === 'write') this.#listener.received(this.byte);
    else if (!this.#listener.addressed(this.byte)) this.phase = 'idle';
    else this.phase = this.byte & 1 && !this.#listener.writeOnly ? 'read' : 'write';
    return this.phase !== 'idle';
  }
}
