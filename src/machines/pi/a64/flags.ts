/**
 * The condition flags, which are evaluated lazily. An instruction that sets them only records its
 * operands and what kind of instruction it was. Compiled code usually knows the kind, so `cmp` and
 * `b.lt` become one comparison, and flags that nothing reads are never worked out.
 */
import {
  add,
  and,
  apply,
  choose,
  type Effect,
  type Expression,
  eq,
  ge,
  geU,
  gt,
  gtU,
  leU,
  lift,
  lowWord,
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
  temporary,
  xor,
  zeroExtend,
} from '../../../engine/index.ts';
import { BANKS, type Integer, signed64 } from './registers.ts';

/** `LEFT` holds the four flags themselves. */
const EXPLICIT = 0;
/** They are those of `LEFT - RIGHT`. Sign-extended words compare as the words themselves do. */
const COMPARE = { i32: 1, i64: 2 };
/** They are those of `LEFT - 0`, but with the carry clear. */
const TEST = 3;

const SOURCE = register('i32', BANKS.flagSource, 0);
const [LEFT, RIGHT] = [0, 1].map((index) => register('i64', BANKS.flagOperands, index));

export const CONDITIONS = 'eq ne cs cc mi pl vs vc hi ls ge lt gt le al nv'.split(' ');
export const CARRY_SET = 2;

export function setFlags(nzcv: Operand): Effect[] {
  return [set(LEFT, zeroExtend(nzcv)), set(SOURCE, EXPLICIT)];
}

export function compare(left: Integer, right: Integer): Effect[] {
  return [set(LEFT, signed64(left)), set(RIGHT, signed64(right)), set(SOURCE, COMPARE[left.type])];
}

export function test(result: Integer): Effect[] {
  return [set(LEFT, signed64(result)), set(RIGHT, 0), set(SOURCE, TEST)];
}

const pack = (...flags: Expression<'i32'>[]): Expression<'i32'> =>
  flags.reduce((high, low) => or(shl(high, 1), low));

/** Sets the flags for `left + right + carry`, where `carry` is 0 or 1. */
export function flagsOfSum(left: Integer, right: Integer, carry: Operand = 0): Effect[] {
  const sum = temporary(left.type, 'sum');
  const wideCarry = left.type === 'i64' ? zeroExtend(carry) : lift(carry);
  const carried = choose(carry, leU(sum, left), ltU(sum, left));
  const overflowed = lt(and(xor(left, sum), xor(right, sum)), 0);
  return [
    set(sum, add(add(left, right), wideCarry as Integer)),
    ...setFlags(pack(lt(sum, 0), eq(sum, 0), carried, overflowed)),
  ];
}

const difference = sub(LEFT, RIGHT);
const negative = choose(eq(SOURCE, COMPARE.i32), lt(lowWord(difference), 0), lt(difference, 0));

/** For each even condition: its test on the operands, and on N, Z, C and V as 0 or 1. */
const TESTS: readonly [Expression<'i32'>, (flags: number[]) => number | boolean][] = [
  [eq(LEFT, RIGHT), ([, z]) => z],
  [choose(eq(SOURCE, TEST), 0, geU(LEFT, RIGHT)), ([, , c]) => c],
  [negative, ([n]) => n],
  [ne(negative, lt(LEFT, RIGHT)), ([, , , v]) => v],
  [choose(eq(SOURCE, TEST), 0, gtU(LEFT, RIGHT)), ([, z, c]) => c && !z],
  [ge(LEFT, RIGHT), ([n, , , v]) => n === v],
  [gt(LEFT, RIGHT), ([n, z, , v]) => n === v && !z],
];

export function holds(condition: number): Expression<'i32'> {
  if (condition >= 14) return lift(1) as Expression<'i32'>;
  const [onOperands, onFlags] = TESTS[condition >> 1];
  let truthTable = 0;
  for (let nzcv = 0; nzcv < 16; nzcv++) {
    if (onFlags([3, 2, 1, 0].map((bit) => (nzcv >> bit) & 1))) truthTable |= 1 << nzcv;
  }
  const even = choose(eq(SOURCE, EXPLICIT), and(shrU(truthTable, lowWord(LEFT)), 1), onOperands);
  return condition & 1 ? apply('i32', 'i32.eqz', even) : even;
}

/** N, Z, C and V as four bits. */
export const nzcv = (): Expression<'i32'> =>
  pack(...['mi', 'eq', 'cs', 'vs'].map((name) => holds(CONDITIONS.indexOf(name))));

/** The same four bits for the core, which saves and restores them around exceptions. */
export class Flags {
  readonly #source: Int32Array;
  readonly #operands: BigInt64Array;

  constructor(source: Int32Array, operands: BigInt64Array) {
    this.#source = source;
    this.#operands = operands;
  }

  get nzcv(): number {
    const [[source], [left, right]] = [this.#source, this.#operands];
    if (source === EXPLICIT) return Number(left);
    const n = BigInt.asIntN(source === COMPARE.i32 ? 32 : 64, left - right) < 0n;
    const c = source !== TEST && BigInt.asUintN(64, left) >= BigInt.asUintN(64, right);
    return (n ? 8 : 0) | (left === right ? 4 : 0) | (c ? 2 : 0) | (n !== left < right ? 1 : 0);
  }

  set nzcv(value: number) {
    this.#source[0] = EXPLICIT;
    this.#operands[0] = BigInt(value & 15);
  }
}
