/** Interval arithmetic, with which one dry run of a loop stands for many turns of it. */
import type { IntegerOperator } from '../arithmetic.ts';

/**
 * The values that an integer takes. They run evenly from `first` to `last` as some unknown does, so
 * two intervals with the same `unknown` move in step. One with equal ends is a constant.
 */
export interface Interval {
  readonly first: bigint;
  readonly last: bigint;
  readonly unknown: object | undefined;
}

export const exactly = (value: bigint): Interval => ({
  first: value,
  last: value,
  unknown: undefined,
});
export const between = (first: bigint, last: bigint): Interval => ({ first, last, unknown: {} });
export const isConstant = ({ first, last }: Interval): boolean => first === last;

const ZERO = exactly(0n);
const least = ({ first, last }: Interval): bigint => (first < last ? first : last);
const most = ({ first, last }: Interval): bigint => (first < last ? last : first);
const anything = (bits: number): Interval => between(0n, (1n << BigInt(bits)) - 1n);

/** Applies a linear function. */
function map({ first, last, unknown }: Interval, change: (value: bigint) => bigint): Interval {
  return { first: change(first), last: change(last), unknown };
}

/** Applies a function that is only monotonic, so that the result moves in step with nothing. */
function bound({ first, last }: Interval, change: (value: bigint) => bigint): Interval {
  return between(change(first), change(last));
}

/** Keeps the low bits. An interval that wraps round could be anything. */
export function truncate(value: Interval, bits: number): Interval {
  const first = BigInt.asUintN(bits, value.first);
  const last = BigInt.asUintN(bits, value.last);
  if (first === value.first && last === value.last) return value;
  return last - first === value.last - value.first
    ? { first, last, unknown: value.unknown }
    : anything(bits);
}

function signed(value: Interval, bits: number): Interval {
  const half = 1n << BigInt(bits - 1);
  return map(
    truncate(
      map(value, (end) => end + half),
      bits,
    ),
    (end) => end - half,
  );
}

function sum(a: Interval, b: Interval): Interval {
  if (isConstant(b)) return map(a, (end) => end + b.first);
  if (isConstant(a)) return sum(b, a);
  if (a.unknown !== b.unknown) return between(least(a) + least(b), most(a) + most(b));
  return { first: a.first + b.first, last: a.last + b.last, unknown: a.unknown };
}

const difference = (a: Interval, b: Interval): Interval =>
  sum(
    a,
    map(b, (end) => -end),
  );

/** Whether a value is nonzero, if that is the same throughout. */
export function truthOf(value: Interval): boolean | undefined {
  if (least(value) > 0n || most(value) < 0n) return true;
  return isConstant(value) ? false : undefined;
}

export function union(a: Interval, b: Interval): Interval {
  return between(least(between(least(a), least(b))), most(between(most(a), most(b))));
}

function compare(relation: string, gap: Interval): Interval {
  const decided = (holds: boolean): Interval => exactly(holds ? 1n : 0n);
  if (relation === 'eq' || relation === 'ne') {
    const differs = truthOf(gap);
    return differs === undefined ? between(0n, 1n) : decided(differs === (relation === 'ne'));
  }
  const holds = (end: bigint): boolean =>
    end === 0n ? relation[1] === 'e' : end < 0n === (relation[0] === 'l');
  return holds(gap.first) === holds(gap.last) ? decided(holds(gap.first)) : between(0n, 1n);
}

/** The bits that are set throughout, and those that may be set. */
function knownBits({ first, last }: Interval): [always: bigint, maybe: bigint] {
  const varying = first === last ? 0n : (1n << BigInt((first ^ last).toString(2).length)) - 1n;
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
  if (isConstant(b) && BigInt.asIntN(bits, alwaysB) === -1n) return difference(b, a);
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

const COMPARISONS = new Set('eqz eq ne lt_u le_u gt_u ge_u lt_s le_s gt_s ge_s'.split(' '));
const SIGN_EXTENDS: Readonly<Record<string, number>> = {
  extend8_s: 8,
  extend16_s: 16,
  extend32_s: 32,
  extend_i32_s: 32,
};

/** An interval that holds every result of an operator on these. */
export function operate(operator: IntegerOperator, a: Interval, b = ZERO): Interval {
  const { name, bits } = operator;
  if (isConstant(a) && isConstant(b)) {
    const result = operator.evaluate(a.first, b.first);
    return result === undefined ? anything(bits) : exactly(result);
  }
  if (name === 'add') return truncate(sum(a, b), bits);
  if (name === 'sub') return truncate(difference(a, b), bits);
  if (name === 'and' || name === 'or' || name === 'xor') return bitwise(name, a, b, bits);
  if (name === 'wrap_i64' || name === 'extend_i32_u') return truncate(a, bits);
  if (name in SIGN_EXTENDS) return truncate(signed(a, SIGN_EXTENDS[name]), bits);
  if (COMPARISONS.has(name)) {
    const gap = name.endsWith('_s')
      ? difference(signed(a, bits), signed(b, bits))
      : difference(a, b);
    return compare(name.slice(0, 2), gap);
  }
  if (name === 'mul' && isConstant(a)) return operate(operator, b, a);
  const result = isConstant(b) ? byConstant(name, a, b.first, bits) : undefined;
  return result ? truncate(result, bits) : anything(bits);
}
