/** Conversions of one lane between floats of each size, integers and fixed-point numbers. */
import {
  add,
  apply,
  choose,
  type Expression,
  type IntegerType,
  lift,
  type Operand,
  shl,
  sub,
  type Type,
  zeroExtend,
} from '../../../../engine/index.ts';
import { operate } from '../registers.ts';
import { Format, type Rounding } from './format.ts';
import {
  compute,
  FLOAT_TYPES,
  type FloatOperation,
  fromBits,
  rounded,
  sizeOf,
} from './operations.ts';
import * as soft from './soft-float.ts';

/** The letter that stands for each rounding in a mnemonic. */
export const ROUNDING_LETTERS: Readonly<Record<string, Rounding>> = {
  n: 'nearest',
  p: 'up',
  m: 'down',
  z: 'zero',
  a: 'away',
};

/** Multiplies by a power of two. */
function scaled(value: Expression, exponent: Expression<'i32'>): Expression {
  const [bias, shift] = value.type === 'f32' ? [127, 23] : [1023, 52];
  const power = fromBits(value.type, shl(zeroExtend(add(exponent, bias)), shift));
  return choose(exponent, operate('mul', value, power), value);
}

export function toInteger(
  type: IntegerType,
  signed: boolean,
  rounding: Rounding,
  fractionBits: Operand = 0,
): FloatOperation {
  return (steps, a) => {
    const exponent = lift(fractionBits) as Expression<'i32'>;
    const whole = rounding === 'zero' ? scaled(a, exponent) : rounded(a, rounding);
    const exact = (fpcr: number, bits: bigint, places: bigint): bigint =>
      soft.toInteger(
        new Format(sizeOf(a), fpcr).unpack(bits),
        Number(places),
        rounding,
        type === 'i64' ? 64 : 32,
        signed,
      );
    return compute(
      steps,
      type,
      [a, exponent],
      exact,
      apply(type, `${type}.trunc_sat_${a.type}_${signed ? 's' : 'u'}`, whole),
    );
  };
}

export function fromInteger(
  size: number,
  signed: boolean,
  fractionBits: Operand = 0,
): FloatOperation {
  return (steps, a) => {
    const [type, exponent] = [FLOAT_TYPES[size], lift(fractionBits) as Expression<'i32'>];
    const whole = apply(type, `${type}.convert_${a.type}_${signed ? 's' : 'u'}`, a);
    const exact = (fpcr: number, bits: bigint, places: bigint): bigint =>
      soft.fromInteger(
        new Format(size, fpcr),
        (signed ? BigInt.asIntN : BigInt.asUintN)(8 << sizeOf(a), bits),
        Number(places),
      );
    return compute(steps, type, [a, exponent], exact, scaled(whole, sub(0, exponent)));
  };
}

/** Without a rounding it follows FPCR. */
export function convert(from: number, to: number, rounding?: Rounding): FloatOperation {
  const type: Type = FLOAT_TYPES[to];
  const exact = (fpcr: number, bits: bigint): bigint => {
    const source = new Format(from, fpcr);
    return soft.convert(source, new Format(to, fpcr), source.unpack(bits), rounding);
  };
  const native = from > 1 && to > 1 && !rounding;
  return (steps, a) =>
    compute(
      steps,
      type,
      [a],
      exact,
      native ? apply(type, to > from ? 'f64.promote_f32' : 'f32.demote_f64', a) : undefined,
    );
}
