/**
 * The condition flags, which are evaluated lazily. A comparison only records its operands, so in
 * compiled code `cmp` and `blt` become one comparison. Unlike A64's, a logical instruction keeps V,
 * and perhaps C, so it must work those two out.
 */
import {
  add,
  and,
  choose,
  type Effect,
  eq,
  ge,
  geU,
  gt,
  gtU,
  le,
  leU,
  lt,
  ltU,
  ne,
  type Operand,
  or,
  register,
  set,
  shl,
  shrU,
  sub,
  type Variable,
} from '../../../engine/index.ts';
import { BANKS, PSR, STATUS, type Word } from './registers.ts';

/** N and Z are those of `LEFT - RIGHT`. So are C and V, unless `STORED` is not zero and holds them. */
const [LEFT, RIGHT, STORED] = [0, 1, 2].map((index) => register('i32', BANKS.flags, index));
/** `STORED` has C and V in its low bits. No result is both negative and zero, so it can also force N. */
const [IN_USE, NEGATIVE] = [4, 8];

export const CONDITIONS = [...'eq ne hs lo mi pl vs vc hi ls ge lt gt le'.split(' '), ''];
export const ALWAYS = 14;

const isBelowZero = lt(sub(LEFT, RIGHT), 0);
const [storedCarry, storedOverflow] = [and(shrU(STORED, 1), 1), and(STORED, 1)];
const isNonzero = ne(LEFT, RIGHT);

const negative = or(isBelowZero, shrU(STORED, 3));
const zero = eq(LEFT, RIGHT);
export const carry = choose(STORED, storedCarry, geU(LEFT, RIGHT));
const overflow = choose(STORED, storedOverflow, ne(isBelowZero, lt(LEFT, RIGHT)));

/** For each even condition. */
const TESTS = [
  zero,
  carry,
  negative,
  overflow,
  choose(STORED, and(storedCarry, isNonzero), gtU(LEFT, RIGHT)),
  choose(STORED, eq(negative, storedOverflow), ge(LEFT, RIGHT)),
  choose(STORED, and(eq(negative, storedOverflow), isNonzero), gt(LEFT, RIGHT)),
];

export function holds(condition: number): Word {
  return condition & 1 ? eq(TESTS[condition >> 1], 0) : TESTS[condition >> 1];
}

export function compare(left: Word, right: Word): Effect[] {
  return [set(LEFT, left), set(RIGHT, right), set(STORED, 0)];
}

/** Sets N and Z from a result, which must not depend on the flags. C and V are 0 or 1. */
export function test(result: Word, c: Word = carry, v: Word = overflow): Effect[] {
  return [set(STORED, or(or(shl(c, 1), v), IN_USE)), set(LEFT, result), set(RIGHT, 0)];
}

/** Sets `sum` to `left + right + carryIn`, and the flags to match. */
export function addWithFlags(
  sum: Variable<'i32'>,
  left: Word,
  right: Word,
  carryIn: Operand,
): Effect[] {
  const carried = choose(carryIn, leU(sum, left), ltU(sum, left));
  const fell = choose(carryIn, le(sum, left), lt(sum, left));
  return [set(sum, add(add(left, right), carryIn)), ...test(sum, carried, ne(fell, lt(right, 0)))];
}

/** Takes the flags from the top four bits of a status word. */
export function setFlags(psr: Word): Effect[] {
  return [
    set(STORED, or(shrU(psr, 28), IN_USE)),
    set(LEFT, eq(and(psr, 1 << 30), 0)),
    set(RIGHT, 0),
  ];
}

const nzcv = [negative, zero, carry, overflow].reduce((high, low) => or(shl(high, 1), low));
export const cpsr = or(shl(nzcv, 28), STATUS);

/** Sets Q, which stays set, if the test gives 1. */
export const noteSaturation = (happened: Word): Effect =>
  set(STATUS, or(STATUS, choose(happened, PSR.saturated, 0)));

/** The flags as four bits, from a view of their bank. */
export function readFlags([left, right, stored]: Int32Array): number {
  const isBelow = ((left - right) | 0) < 0;
  const compared = (left >>> 0 >= right >>> 0 ? 2 : 0) | Number(isBelow !== left < right);
  return (
    (isBelow ? NEGATIVE : 0) | (left === right ? 4 : 0) | (stored ? stored & ~IN_USE : compared)
  );
}

/** Whether a condition holds for the flags as four bits. */
export function holdsFor(condition: number, flags: number): boolean {
  const [n, z, c, v] = [8, 4, 2, 1].map((bit) => (flags & bit) !== 0);
  const even = [z, c, n, v, c && !z, n === v, n === v && !z][condition >> 1];
  return condition >= ALWAYS || even === (condition % 2 === 0);
}

export function writeFlags(bank: Int32Array, flags: number): void {
  bank.set([Number(!(flags & 4)), 0, flags | IN_USE]);
}
