/** The bytes and halves of a word, and sums that are too wide for one. */
import {
  and,
  choose,
  type Effect,
  type Expression,
  gt,
  lowWord,
  lt,
  ne,
  type Operand,
  or,
  set,
  shl,
  shr,
  shrU,
  signExtend,
  temporary,
  type Variable,
} from '../../../../engine/index.ts';
import { noteSaturation } from '../flags.ts';
import type { Word } from '../registers.ts';

export type Wide = Expression<'i64'>;

/** A byte or half, counted from the low end and extended to a word. */
export function part(word: Word, bits: number, index: number, signed: boolean): Word {
  return signed
    ? shr(shl(word, 32 - bits * (index + 1)), 32 - bits)
    : and(shrU(word, bits * index), 2 ** bits - 1);
}

export const half = (word: Word, index: number): Word => part(word, 16, index, true);

/** The low bits of each value, side by side from the low end. */
export const pack = (bits: number, values: readonly Word[]): Word =>
  values.map((value, i) => shl(and(value, 2 ** bits - 1), bits * i)).reduce((a, b) => or(a, b));

export function clamp<T extends 'i32' | 'i64'>(
  value: Expression<T>,
  least: Operand<T>,
  most: Operand<T>,
): Expression<T> {
  return choose<T>(lt(value, least), least, choose<T>(gt(value, most), most, value));
}

const exact = temporary('i64', 'exact');

/** Sets `target` to the low word of what `narrow` makes of a value, and Q if that is not the value. */
function narrowed(target: Variable<'i32'>, value: Wide, narrow: (value: Wide) => Wide): Effect[] {
  return [
    set(exact, value),
    set(target, lowWord(narrow(exact))),
    noteSaturation(ne(signExtend(target), exact)),
  ];
}

export const wrapped = (target: Variable<'i32'>, value: Wide): Effect[] =>
  narrowed(target, value, (whole) => whole);

export const saturated = (
  target: Variable<'i32'>,
  value: Wide,
  least: Operand<'i64'> = -(2 ** 31),
  most: Operand<'i64'> = 2 ** 31 - 1,
): Effect[] => narrowed(target, value, (whole) => clamp(whole, least, most));
