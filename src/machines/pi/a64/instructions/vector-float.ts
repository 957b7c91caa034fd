/** Floating-point vector instructions and their scalar twins, a lane at a time. */
import { constant, type Effect, type Expression, type Operand } from '../../../../engine/index.ts';
import { encoding, type Fields, line, type Meaning } from '../../arm/encoding.ts';
import { convert, fromInteger, ROUNDING_LETTERS, toInteger } from '../float/conversions.ts';
import {
  bitsOf,
  FLOAT_OPERATIONS,
  FLOAT_TYPES,
  type FloatOperation,
  integerType,
} from '../float/operations.ts';
import { reciprocalOf, reciprocalRootOf } from '../float/soft-float.ts';
import { v } from '../registers.ts';
import { extract, insert, range, setScalar, type Vector, withLane, ZEROS } from './lanes.ts';
import { floatLane } from './scalar-float.ts';
import { entryOf, Shape, shapeIn } from './shape.ts';
import { elementOf } from './vector-integer.ts';

/** These tables are indexed by the opcode and then the upper bit of `size`. */
const SAME = [
  'fmaxnm fmaxnmp sd',
  'fminnm fminnmp sd',
  'fmla - sd',
  'fmls - sd',
  'fadd faddp sd',
  'fsub fabd sd/sd',
  'fmulx fmul sd/sd',
  undefined,
  'fcmeq fcmge sd/sd',
  '- fcmgt sd/sd',
  '- facge sd/sd',
  '- facgt sd/sd',
  'fmax fmaxp sd',
  'fmin fminp sd',
  'frecps fdiv sd/sd',
  'frsqrts - sd/sd',
];
const ONE_SOURCE: Readonly<Record<number, string>> = {
  25: 'fcmgt fcmge sd/sd',
  27: 'fcmeq fcmle sd/sd',
  29: 'fcmlt - sd/sd',
  31: 'fabs fneg sd',
  48: 'frintn frinta sd',
  49: 'frintp - sd',
  50: 'frintm frintx sd',
  51: 'frintz frinti sd',
  52: 'fcvtns fcvtnu sd/sd',
  53: 'fcvtps fcvtpu sd/sd',
  54: 'fcvtms fcvtmu sd/sd',
  55: 'fcvtzs fcvtzu sd/sd',
  56: 'fcvtas fcvtau sd/sd',
  57: 'urecpe ursqrte s',
  58: '?cvtf sd/sd',
  59: 'frecpe frsqrte sd/sd',
  63: 'frecpx fsqrt sd/sd',
};
const ACROSS: Readonly<Record<number, string>> = {
  24: 'fmaxnm',
  25: 'fminnm',
  26: 'fadd',
  30: 'fmax',
  31: 'fmin',
};
const BY_ELEMENT: Readonly<Record<number, string>> = {
  1: 'fmla - sd/sd',
  5: 'fmls - sd/sd',
  9: 'fmul fmulx sd/sd',
};

/** The scalars of these are encoded elsewhere, although the other mnemonic of their row has one here. */
const NO_SCALAR = ['fsub', 'fmul', 'fdiv', 'fsqrt'];

export const floatLanes = (t: Shape, vector: Vector): Expression[] =>
  range(t.count).map((i) => floatLane(vector, t.size, i));
export const integerLanes = (t: Shape, vector: Vector): Expression[] =>
  range(t.count).map((i) => extract(integerType(t.size), vector, i));

/** The steps of an operation on each lane, and the vector of its results. */
function mapLanes(
  size: number,
  operation: FloatOperation,
  sources: Expression[][],
): [Effect[], Vector] {
  const steps: Effect[] = [];
  const results = sources[0].map((_, i) => operation(steps, ...sources.map((lanes) => lanes[i])));
  const place = (vector: Vector, result: Expression, i: number): Vector =>
    size === 1 ? withLane(vector, size, i, bitsOf(result)) : insert(vector, i, result);
  return [steps, results.reduce(place, ZEROS)];
}

export function eachLane(
  t: Shape,
  d: Operand,
  operation: FloatOperation,
  ...sources: Expression[][]
): Effect[] {
  const [steps, result] = mapLanes(t.size, operation, sources);
  return [...steps, setScalar(d, result)];
}

function twoSources(name: string, t: Shape, { Rn, Rd }: Fields, second: Expression[]): Effect[] {
  const first = floatLanes(t, v(Rn));
  if (name.endsWith('p')) {
    const pairs = [0, 1].map((odd) => [...first, ...second].filter((_, i) => i % 2 === odd));
    return eachLane(t, Rd, FLOAT_OPERATIONS[name.slice(0, -1)], ...pairs);
  }
  const addends = name.startsWith('fml') ? [floatLanes(t, v(Rd))] : [];
  return eachLane(t, Rd, FLOAT_OPERATIONS[name], first, second, ...addends);
}

/** The estimates on unsigned fractions give all ones where the result would not fit. */
function unsignedEstimate(name: string, a: bigint): bigint {
  const [least, estimate] = name === 'urecpe' ? [256, reciprocalOf] : [128, reciprocalRootOf];
  const fraction = Number(a >> 23n);
  return fraction < least ? -1n : BigInt(estimate(fraction)) << 23n;
}

function oneSource(name: string, t: Shape, { Rn, Rd }: Fields): Effect[] {
  const [a, { size, signed }] = [v(Rn), t];
  if (name.endsWith('cvtf')) return eachLane(t, Rd, fromInteger(size, signed), integerLanes(t, a));
  if (name.startsWith('u'))
    return [
      t.write(
        Rd,
        t.withSign(false).mapExactly((x) => unsignedEstimate(name, x), a),
      ),
    ];
  const operation =
    FLOAT_OPERATIONS[name] ?? toInteger(integerType(size), signed, ROUNDING_LETTERS[name[4]]);
  const zeros = name.startsWith('fcm') ? [Array(t.count).fill(constant(FLOAT_TYPES[size], 0))] : [];
  return eachLane(t, Rd, operation, floatLanes(t, a), ...zeros);
}

/** `t` is the narrow shape. */
function resize(name: string, t: Shape, { Rn, Rd }: Fields): Meaning {
  const { wide, size } = t;
  if (name === 'fcvtl') {
    return {
      text: (o) => line(name + t.half, wide.name(o.Rd), t.name(o.Rn)),
      effects: eachLane(wide, Rd, convert(size, size + 1), floatLanes(t, v(Rn)).slice(-wide.count)),
    };
  }
  const narrow = convert(size + 1, size, name === 'fcvtxn' ? 'odd' : undefined);
  const [steps, result] = mapLanes(size, narrow, [floatLanes(wide, v(Rn))]);
  return {
    text: (o) => line(name + t.half, t.name(o.Rd), wide.name(o.Rn)),
    effects: [...steps, t.writeHalf(Rd, result)],
  };
}

export const VECTOR_FLOAT = [
  encoding(
    '0 Q U scalar 1110 o sz 1 Rm 11 opcode:3 1 Rn Rd',
    ({ Q, U, scalar, o, sz, opcode }, f) => {
      const entry = entryOf(SAME[2 * opcode + o], U);
      const t = entry && shapeIn(entry.sizes, 2 + sz, Q, scalar);
      if (!t || (scalar && NO_SCALAR.includes(entry.name))) return undefined;
      return {
        text: ({ Rd, Rn, Rm }) => line(entry.name, ...[Rd, Rn, Rm].map(t.name)),
        effects: twoSources(entry.name, t, f, floatLanes(t, v(f.Rm))),
      };
    },
  ),

  encoding('0 Q U scalar 11111 sz L M #low:4 opcode:4 H 0 Rn Rd', (selectors, f) => {
    const { Q, U, scalar, sz, L, opcode } = selectors;
    const entry = entryOf(BY_ELEMENT[opcode], U);
    const t = entry && shapeIn(entry.sizes, 2 + sz, Q, scalar);
    if (!t || (sz && L)) return undefined;
    const { vector, lane, name } = elementOf({ ...selectors, size: t.size }, f.low);
    return {
      text: (o) => line(entry.name, t.name(o.Rd), t.name(o.Rn), name(o)),
      effects: twoSources(entry.name, t, f, Array(t.count).fill(floatLane(vector, t.size, lane))),
    };
  }),

  encoding(
    '0 Q U scalar 1110 o sz 10000 opcode:5 10 Rn Rd',
    ({ Q, U, scalar, o, sz, opcode }, f) => {
      const entry = entryOf(ONE_SOURCE[2 * opcode + o], U);
      const t = entry && shapeIn(entry.sizes, 2 + sz, Q, scalar, !U);
      if (!t || (scalar ? NO_SCALAR.includes(entry.name) : entry.name === 'frecpx'))
        return undefined;
      const { name } = entry;
      return {
        text: ({ Rd, Rn }) => line(name, t.name(Rd), t.name(Rn), name.startsWith('fcm') && '#0.0'),
        effects: oneSource(name, t, f),
      };
    },
  ),

  encoding('0 Q U scalar 11100 sz 100001011 long 10 Rn Rd', ({ Q, U, scalar, sz, long }, f) => {
    const [name, sizes] = U ? ['fcvtxn', long ? '' : 's/s'] : [long ? 'fcvtl' : 'fcvtn', 'hs'];
    const t = shapeIn(sizes, 1 + sz, Q, scalar);
    return t && resize(name, t, f);
  }),

  encoding(
    '0 1 1 scalar 1110 o sz 11000 opcode:5 10 Rn Rd',
    ({ scalar, o, sz, opcode }, { Rn, Rd }) => {
      const stem = ACROSS[2 * opcode + o];
      if (!stem || (!scalar && (sz || stem === 'fadd'))) return undefined;
      const [t, steps] = [new Shape(2 + sz, scalar ? sz : 1), [] as Effect[]];
      const reduce = (lanes: Expression[]): Expression => {
        const half = lanes.length / 2;
        return half < 1
          ? lanes[0]
          : FLOAT_OPERATIONS[stem](steps, reduce(lanes.slice(0, half)), reduce(lanes.slice(half)));
      };
      const result = reduce(floatLanes(t, v(Rn)));
      return {
        text: (operands) =>
          line(stem + (scalar ? 'p' : 'v'), 'sd'[sz] + operands.Rd, t.name(operands.Rn)),
        effects: [...steps, setScalar(Rd, result)],
      };
    },
  ),
];
