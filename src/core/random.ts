const HALF = 2 ** 24;
const HALF_MASK = HALF - 1;
const MULTIPLIER_HIGH = 0x5de;
const MULTIPLIER_LOW = 0xece66d;

/**
 * The generator of `java.util.Random`, which MARS programs expect. Its 48 bits are kept as two
 * halves, so that every product is exact in a double.
 */
export class Random {
  private high = 0;
  private low = 0;

  constructor(seed: number) {
    this.seed(seed);
  }

  /** All 48 bits, as one number. */
  get state(): number {
    return this.high * HALF + this.low;
  }

  set state(state: number) {
    this.high = Math.floor(state / HALF);
    this.low = state % HALF;
  }

  /** Restarts the stream from a signed 32-bit seed. */
  seed(seed: number): void {
    this.high = ((seed >> 24) ^ MULTIPLIER_HIGH) & HALF_MASK;
    this.low = (seed ^ MULTIPLIER_LOW) & HALF_MASK;
  }

  /** Draws 1 to 32 bits. All 32 make a signed integer. */
  bits(count: number): number {
    const low = this.low * MULTIPLIER_LOW + 11;
    const carry = Math.floor(low / HALF);
    const high = Math.imul(this.high, MULTIPLIER_LOW) + Math.imul(this.low, MULTIPLIER_HIGH);
    this.high = (high + carry) & HALF_MASK;
    this.low = low & HALF_MASK;
    return (((this.high << 8) | (this.low >> 16)) >>> (32 - count)) | 0;
  }

  /** A whole number from 0 to `bound` - 1, each as likely as the next. */
  below(bound: number): number {
    if ((bound & (bound - 1)) === 0) return this.bits(31) >> Math.clz32(bound);
    for (;;) {
      const draw = this.bits(31);
      const result = draw % bound;
      if (draw - result <= 0x7fffffff - (bound - 1)) return result;
    }
  }
}
