/** Shorthand for the common operators of the instruction language, on 32 and 64 bits alike. */
import {
  apply,
  type Expression,
  type IntegerType,
  lift,
  type Operand,
  type Type,
} from './language.ts';

export type Arithmetic = <T extends IntegerType = 'i32'>(
  left: Operand<T>,
  right: Operand<T>,
) => Expression<NoInfer<T>>;

/** The result is 1 or 0. */
export type Comparison = <T extends IntegerType = 'i32'>(
  left: Operand<T>,
  right: Operand<T>,
) => Expression<'i32'>;

function typeOf<T extends Type>(left: Operand<T>, right: Operand<T>): T {
  if (typeof left === 'object') return left.type;
  return typeof right === 'object' ? right.type : ('i32' as T);
}

function arithmetic(name: string): Arithmetic {
  return (left, right) => {
    const type = typeOf(left, right);
    return apply(type, `${type}.${name}`, lift(left, type), lift(right, type));
  };
}

function comparison(name: string): Comparison {
  return (left, right) => {
    const type = typeOf(left, right);
    return apply('i32', `${type}.${name}`, lift(left, type), lift(right, type));
  };
}

export const add = arithmetic('add');
export const sub = arithmetic('sub');
export const mul = arithmetic('mul');
export const and = arithmetic('and');
export const or = arithmetic('or');
export const xor = arithmetic('xor');
/** Shifts and rotations take their count modulo the width. */
export const shl = arithmetic('shl');
export const shr = arithmetic('shr_s');
export const shrU = arithmetic('shr_u');
export const rotr = arithmetic('rotr');
/** The divisor must not be zero. */
export const rem = arithmetic('rem_s');

export const eq = comparison('eq');
export const ne = comparison('ne');
export const lt = comparison('lt_s');
export const ltU = comparison('lt_u');
export const le = comparison('le_s');
export const leU = comparison('le_u');
export const gt = comparison('gt_s');
export const gtU = comparison('gt_u');
export const ge = comparison('ge_s');
export const geU = comparison('ge_u');

export function not<T extends IntegerType = 'i32'>(value: Operand<T>): Expression<NoInfer<T>> {
  return xor<T>(value, -1);
}

/** Both sides are evaluated, so a load in either always happens. */
export function choose<T extends Type = 'i32'>(
  test: Operand,
  yes: Operand<T>,
  no: Operand<T>,
): Expression<NoInfer<T>> {
  const type = typeOf(yes, no);
  return apply(type, 'select', lift(yes, type), lift(no, type), test);
}

export const zeroExtend = (value: Operand): Expression<'i64'> =>
  apply('i64', 'i64.extend_i32_u', value);
export const signExtend = (value: Operand): Expression<'i64'> =>
  apply('i64', 'i64.extend_i32_s', value);
export const lowWord = (value: Expression<'i64'>): Expression<'i32'> =>
  apply('i32', 'i32.wrap_i64', value);

/** An immediate that is split over several fields, the highest first. Only that may be signed. */
export function joinFields(...fields: Expression<'i32'>[]): Expression<'i32'> {
  return fields.reduce((high, low) => {
    if (low.kind !== 'field') throw new TypeError('Only fields can be joined.');
    return or(shl(high, low.bits), low);
  });
}

/** The same float, but with every NaN as the positive quiet one, since hosts differ in that. */
export function canonicalNaN<T extends 'f32' | 'f64'>(value: Expression<T>): Expression<T> {
  return apply(value.type, 'canonical', value);
}
