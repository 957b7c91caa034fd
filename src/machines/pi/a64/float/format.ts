/** IEEE 754 formats as ARM reads and rounds them, under a value of FPCR. Numbers are their bits. */

/** The first four are the values of FPCR's rounding mode. */
export const ROUNDINGS = ['nearest', 'up', 'down', 'zero', 'away', 'odd'] as const;
export type Rounding = (typeof ROUNDINGS)[number];

/** Exactly `significand * 2 ** exponent`, or a little more in size if its last bit is a sticky one. */
export interface Exact {
  readonly negative: boolean;
  readonly significand: bigint;
  readonly exponent: number;
}

export interface UnpackedFloat extends Exact {
  readonly bits: bigint;
  /** The same as a double, which is also how NaNs and infinities show. */
  readonly value: number;
}

const [FLUSH_TO_ZERO, DEFAULT_NAN, ALTERNATIVE_HALF] = [1 << 24, 1 << 25, 1 << 26];

export const bitLength = (value: bigint): number => (value ? value.toString(2).length : 0);

/** Rounds to a whole number of units of `2 ** unit`. */
export function roundTo(
  { negative, significand, exponent }: Exact,
  unit: number,
  rounding: Rounding,
): bigint {
  const shift = BigInt(unit - exponent);
  if (shift <= 0n) return significand << -shift;
  const [whole, half] = [significand >> shift, 1n << (shift - 1n)];
  const rest = significand - (whole << shift);
  const increments = {
    nearest: rest > half || (rest === half && (whole & 1n) === 1n),
    up: !negative,
    down: negative,
    zero: false,
    away: rest >= half,
    odd: (whole & 1n) === 0n,
  }[rounding];
  return rest > 0n && increments ? whole + 1n : whole;
}

export class Format {
  readonly rounding: Rounding;
  readonly fractionBits: number;
  readonly signBit: bigint;
  readonly quietBit: bigint;
  readonly infinity: bigint;
  /** ARM's alternative half precision has larger numbers in place of infinities and NaNs. */
  readonly alternative: boolean;
  readonly #fpcr: number;
  readonly #flushes: boolean;
  /** That of the smallest subnormal number. */
  readonly #leastExponent: number;

  /** `size` is 1, 2 or 3, for half, single or double precision. */
  constructor(size: number, fpcr: number) {
    this.rounding = ROUNDINGS[(fpcr >> 22) & 3];
    this.fractionBits = [10, 23, 52][size - 1];
    this.signBit = 1n << BigInt((8 << size) - 1);
    this.quietBit = 1n << BigInt(this.fractionBits - 1);
    this.infinity = this.signBit - 2n * this.quietBit;
    this.alternative = size === 1 && (fpcr & ALTERNATIVE_HALF) !== 0;
    this.#fpcr = fpcr;
    this.#flushes = size > 1 && (fpcr & FLUSH_TO_ZERO) !== 0;
    this.#leastExponent = [-24, -149, -1074][size - 1];
  }

  get defaultNaN(): bigint {
    return this.infinity | this.quietBit;
  }

  unpack(bits: bigint): UnpackedFloat {
    const [negative, magnitude] = [(bits & this.signBit) !== 0n, bits & (this.signBit - 1n)];
    const [biased, one] = [Number(magnitude >> BigInt(this.fractionBits)), 2n * this.quietBit];
    const subnormal = this.#flushes ? 0n : magnitude;
    const significand = biased ? one | (magnitude & (one - 1n)) : subnormal;
    const exponent = this.#leastExponent + Math.max(biased - 1, 0);
    let size = Number(significand) * POWERS_OF_TWO[exponent + 1074];
    if (magnitude >= this.infinity && !this.alternative) {
      size = magnitude === this.infinity ? Number.POSITIVE_INFINITY : Number.NaN;
    }
    return {
      bits: this.signed(negative, magnitude),
      negative,
      significand,
      exponent,
      value: negative ? -size : size,
    };
  }

  signed(negative: boolean, magnitude: bigint): bigint {
    return negative ? magnitude | this.signBit : magnitude;
  }

  round(exact: Exact, rounding = this.rounding): bigint {
    const { negative, significand, exponent } = exact;
    const unit = exponent + bitLength(significand) - 1 - this.fractionBits;
    const above = unit - this.#leastExponent;
    if (significand === 0n || (above < 0 && this.#flushes)) return this.signed(negative, 0n);
    // The leading one adds to the exponent, and so does a carry out of the fraction.
    const magnitude =
      (BigInt(Math.max(above, 0)) << BigInt(this.fractionBits)) +
      roundTo(exact, Math.max(unit, this.#leastExponent), rounding);
    const toInfinity = rounding === 'nearest' || rounding === (negative ? 'down' : 'up');
    const largest = this.alternative ? this.signBit - 1n : this.infinity - (toInfinity ? 0n : 1n);
    return this.signed(negative, magnitude < largest ? magnitude : largest);
  }

  /** The bits of a zero, an infinity or the result of an invalid operation. */
  special(value: number): bigint {
    if (Number.isNaN(value)) return this.defaultNaN;
    return this.signed(value < 0 || Object.is(value, -0), value === 0 ? 0n : this.infinity);
  }

  isSignalling({ value, bits }: UnpackedFloat): boolean {
    return Number.isNaN(value) && (bits & this.quietBit) === 0n;
  }

  quieted(bits: bigint): bigint {
    return this.#fpcr & DEFAULT_NAN ? this.defaultNaN : bits | this.quietBit;
  }

  /** The result if any operand is a NaN: the first that signals, or else the first. */
  propagate(...operands: UnpackedFloat[]): bigint | undefined {
    const chosen =
      operands.find((each) => this.isSignalling(each)) ??
      operands.find(({ value }) => Number.isNaN(value));
    return chosen && this.quieted(chosen.bits);
  }
}

/** From 2 ** -1074 up. Doubling is exact, which `**` need not be. */
const POWERS_OF_TWO = [Number.MIN_VALUE];
while (POWERS_OF_TWO.length < 2047) POWERS_OF_TWO.push(2 * POWERS_OF_TWO[POWERS_OF_TWO.length - 1]);
