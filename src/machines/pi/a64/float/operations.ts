/**
 * This folder is floating point on one lane, which the scalar and the vector instructions share.
 *
 * Most operations are a WebAssembly operator. Its result is ARM's unless it is a NaN, whose bits
 * differ between hosts, or FPCR is not zero. In those cases the instruction calls soft-float.ts.
 */
import {
  apply,
  call,
  choose,
  constant,
  type Effect,
  type Expression,
  lowWord,
  or,
  set,
  type Type,
  temporary,
  when,
} from '../../../../engine/index.ts';
import { FPCR, type Integer, operate, unsigned64 } from '../registers.ts';
import { Format, type Rounding } from './format.ts';
import { type Fused, fusedMultiplyAdd } from './fused.ts';
import * as soft from './soft-float.ts';

/** By size. A half is kept as its bits. */
export const FLOAT_TYPES: readonly Type[] = ['i32', 'i32', 'f32', 'f64'];
export const integerType = (size: number): 'i32' | 'i64' => (size === 3 ? 'i64' : 'i32');
export const sizeOf = ({ type }: Expression): number => (type === 'f64' || type === 'i64' ? 3 : 2);
const isFloat = (type: Type): boolean => type === 'f32' || type === 'f64';

/** Adds the effects that work out a result to `steps`, and returns that result. */
export type FloatOperation = (steps: Effect[], ...operands: Expression[]) => Expression;

type Exact = (fpcr: number, ...operands: bigint[]) => bigint;
const EXACT: Exact[] = [];

/** The core's `float` call. */
export const runExact = (index: number, fpcr: number, ...operands: bigint[]): bigint =>
  EXACT[index](fpcr, ...operands);

export function bitsOf(value: Expression): Expression<'i64'> {
  if (!isFloat(value.type)) return unsigned64(value as Integer);
  const type = integerType(sizeOf(value));
  return unsigned64(apply(type, `${type}.reinterpret_${value.type}`, value));
}

export function fromBits(type: Type, bits: Expression<'i64'>): Expression {
  const integer = type === 'i64' || type === 'f64' ? bits : lowWord(bits);
  return isFloat(type) ? apply(type, `${type}.reinterpret_${integer.type}`, integer) : integer;
}

/** Without `fast`, it always calls `exact`. */
export function compute(
  steps: Effect[],
  type: Type,
  operands: Expression[],
  exact: Exact,
  fast?: Expression | Fused,
): Expression {
  const [result, returned] = [
    temporary(type, `float${steps.length}`),
    temporary('i64', 'returned'),
  ];
  const bits = [0, 1, 2].map((i) => (operands[i] ? bitsOf(operands[i]) : constant('i64', 0)));
  const slow = [
    call('float', [EXACT.push(exact) - 1, FPCR, ...bits], returned),
    set(result, fromBits(type, returned)),
  ];
  if (!fast) steps.push(...slow);
  else {
    const {
      steps: first,
      value,
      doubtful,
    }: Fused = 'steps' in fast ? fast : { steps: [], value: fast };
    const isSpecial = or(doubtful ?? 0, FPCR);
    const isSlow = isFloat(type) ? choose(relation('eq', result, result), isSpecial, 1) : isSpecial;
    steps.push(...first, set(result, value), when(isSlow, ...slow));
  }
  return result;
}

const relation = (name: string, a: Expression, b: Expression): Expression<'i32'> =>
  apply('i32', `${a.type}.${name}`, a, b);

/** Its operands are floats of one size, and so is its result unless `type` says otherwise. */
function operation(
  exact: soft.SoftOperation,
  fast?: string | ((...operands: Expression[]) => Expression | Fused),
  type?: (size: number) => Type,
): FloatOperation {
  return (steps, ...operands) => {
    const size = sizeOf(operands[0]);
    const run: Exact = (fpcr, ...bits) => {
      const format = new Format(size, fpcr);
      return exact(format, ...operands.map((_, i) => format.unpack(bits[i])));
    };
    const value = typeof fast === 'string' ? operate(fast, ...operands) : fast?.(...operands);
    return compute(steps, type?.(size) ?? operands[0].type, operands, run, value);
  };
}

export const negated = (value: Expression): Expression => operate('neg', value);
export const absolute = (value: Expression): Expression => operate('abs', value);

const ROUNDERS: Partial<Record<Rounding, string>> = {
  nearest: 'nearest',
  up: 'ceil',
  down: 'floor',
  zero: 'trunc',
};

export function rounded(value: Expression, rounding: Rounding): Expression {
  const operator = ROUNDERS[rounding];
  if (operator) return operate(operator, value);
  const belowHalf = constant(
    value.type,
    0.5 - 1 / (value.type === 'f32' ? 0x200_0000 : 0x40_0000_0000_0000),
  );
  return operate('trunc', operate('add', value, operate('copysign', belowHalf, value)));
}

/** Without a rounding it follows FPCR. */
const roundToIntegral = (rounding?: Rounding): FloatOperation =>
  operation(soft.roundToIntegral(rounding), (a) => rounded(a, rounding ?? 'nearest'));

/** All ones if the relation holds. */
const comparison = (name: string, holds: (a: number, b: number) => boolean): FloatOperation =>
  operation(
    (_, a, b) => (holds(a.value, b.value) ? -1n : 0n),
    (a, b) => choose(relation(name, a, b), constant(integerType(sizeOf(a)), -1), 0),
    integerType,
  );

const [fsub, fmul] = [operation(soft.subtract, 'sub'), operation(soft.multiply, 'mul')];
const [fmla, fcmge, fcmgt] = [
  operation(soft.multiplyAdd, fusedMultiplyAdd),
  comparison('ge', (a, b) => a >= b),
  comparison('gt', (a, b) => a > b),
];
const [recps, rsqrts] = [operation(soft.newtonStep(2n, 0)), operation(soft.newtonStep(3n, -1))];

/** By mnemonic. `fmla` and `fmls` add to their third operand. */
export const FLOAT_OPERATIONS: Readonly<Record<string, FloatOperation>> = {
  fmov: (_, a) => a,
  fabs: (_, a) => absolute(a),
  fneg: (_, a) => negated(a),
  fsqrt: operation(soft.squareRoot, 'sqrt'),
  fadd: operation(soft.add, 'add'),
  fsub,
  fmul,
  fdiv: operation(soft.divide, 'div'),
  fnmul: (steps, a, b) => negated(fmul(steps, a, b)),
  fabd: (steps, a, b) => absolute(fsub(steps, a, b)),
  fmla,
  fmls: (steps, a, b, c) => fmla(steps, negated(a), b, c),
  fmax: operation(soft.extreme(Math.max, false), 'max'),
  fmin: operation(soft.extreme(Math.min, false), 'min'),
  fmaxnm: operation(soft.extreme(Math.max, true), 'max'),
  fminnm: operation(soft.extreme(Math.min, true), 'min'),
  frintn: roundToIntegral('nearest'),
  frintp: roundToIntegral('up'),
  frintm: roundToIntegral('down'),
  frintz: roundToIntegral('zero'),
  frinta: roundToIntegral('away'),
  frintx: roundToIntegral(),
  frinti: roundToIntegral(),
  fcmeq: comparison('eq', (a, b) => a === b),
  fcmge,
  fcmgt,
  fcmle: (steps, a, b) => fcmge(steps, b, a),
  fcmlt: (steps, a, b) => fcmgt(steps, b, a),
  facge: (steps, a, b) => fcmge(steps, absolute(a), absolute(b)),
  facgt: (steps, a, b) => fcmgt(steps, absolute(a), absolute(b)),
  fmulx: operation(soft.multiplyExtended, 'mul'),
  frecps: (steps, a, b) => recps(steps, negated(a), b),
  frsqrts: (steps, a, b) => rsqrts(steps, negated(a), b),
  frecpe: operation(soft.reciprocalEstimate),
  frsqrte: operation(soft.reciprocalRootEstimate),
  frecpx: operation(soft.reciprocalExponent),
};

const [LESS, EQUAL, GREATER, UNORDERED] = [0b1000, 0b0110, 0b0010, 0b0011];

/** The flags that `fcmp` sets. */
export const flagsOfComparison = operation(
  (_, { value: a }, { value: b }) =>
    BigInt(a < b ? LESS : a === b ? EQUAL : a > b ? GREATER : UNORDERED),
  (a, b) =>
    choose(
      relation('lt', a, b),
      LESS,
      choose(relation('eq', a, b), EQUAL, choose(relation('gt', a, b), GREATER, UNORDERED)),
    ),
  () => 'i32',
);
