/** What the integer vector instructions do, by mnemonic. A `?` stands for `s` or `u`. */
import { choose, constant, ge, gt, lt, shl, shr, shrU, sub } from '../../../../engine/index.ts';
import { extendSign, operate } from '../registers.ts';
import { countSignBits } from './bits.ts';
import { type Lane, range, SHAPES, shuffle, simd, splat, type Vector, ZEROS } from './lanes.ts';
import { Shape } from './shape.ts';

/** `d` is the destination's old value. */
export type LaneOperation = (shape: Shape, a: Vector, b: Vector, d: Vector) => Vector;

export const [both, either, differing] = ['and', 'or', 'xor'].map(
  (name) =>
    (a: Vector, b: Vector): Vector =>
      simd(`v128.${name}`, a, b),
);
export const inverted = (a: Vector): Vector => simd('v128.not', a);
export const selected = (mask: Vector, yes: Vector, no: Vector): Vector =>
  simd('v128.bitselect', yes, no, mask);
export const filled = (size: number, value: number | bigint): Vector =>
  splat(size, constant('i64', value));

const native =
  (name: string): LaneOperation =>
  (t, a, b) =>
    t.apply(name, a, b);
const accumulating =
  (sign: string, operation: LaneOperation): LaneOperation =>
  (t, a, b, d) =>
    t.apply(sign, d, operation(t, a, b, d));

/** WebAssembly compares doublewords only as signed. */
const unsigned =
  (relation: string): LaneOperation =>
  (t, a, b) =>
    t.size < 3
      ? t.apply(`${relation}_u`, a, b)
      : t.apply(`${relation}_s`, ...[a, b].map((each) => differing(each, filled(3, 1n << 63n))));

const saturating =
  (name: string, exact: (a: bigint, b: bigint) => bigint): LaneOperation =>
  (t, a, b) =>
    t.size < 2
      ? t.apply(`${name}_sat_`, a, b)
      : t.mapExactly((x, y) => t.saturate(exact(x, y)), a, b);

/** The count is the signed low byte of the second operand, and a negative one shifts right. */
const exactShift =
  (rounds: boolean, saturates: boolean): LaneOperation =>
  (t, a, b) =>
    t.mapExactly(
      (value, by) => {
        const count = BigInt.asIntN(8, by);
        const shifted = (rounds && count < 0n ? value + (1n << ~count) : value) << count;
        return saturates ? t.saturate(shifted) : shifted;
      },
      a,
      b,
    );

function shiftLane(signed: boolean, value: Lane, by: Lane): Lane {
  const count = extendSign(by, 8);
  const right = (signed ? shr : shrU)(value, sub(0n, count));
  const beyond = signed ? shr(value, 63) : 0n;
  return choose(
    ge(count, 0),
    choose(lt(count, 64), shl(value, count), 0n),
    choose(gt(count, -64), right, beyond),
  );
}

const doubledHigh =
  (round: bigint): LaneOperation =>
  (t, a, b) =>
    t
      .withSign(true)
      .mapExactly(
        (x, y) =>
          t.withSign(true).saturate((x * y * 4n + (round << BigInt(t.bits))) >> BigInt(t.bits + 1)),
        a,
        b,
      );

const polynomialProduct: LaneOperation = (t, a, b) =>
  t.mapExactly(
    (x, y) => range(8).reduce((sum, i) => sum ^ (x * (y & (1n << BigInt(i)))), 0n),
    a,
    b,
  );

const halvedSum: LaneOperation = (t, a, b) =>
  t.apply('add', both(a, b), t.apply('shr_', differing(a, b), 1));
const distance: LaneOperation = (t, a, b) =>
  t.apply('sub', t.apply('max_', a, b), t.apply('min_', a, b));

/** WebAssembly multiplies bytes only into halves. */
const multiply: LaneOperation = (t, a, b) =>
  t.size > 0
    ? t.apply('mul', a, b)
    : new Shape(0, 1).alternate(
        0,
        simd('i16x8.extmul_low_i8x16_u', a, b),
        simd('i16x8.extmul_high_i8x16_u', a, b),
      );

/** Reverses the lanes within each group of so many bits. */
const reversed =
  (bits: number): LaneOperation =>
  (t, a) =>
    shuffle(
      t.size,
      range(t.count).map((i) => i ^ (bits / t.bits - 1)),
      a,
    );

const REVERSED_NIBBLES = constant('v128', 0x0f07_0b03_0d05_0901_0e06_0a02_0c04_0800n);
const reverseNibbles = (nibbles: Vector): Vector =>
  simd('i8x16.swizzle', REVERSED_NIBBLES, nibbles);

/** Adds lanes of one signedness to those of the other. */
const mixedSum: LaneOperation = (t, a, _, d) =>
  t.mapExactly(
    (x, y) => t.saturate((t.signed ? BigInt.asUintN : BigInt.asIntN)(t.bits, x) + y),
    a,
    d,
  );

const signedExactly =
  (exact: (a: bigint) => bigint): LaneOperation =>
  (t, a) =>
    t.withSign(true).mapExactly((x) => t.withSign(true).saturate(exact(x)), a);

/** Those whose operands and result have one shape. */
export const LANE_OPERATIONS: Readonly<Record<string, LaneOperation>> = {
  add: native('add'),
  sub: native('sub'),
  mul: multiply,
  mla: accumulating('add', multiply),
  mls: accumulating('sub', multiply),
  pmul: polynomialProduct,
  sqdmulh: doubledHigh(0n),
  sqrdmulh: doubledHigh(1n),
  '?hadd': halvedSum,
  '?rhadd': (t, a, b) => t.apply('sub', either(a, b), t.apply('shr_', differing(a, b), 1)),
  '?hsub': (t, a, b, d) => t.apply('sub', halvedSum(t, a, b, d), b),
  '?qadd': saturating('add', (a, b) => a + b),
  '?qsub': saturating('sub', (a, b) => a - b),
  '?max': native('max_'),
  '?min': native('min_'),
  '?abd': distance,
  '?aba': accumulating('add', distance),
  '?shl': (t, a, b) => t.map((x, y) => shiftLane(t.signed, x, y), a, b),
  '?rshl': exactShift(true, false),
  '?qshl': exactShift(false, true),
  '?qrshl': exactShift(true, true),
  cmeq: native('eq'),
  cmgt: native('gt_s'),
  cmge: native('ge_s'),
  cmlt: native('lt_s'),
  cmle: native('le_s'),
  cmhi: unsigned('gt'),
  cmhs: unsigned('ge'),
  cmtst: (t, a, b) => t.apply('ne', both(a, b), ZEROS),
  and: (_, a, b) => both(a, b),
  bic: (_, a, b) => simd('v128.andnot', a, b),
  orr: (_, a, b) => either(a, b),
  orn: (_, a, b) => either(a, inverted(b)),
  eor: (_, a, b) => differing(a, b),
  bsl: (_, a, b, d) => selected(d, a, b),
  bit: (_, a, b, d) => selected(b, a, d),
  bif: (_, a, b, d) => selected(b, d, a),
  mvn: (_, a) => inverted(a),
  abs: (t, a) => t.apply('abs', a),
  neg: (t, a) => t.apply('neg', a),
  sqabs: signedExactly((a) => (a < 0n ? -a : a)),
  sqneg: signedExactly((a) => -a),
  suqadd: mixedSum,
  usqadd: mixedSum,
  cnt: (t, a) => t.apply('popcnt', a),
  clz: (t, a) => t.map((x) => sub(operate('clz', x), 64 - t.bits), a),
  cls: (t, a) => t.map((x) => sub(countSignBits(x) as Lane, 64 - t.bits), a),
  rbit: (t, a) =>
    either(
      t.apply('shl', reverseNibbles(both(a, filled(0, 15))), 4),
      reverseNibbles(t.apply('shr_u', a, 4)),
    ),
  rev16: reversed(16),
  rev32: reversed(32),
  rev64: reversed(64),
};

const longProduct: LaneOperation = (t, a, b) =>
  t.wide.apply(`extmul_${t.Q ? 'high' : 'low'}_${SHAPES[t.size]}_`, a, b);
const doubledProduct: LaneOperation = (t, a, b, d) =>
  t.wide.mapExactly((x) => t.wide.saturate(2n * x), longProduct(t, a, b, d));
const longDistance: LaneOperation = (t, a, b, d) => t.withSign(false).widen(distance(t, a, b, d));
const onto =
  (name: string, operation: LaneOperation): LaneOperation =>
  (t, a, b, d) =>
    LANE_OPERATIONS[name](t.wide, d, operation(t, a, b, d), d);

/** Those with a wide result. They take the shape of their narrow operands. */
export const LONG_OPERATIONS: Readonly<Record<string, LaneOperation>> = {
  '?addl': (t, a, b) => t.wide.apply('add', t.widen(a), t.widen(b)),
  '?subl': (t, a, b) => t.wide.apply('sub', t.widen(a), t.widen(b)),
  '?addw': (t, a, b) => t.wide.apply('add', a, t.widen(b)),
  '?subw': (t, a, b) => t.wide.apply('sub', a, t.widen(b)),
  '?abdl': longDistance,
  '?abal': onto('add', longDistance),
  '?mull': longProduct,
  '?mlal': onto('add', longProduct),
  '?mlsl': onto('sub', longProduct),
  sqdmull: doubledProduct,
  sqdmlal: onto('?qadd', doubledProduct),
  sqdmlsl: onto('?qsub', doubledProduct),
  pmull: (t, a, b, d) => polynomialProduct(t.wide, t.widen(a), t.widen(b), d),
};

/** Brings each lane of a wide vector into the range of the narrow shape, and narrows it. */
export function narrowSaturating(narrow: Shape, wide: Shape, vector: Vector): Vector {
  const [least, most] = [narrow.least, narrow.most].map((limit) => filled(wide.size, limit));
  const above = LANE_OPERATIONS[wide.signed ? 'cmgt' : 'cmhi'](wide, vector, most, vector);
  const raised = wide.signed ? selected(wide.apply('lt_s', vector, least), least, vector) : vector;
  return narrow.narrow(selected(above, most, raised));
}
