/** Patterns and reversals of bits, which both instruction sets have. */
import {
  and,
  type Effect,
  type IntegerType,
  or,
  rotr,
  set,
  shl,
  shrU,
  type Variable,
} from '../../../engine/index.ts';

/** Fills `bits` bits with copies of an element. */
export const replicate = (element: bigint, size: number, bits: number): bigint =>
  element * (((1n << BigInt(bits)) - 1n) / ((1n << BigInt(size)) - 1n));

/** Swaps neighbouring groups of bits, of each size from `from` up to half of `to`. */
export function reverse(value: Variable<IntegerType>, from: number, to: number): Effect[] {
  const bits = value.type === 'i64' ? 64 : 32;
  if (from >= to) return [];
  const mask = replicate((1n << BigInt(from)) - 1n, 2 * from, bits);
  const swapped = or(and(shrU(value, from), mask), shl(and(value, mask), from));
  return [
    set(value, 2 * from === bits ? rotr(value, from) : swapped),
    ...reverse(value, 2 * from, to),
  ];
}
