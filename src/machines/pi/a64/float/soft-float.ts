/**
 * Floating point in integer arithmetic, as the architecture's pseudocode defines it. It is slow, and
 * runs only where WebAssembly's own operators would not give ARM's result.
 */
import {
  bitLength,
  type Exact,
  type Format,
  type Rounding,
  roundTo,
  type UnpackedFloat,
} from './format.ts';

export type SoftOperation = (format: Format, ...operands: UnpackedFloat[]) => bigint;

const whole = (value: bigint, exponent = 0): Exact => ({
  negative: value < 0n,
  significand: value < 0n ? -value : value,
  exponent,
});
const product = (a: Exact, b: Exact): Exact => ({
  negative: a.negative !== b.negative,
  significand: a.significand * b.significand,
  exponent: a.exponent + b.exponent,
});
const finite = (...operands: UnpackedFloat[]): boolean =>
  operands.every(({ value }) => Number.isFinite(value));
const isZeroTimesInfinity = (a: UnpackedFloat, b: UnpackedFloat): boolean =>
  Number.isNaN(a.value * b.value) && !Number.isNaN(a.value + b.value);

function roundSum(format: Format, a: Exact, b: Exact, scale = 0): bigint {
  const exponent = Math.min(a.exponent, b.exponent);
  const aligned = (each: Exact): bigint =>
    (each.negative ? -each.significand : each.significand) << BigInt(each.exponent - exponent);
  const sum = aligned(a) + aligned(b);
  if (sum !== 0n) return format.round(whole(sum, exponent + scale));
  return format.signed(a.negative === b.negative ? a.negative : format.rounding === 'down', 0n);
}

export const add: SoftOperation = (f, a, b) =>
  f.propagate(a, b) ?? (finite(a, b) ? roundSum(f, a, b) : f.special(a.value + b.value));

export const subtract: SoftOperation = (f, a, b) =>
  f.propagate(a, b) ?? add(f, a, f.unpack(b.bits ^ f.signBit));

export const multiply: SoftOperation = (f, a, b) =>
  f.propagate(a, b) ?? (finite(a, b) ? f.round(product(a, b)) : f.special(a.value * b.value));

export const multiplyExtended: SoftOperation = (f, a, b) =>
  isZeroTimesInfinity(a, b)
    ? f.round(whole(a.negative === b.negative ? 2n : -2n))
    : multiply(f, a, b);

/** `c + a * b`, rounded once. */
export const multiplyAdd: SoftOperation = (f, a, b, c) => {
  if (isZeroTimesInfinity(a, b) && !f.isSignalling(c)) return f.defaultNaN;
  if (finite(a, b, c)) return roundSum(f, product(a, b), c);
  return f.propagate(c, a, b) ?? f.special(finite(a, b) ? c.value : a.value * b.value + c.value);
};

/** A step of Newton's method: `(constant + a * b) * 2 ** scale`. */
export const newtonStep =
  (constant: bigint, scale: number): SoftOperation =>
  (f, a, b) => {
    if (isZeroTimesInfinity(a, b)) return f.round(whole(constant, scale));
    if (finite(a, b)) return roundSum(f, product(a, b), whole(constant), scale);
    return f.propagate(a, b) ?? f.special(a.value * b.value);
  };

/** So many more bits leave even a subnormal operand with a result that rounds correctly. */
const GUARD_BITS = 128;

export const divide: SoftOperation = (f, a, b) => {
  if (!finite(a, b) || b.value === 0) return f.propagate(a, b) ?? f.special(a.value / b.value);
  const dividend = a.significand << BigInt(GUARD_BITS);
  return f.round({
    negative: a.negative !== b.negative,
    significand: (dividend / b.significand) | (dividend % b.significand ? 1n : 0n),
    exponent: a.exponent - b.exponent - GUARD_BITS,
  });
};

export const squareRoot: SoftOperation = (f, a) => {
  if (!finite(a) || a.value <= 0) return f.propagate(a) ?? f.special(Math.sqrt(a.value));
  const shift = GUARD_BITS + (a.exponent & 1);
  const square = a.significand << BigInt(shift);
  let root = 1n << BigInt((bitLength(square) >> 1) + 1);
  while (root * root > square) root = (root + square / root) >> 1n;
  return f.round(whole(root | (root * root < square ? 1n : 0n), (a.exponent - shift) / 2));
};

/** With `prefersNumber`, a quiet NaN loses to a number. */
export const extreme =
  (pick: typeof Math.max, prefersNumber: boolean): SoftOperation =>
  (f, a, b) => {
    const numbers = [a, b].filter(({ value }) => !Number.isNaN(value));
    const signals = f.isSignalling(a) || f.isSignalling(b);
    const nan = prefersNumber && numbers.length > 0 && !signals ? undefined : f.propagate(a, b);
    if (nan !== undefined) return nan;
    const value = pick(...numbers.map((each) => each.value));
    return value === 0 ? f.special(value) : (value === a.value ? a : b).bits;
  };

export const roundToIntegral =
  (rounding?: Rounding): SoftOperation =>
  (f, a) =>
    f.propagate(a) ??
    (finite(a)
      ? f.round({ ...a, significand: roundTo(a, 0, rounding ?? f.rounding), exponent: 0 })
      : a.bits);

export function toInteger(
  a: UnpackedFloat,
  fractionBits: number,
  rounding: Rounding,
  bits: number,
  signed: boolean,
): bigint {
  if (Number.isNaN(a.value)) return 0n;
  const limit = 1n << BigInt(signed ? bits - 1 : bits);
  const size = finite(a) ? roundTo(a, -fractionBits, rounding) : limit;
  if (a.negative) return signed ? -(size < limit ? size : limit) : 0n;
  return size < limit ? size : limit - 1n;
}

export const fromInteger = (f: Format, value: bigint, fractionBits: number): bigint =>
  f.round(whole(value, -fractionBits));

export function convert(from: Format, to: Format, a: UnpackedFloat, rounding?: Rounding): bigint {
  if (finite(a)) return to.round(a, rounding);
  const isNumber = !Number.isNaN(a.value);
  if (to.alternative) return to.signed(a.negative, isNumber ? to.signBit - 1n : 0n);
  const payload = (a.bits & (from.quietBit - 1n)) << BigInt(to.fractionBits - from.fractionBits);
  const bits = to.signed(a.negative, to.infinity | payload);
  return isNumber ? bits : to.quieted(bits);
}

/** The architecture's tables, from a fraction in 512ths to an estimate in 256ths. */
export const reciprocalOf = (a: number): number => (Math.floor(2 ** 19 / (2 * a + 1)) + 1) >> 1;

export function reciprocalRootOf(a: number): number {
  const middle = a < 256 ? 2 * a + 1 : 2 * (a | 1);
  let b = 512;
  while (middle * (b + 1) * (b + 1) < 2 ** 28) b++;
  return (b + 1) >> 1;
}

/** A number as so many 512ths of `2 ** exponent`, where that is the least multiple of `step` above it. */
function normalized(a: Exact, step: number): [fraction: number, exponent: number] {
  const exponent = step * Math.ceil((a.exponent + bitLength(a.significand)) / step);
  return [Number(roundTo(a, exponent - 9, 'zero')), exponent];
}

export const reciprocalEstimate: SoftOperation = (f, a) => {
  if (!finite(a) || a.value === 0) return f.propagate(a) ?? f.special(1 / a.value);
  const [fraction, exponent] = normalized(a, 1);
  return f.round({ ...a, significand: BigInt(reciprocalOf(fraction)), exponent: -exponent - 8 });
};

export const reciprocalRootEstimate: SoftOperation = (f, a) => {
  if (!finite(a) || a.value <= 0) return f.propagate(a) ?? f.special(1 / Math.sqrt(a.value));
  const [fraction, exponent] = normalized(a, 2);
  return f.round(whole(BigInt(reciprocalRootOf(fraction)), -exponent / 2 - 8));
};

export const reciprocalExponent: SoftOperation = (f, a) =>
  f.propagate(a) ??
  f.signed(a.negative, a.bits & f.infinity ? ~a.bits & f.infinity : f.infinity - 2n * f.quietBit);
