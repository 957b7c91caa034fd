/** Scalar floating point. Half precision can only be converted, as on all ARMv8.0 cores. */
import {
  choose,
  computed,
  constant,
  type Effect,
  type Expression,
  either,
  type Operand,
  set,
  sub,
} from '../../../../engine/index.ts';
import { encoding, hex, line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { CONDITIONS, holds, setFlags } from '../flags.ts';
import { convert, fromInteger, ROUNDING_LETTERS, toInteger } from '../float/conversions.ts';
import { Format } from '../float/format.ts';
import {
  FLOAT_OPERATIONS,
  FLOAT_TYPES,
  type FloatOperation,
  flagsOfComparison,
  fromBits,
  negated,
} from '../float/operations.ts';
import { type Integer, v, WIDTHS, x } from '../registers.ts';
import { extract, LETTERS, laneName, laneOf, setScalar, type Vector, withLane } from './lanes.ts';

/** The size that each value of an `ftype` field stands for. */
const SIZES = [2, 3, undefined, 1];

export const floatLane = (vector: Vector, size: number, index = 0): Expression =>
  size === 1
    ? fromBits('i32', laneOf(vector, size, index))
    : extract(FLOAT_TYPES[size], vector, index);

const read = (index: Operand, size: number): Expression => floatLane(v(index), size);
const names = (size: number, ...indexes: number[]): string[] =>
  indexes.map((i) => LETTERS[size] + i);

function assign(d: Operand, operation: FloatOperation, ...operands: Expression[]): Effect[] {
  const steps: Effect[] = [];
  const result = operation(steps, ...operands);
  return [...steps, setScalar(d, result)];
}

function compare(a: Expression, b: Expression): Effect[] {
  const steps: Effect[] = [];
  const flags = flagsOfComparison(steps, a, b) as Expression<'i32'>;
  return [...steps, ...setFlags(flags)];
}

/** The bits of the float that eight bits stand for: a sign, three of exponent and four of fraction. */
export function floatImmediate(imm: number, size: number): bigint {
  const exponent = (((imm >> 4) & 7) ^ 4) - 7;
  return new Format(size, 0).round({
    negative: imm > 127,
    significand: BigInt(16 + (imm & 15)),
    exponent,
  });
}

export function floatImmediateText(imm: number): string {
  const { value } = new Format(3, 0).unpack(floatImmediate(imm, 3));
  return `#${Number.isInteger(value) ? value.toFixed(1) : value}`;
}

/** Conversions between a general register and a float, with `fractionBits` if it is fixed-point. */
function conversion(
  { sf, double, rmode, opcode }: Numbers,
  [n, d]: Expression<'i32'>[],
  fractionBits?: Expression<'i32'>,
): Meaning | undefined {
  const [r, size, signed] = [WIDTHS[sf], 2 + double, (opcode & 1) === 0];
  const places = (o: Numbers): string | undefined => fractionBits && `#${64 - o.scale}`;
  if (opcode >> 1 === 1) {
    if (rmode) return undefined;
    return {
      text: (o) => line(`${'su'[opcode & 1]}cvtf`, ...names(size, o.Rd), r.name(o.Rn), places(o)),
      effects: assign(d, fromInteger(size, signed, fractionBits), r.read(n)),
    };
  }
  const letter = opcode < 2 ? 'npmz'[rmode] : opcode < 6 && rmode === 0 && 'a';
  if (!letter || (fractionBits && letter !== 'z')) return undefined;
  const steps: Effect[] = [];
  const result = toInteger(
    r.type,
    signed,
    ROUNDING_LETTERS[letter],
    fractionBits,
  )(steps, read(n, size));
  return {
    text: (o) =>
      line(`fcvt${letter}${'su'[opcode & 1]}`, r.name(o.Rd), ...names(size, o.Rn), places(o)),
    effects: [...steps, r.write(d, result as Integer)],
  };
}

const ONE_SOURCE =
  'fmov fabs fneg fsqrt - - - - frintn frintp frintm frintz frinta - frintx frinti'.split(' ');
const TWO_SOURCES = 'fmul fdiv fadd fsub fmax fmin fmaxnm fminnm fnmul'.split(' ');

export const SCALAR_FLOAT = [
  encoding('000111100 double 100 opcode:4 10000 Rn Rd', ({ double, opcode }, { Rn, Rd }) => {
    const [name, size] = [ONE_SOURCE[opcode], 2 + double];
    if (name === '-') return undefined;
    return {
      text: (o) => line(name, ...names(size, o.Rd, o.Rn)),
      effects: assign(Rd, FLOAT_OPERATIONS[name], read(Rn, size)),
    };
  }),

  encoding('00011110 ftype:2 10001 opc:2 10000 Rn Rd', ({ ftype, opc }, { Rn, Rd }) => {
    const [from, to] = [SIZES[ftype], SIZES[opc]];
    if (!from || !to || from === to) return undefined;
    return {
      text: (o) => line('fcvt', ...names(to, o.Rd), ...names(from, o.Rn)),
      effects: assign(Rd, convert(from, to), read(Rn, from)),
    };
  }),

  encoding('000111100 double 1 Rm opcode:4 10 Rn Rd', ({ double, opcode }, { Rm, Rn, Rd }) => {
    const [name, size] = [TWO_SOURCES[opcode], 2 + double];
    if (!name) return undefined;
    return {
      text: (o) => line(name, ...names(size, o.Rd, o.Rn, o.Rm)),
      effects: assign(Rd, FLOAT_OPERATIONS[name], read(Rn, size), read(Rm, size)),
    };
  }),

  encoding('000111110 double o1 Rm o0 Ra Rn Rd', ({ double, o1, o0 }, { Rm, Ra, Rn, Rd }) => {
    const [name, size] = [`f${o1 ? 'n' : ''}m${o0 ? 'sub' : 'add'}`, 2 + double];
    const [n, m, a] = [Rn, Rm, Ra].map((index) => read(index, size));
    return {
      text: (o) => line(name, ...names(size, o.Rd, o.Rn, o.Rm, o.Ra)),
      effects: assign(Rd, FLOAT_OPERATIONS[o0 === o1 ? 'fmla' : 'fmls'], n, m, o1 ? negated(a) : a),
    };
  }),

  encoding('000111100 double 1 Rm 001000 Rn E zero 000', ({ double, E, zero }, { Rm, Rn }) => {
    const size = 2 + double;
    return {
      text: (o) =>
        line(E ? 'fcmpe' : 'fcmp', ...names(size, o.Rn), zero ? '#0.0' : LETTERS[size] + o.Rm),
      effects: compare(read(Rn, size), zero ? constant(FLOAT_TYPES[size], 0) : read(Rm, size)),
    };
  }),

  encoding(
    '000111100 double 1 Rm cond:4 01 Rn E #nzcv:4',
    ({ double, cond, E }, { Rm, Rn, nzcv }) => {
      const size = 2 + double;
      return {
        text: (o) =>
          line(E ? 'fccmpe' : 'fccmp', ...names(size, o.Rn, o.Rm), hex(o.nzcv), CONDITIONS[cond]),
        effects: [either(holds(cond), compare(read(Rn, size), read(Rm, size)), setFlags(nzcv))],
      };
    },
  ),

  encoding('000111100 double 1 Rm cond:4 11 Rn Rd', ({ double, cond }, { Rm, Rn, Rd }) => ({
    text: (o) => line('fcsel', ...names(2 + double, o.Rd, o.Rn, o.Rm), CONDITIONS[cond]),
    effects: [setScalar(Rd, choose(holds(cond), read(Rn, 2 + double), read(Rm, 2 + double)))],
  })),

  encoding('000111100 double 1 #imm:8 10000000 Rd', ({ double }, { Rd }) => ({
    text: (o) => line('fmov', ...names(2 + double, o.Rd), floatImmediateText(o.imm)),
    effects: [
      setScalar(
        Rd,
        computed('i64', (word) => floatImmediate((word >> 13) & 255, 2 + double)),
      ),
    ],
  })),

  encoding(
    'sf 0011110 ftype:2 10 high 11 toFloat 000000 Rn Rd',
    ({ sf, ftype, high, toFloat }, { Rn, Rd }) => {
      if (ftype !== sf + high || high > sf) return undefined;
      const r = WIDTHS[sf];
      const name = (index: number): string =>
        high ? laneName(index, 3, 1) : LETTERS[2 + sf] + index;
      const write = high ? set(v(Rd), withLane(v(Rd), 3, 1, x(Rn))) : setScalar(Rd, r.read(Rn));
      return {
        text: (o) =>
          toFloat ? line('fmov', name(o.Rd), r.name(o.Rn)) : line('fmov', r.name(o.Rd), name(o.Rn)),
        effects: [toFloat ? write : r.write(Rd, extract(r.type, v(Rn), high))],
      };
    },
  ),

  encoding('sf 00111100 double 1 rmode:2 opcode:3 000000 Rn Rd', (selectors, { Rn, Rd }) =>
    conversion(selectors, [Rn, Rd]),
  ),

  encoding(
    'sf 00111100 double 0 rmode:2 opcode:3 #scale:6 Rn Rd',
    (selectors, { scale, Rn, Rd }) => {
      const meaning = conversion(selectors, [Rn, Rd], sub(64, scale));
      return (
        meaning && { ...meaning, accepts: (word) => selectors.sf === 1 || (word & 0x8000) !== 0 }
      );
    },
  ),
];
