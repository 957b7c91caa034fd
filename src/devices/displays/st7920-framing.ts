/** How an ST7920 puts bytes together when it has fewer than eight data lines. */

export const NO_BYTE = -1;
/** Added to a byte that is data, not a command. */
export const DATA = 0x100;

const SYNC_ONES = 5;

/**
 * The serial interface. A frame is five ones, RW, RS and a zero, then each nibble with four zeros
 * after it. More bytes of the same kind may follow without a new header. A read gets no answer, as
 * modules do not bring the chip's serial output to a pin.
 */
export class SerialFrames {
  private ones = 0;
  /** Bits taken since the five ones, or -1 outside a frame. */
  private count = -1;
  private header = 0;
  private bits = 0;
  /** The frame began with a sixth one: either RW, or a stray bit before a write. */
  private mayBeRead = false;

  /** What a low level on CS does. */
  reset(): void {
    this.ones = 0;
    this.count = -1;
  }

  /** Takes the level of SID as SCLK rises. Gives a byte, with DATA where RS was set, or NO_BYTE. */
  clock(bit: number): number {
    this.ones = bit ? this.ones + 1 : 0;
    if (this.ones >= SYNC_ONES) {
      this.count = 0;
      this.mayBeRead = this.ones > SYNC_ONES;
    } else if (this.count >= 0) {
      this.bits = ((this.bits << 1) | bit) & 0xffff;
      if (++this.count === 3) this.header = this.bits & 7;
      else if (this.count === 19) {
        this.count = 3;
        const byte = ((this.bits >> 8) & 0xf0) | ((this.bits >> 4) & 0x0f);
        // A read is then too short to be a write, so the next frame's ones come in place of zeros.
        if (this.mayBeRead && bit) return NO_BYTE;
        if ((this.header & 5) === 0) return this.header ? byte | DATA : byte;
      }
    }
    return NO_BYTE;
  }
}

/**
 * The 4-bit interface: two strobes a byte, high nibble first.
 *
 * Drivers open with their own mix of lone 3s and 2s, to suit a chip that wakes in 8-bit mode. All
 * then send a whole function set, so pairing starts at a 2 that is followed by neither.
 */
export class NibblePairs {
  private started = false;
  /** The first half of a pair, or -1. */
  private high = -1;
  private kind = 0;

  /** Whether a strobe of this kind would carry the low nibble. */
  isSecond(kind: number): boolean {
    return this.high >= 0 && kind === this.kind;
  }

  /** Takes a strobe, where `kind` is any code for the levels of RS and RW. Gives a whole byte. */
  strobe(kind: number, nibble: number): number {
    const { high } = this;
    const second = this.isSecond(kind);
    this.kind = kind;
    if (second && high === 2 && nibble >> 1 !== 1) this.started = true;
    this.high = second && this.started ? -1 : nibble;
    return this.high < 0 ? (high << 4) | nibble : NO_BYTE;
  }
}
