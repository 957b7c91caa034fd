/** Interval arithmetic, with which one dry run of a loop stands for many iterations of it. */
import type { IntegerOperator } from '../arithmetic.ts';

/** A quantity that grows between iterations, such as the time. */
export interface Unknown {
  /**
   * Called when a comparison flips, or a value wraps round, at this share of the unknown's range.
   * It is absent if nothing ties the unknown to the iterations.
   */
  crosses?(share: number): void;
}

/**
 * The values that an integer takes. They run evenly from `first` to `last` as some unknown does, so
 * two intervals with the same `unknown` move in step. One with equal ends is a constant.
 */
export interface Interval {
  readonly first: bigint;
  readonly last: bigint;
  readonly unknown: Unknown | undefined;
}

export const exactly = (value: bigint): Interval => ({
  first: value,
  last: value,
  unknown: undefined,
});
export const between = (first: bigint, last: bigint): Interval => ({ first, last, unknown: {} });
export const isConstant = ({ first, last }: Interval): boolean => first === last;
/** Whether an interval's ends are its exact values in the first and last iteration, not mere bounds. */
export const isTracked = (value: Interval): boolean =>
  isConstant(value) || value.unknown?.crosses !== undefined;

const [ZERO, ONE] = [0n, 1n].map(exactly);
const least = ({ first, last }: Interval): bigint => (first < last ? first : last);
const most = ({ first, last }: Interval): bigint => (first < last ? last : first);
/** 2 to each power up to 64, since shifting a bigint is slow. */
const POWERS = Array.from({ length: 65 }, (_, bits) => 1n << BigInt(bits));
const anything = (bits: number): Interval => between(0n, POWERS[bits] - 1n);

/** Applies a linear function. */
function map({ first, last, unknown }: Interval, change: (value: bigint) => bigint): Interval {
  return { first: change(first), last: change(last), unknown };
}

function plus({ first, last, unknown }: Interval, added: bigint): Interval {
  return { first: first + added, last: last + added, unknown };
}

/** Applies a function that is only monotonic, so that the result moves in step with nothing. */
function bound({ first, last }: Interval, change: (value: bigint) => bigint): Interval {
  return between(change(first), change(last));
}

function reportCrossing({ first, last, unknown }: Interval, distance: bigint): void {
  unknown?.crosses?.(Number(distance) / Math.abs(Number(last - first)));
}

/** Keeps the low bits. An interval that wraps round could be anything. */
export function truncate(value: Interval, bits: number): Interval {
  const size = POWERS[bits];
  if (least(value) >= 0n && most(value) < size) return value;
  const moved = plus(value, (value.first & (size - 1n)) - value.first);
  if (moved.last >= 0n && moved.last < size) return moved;
  reportCrossing(moved, moved.last < 0n ? moved.first + 1n : size - moved.first);
  return anything(bits);
}

function signed(value: Interval, bits: number): Interval {
  const half = POWERS[bits - 1];
  if (most(value) < half) return value;
  return plus(truncate(plus(value, half), bits), -half);
}

function sum(a: Interval, b: Interval): Interval {
  if (isConstant(b)) return plus(a, b.first);
  if (isConstant(a)) return plus(b, a.first);
  if (a.unknown !== b.unknown) return between(least(a) + least(b), most(a) + most(b));
  return { first: a.first + b.first, last: a.last + b.last, unknown: a.unknown };
}

function difference(a: Interval, { first, last, unknown }: Interval): Interval {
  return sum(a, { first: -first, last: -last, unknown });
}

/** Whether a value is nonzero, if that is the same throughout. */
export function truthOf(value: Interval): boolean | undefined {
  if (least(value) > 0n || most(value) < 0n) return true;
  return isConstant(value) ? false : undefined;
}

export function union(a: Interval, b: Interval): Interval {
  return between(least(between(least(a), least(b))), most(between(most(a), most(b))));
}

/** A comparison's results when its left side is less than, equal to and greater than its right. */
type Relation = readonly [less: Interval, equal: Interval, greater: Interval];

function compare([less, equal, greater]: Relation, gap: Interval): Interval {
  const resultAt = (end: bigint): Interval => (end === 0n ? equal : end < 0n ? less : greater);
  const result = resultAt(gap.first);
  const meetsZero = least(gap) <= 0n && most(gap) >= 0n;
  if (result === resultAt(gap.last) && (!meetsZero || result === equal)) return result;
  reportCrossing(gap, (gap.first < 0n ? -gap.first : gap.first) + (result === equal ? 1n : 0n));
  return between(0n, 1n);
}

/** The bits that are set throughout, and those that may be set. */
function knownBits({ first, last }: Interval): [always: bigint, maybe: bigint] {
  if (first === last) return [first, first];
  const differing = first ^ last;
  let bits = 1;
  while (POWERS[bits] <= differing) bits++;
  const varying = POWERS[bits] - 1n;
  return [first & ~varying, first | varying];
}

function bitwise(name: string, a: Interval, b: Interval, bits: number): Interval {
  if (isConstant(a)) [a, b] = [b, a];
  const [[alwaysA, maybeA], [alwaysB, maybeB]] = [knownBits(a), knownBits(b)];
  const varying = (maybeA ^ alwaysA) | (maybeB ^ alwaysB);
  if (name === 'and') {
    const keepsVarying = isConstant(b) && (varying & ~alwaysB) === 0n;
    if (keepsVarying) return map(a, (end) => end & alwaysB);
    return between(alwaysA & alwaysB, maybeA & maybeB);
  }
  if ((maybeA & maybeB) === 0n) return sum(a, b);
  if (name === 'or') return between(alwaysA | alwaysB, maybeA | maybeB);
  if (isConstant(b) && alwaysB === POWERS[bits] - 1n) return difference(b, a);
  return between((alwaysA ^ alwaysB) & ~varying, (alwaysA ^ alwaysB) | varying);
}

/** The operators that are known only with a constant on the right. The result may need truncating. */
function byConstant(name: string, a: Interval, b: bigint, bits: number): Interval | undefined {
  const [count, signedB] = [b & BigInt(bits - 1), BigInt.asIntN(bits, b)];
  switch (name) {
    case 'mul':
      return map(a, (end) => end * signedB);
    case 'shl':
      return map(a, (end) => end << count);
    case 'shr_u':
    case 'shr_s':
      return count === 0n
        ? a
        : bound(name === 'shr_u' ? a : signed(a, bits), (end) => end >> count);
    case 'rotr':
      return count === 0n ? a : undefined;
    case 'div_u':
      return b > 0n ? bound(a, (end) => end / b) : undefined;
    case 'div_s':
      return signedB > 0n ? bound(signed(a, bits), (end) => end / b) : undefined;
    case 'rem_u':
      if (b === 0n) return undefined;
      return a.first / b === a.last / b ? map(a, (end) => end % b) : between(0n, b - 1n);
    default:
      return undefined;
  }
}

const RELATIONS: Readonly<Record<string, Relation>> = {
  eq: [ZERO, ONE, ZERO],
  ne: [ONE, ZERO, ONE],
  lt: [ONE, ZERO, ZERO],
  le: [ONE, ONE, ZERO],
  gt: [ZERO, ZERO, ONE],
  ge: [ZERO, ONE, ONE],
};
const SIGN_EXTENDS: Readonly<Record<string, number>> = {
  extend8_s: 8,
  extend16_s: 16,
  extend32_s: 32,
  extend_i32_s: 32,
};

type Operation = (a: Interval, b: Interval) => Interval;

/** For operands of which at least one varies. */
function varyingOperation({ name, bits }: IntegerOperator): Operation {
  if (name === 'add') return (a, b) => truncate(sum(a, b), bits);
  if (name === 'sub') return (a, b) => truncate(difference(a, b), bits);
  if (name === 'and' || name === 'or' || name === 'xor') return (a, b) => bitwise(name, a, b, bits);
  if (name === 'wrap_i64' || name === 'extend_i32_u') return (a) => truncate(a, bits);
  if (name in SIGN_EXTENDS) return (a) => truncate(signed(a, SIGN_EXTENDS[name]), bits);
  const relation = RELATIONS[name.slice(0, 2)];
  if (relation && name.endsWith('_s'))
    return (a, b) => compare(relation, difference(signed(a, bits), signed(b, bits)));
  if (relation) return (a, b) => compare(relation, difference(a, b));
  return (a, b) => {
    if (name === 'mul' && isConstant(a)) [a, b] = [b, a];
    const result = isConstant(b) ? byConstant(name, a, b.first, bits) : undefined;
    return result ? truncate(result, bits) : anything(bits);
  };
}

/** An operator on intervals. What it gives holds every result of the operator on their values. */
export function onIntervals(operator: IntegerOperator): (a: Interval, b?: Interval) => Interval {
  const varying = varyingOperation(operator);
  return (a, b = ZERO) => {
    if (!isConstant(a) || !isConstant(b)) return varying(a, b);
    const result = operator.evaluate(a.first, b.first);
    return result === undefined ? anything(operator.bits) : exactly(result);
  };
}
