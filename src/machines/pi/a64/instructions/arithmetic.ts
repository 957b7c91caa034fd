/** Addition, subtraction, comparison, selection, multiplication and division. */
import {
  add,
  and,
  choose,
  constant,
  type Effect,
  type Expression,
  either,
  eq,
  mul,
  not,
  rotr,
  set,
  shl,
  shr,
  shrU,
  sub,
  temporary,
} from '../../../../engine/index.ts';
import { encoding, hex, line, type Numbers } from '../../arm/encoding.ts';
import { CARRY_SET, CONDITIONS, compare, flagsOfSum, holds, setFlags, test } from '../flags.ts';
import {
  extendSign,
  type Integer,
  operate,
  orSp,
  signed64,
  unsigned64,
  W,
  WIDTHS,
  type Width,
  X,
  x,
  ZERO,
} from '../registers.ts';

export const SHIFTS = [
  { name: 'lsl', apply: shl },
  { name: 'lsr', apply: shrU },
  { name: 'asr', apply: shr },
  { name: 'ror', apply: rotr },
];
export const shiftText = (shift: number, amount: number): string | false =>
  (shift > 0 || amount > 0) && `${SHIFTS[shift].name} #${amount}`;
/** A 32-bit operation has no shift of 32 or more. */
export const shiftFits = (word: number): boolean => word >>> 31 === 1 || (word & 0x8000) === 0;

export const EXTENDS = 'uxtb uxth uxtw uxtx sxtb sxth sxtw sxtx'.split(' ');

/** The low byte, half, word or whole of a value, by an `option` field. */
export function extended(value: Integer, option: number): Integer {
  const bits = 8 << (option & 3);
  if (option & 4) return extendSign(value, bits);
  return bits === 64 ? value : and(value, 2 ** bits - 1);
}

const negate = (value: Integer): Integer => sub(constant(value.type, 0), value);
const flagsOf = (op: number, left: Integer, right: Integer): Effect[] =>
  op ? compare(left, right) : flagsOfSum(left, right);

/** Adding an immediate other than zero sets the flags as subtracting its negative does. */
const flagsOfImmediate = (op: number, left: Integer, right: Integer): Effect[] =>
  op ? compare(left, right) : [either(eq(right, 0), test(left), compare(left, negate(right)))];

/** With flags and no destination, it is written as a comparison. */
function sumText({ sf, op, S, Rd }: Numbers, ...operands: (string | false)[]): string {
  if (S && Rd === ZERO) return line(op ? 'cmp' : 'cmn', ...operands);
  return line((op ? 'sub' : 'add') + (S ? 's' : ''), WIDTHS[sf].nameOrSp(Rd), ...operands);
}

/** The upper half of a 128-bit product, from four products of words. */
function multiplyHigh(
  a: Expression<'i64'>,
  b: Expression<'i64'>,
  signed: boolean,
): [Effect, Integer] {
  const low = (value: Expression<'i64'>): Expression<'i64'> => and(value, 0xffff_ffff);
  const high = (value: Expression<'i64'>): Expression<'i64'> => (signed ? shr : shrU)(value, 32);
  const middle = temporary('i64', 'middle');
  return [
    set(middle, add(mul(high(a), low(b)), shrU(mul(low(a), low(b)), 32))),
    add(add(mul(high(a), high(b)), high(middle)), high(add(mul(low(a), high(b)), low(middle)))),
  ];
}

/** Division by zero gives zero, and the one quotient that overflows wraps round. */
function divide(
  width: Width,
  d: Expression<'i32'>,
  a: Integer,
  b: Integer,
  signed: boolean,
): Effect {
  const quotient = width.write(d, operate(signed ? 'div_s' : 'div_u', a, b));
  const nonzero = signed ? either(eq(b, -1), [width.write(d, negate(a))], [quotient]) : quotient;
  return either(eq(b, 0), [set(x(d), 0)], [nonzero]);
}

export const ARITHMETIC = [
  encoding('sf op S 100010 sh #imm:12 Rn Rd', ({ sf, op, S, sh }, { imm, Rn, Rd }) => {
    const r = WIDTHS[sf];
    const [left, right] = [r.read(orSp(Rn)), r.from(shl(imm, 12 * sh))];
    return {
      text: (o) =>
        !(op || S || sh || o.imm) && (o.Rd === ZERO || o.Rn === ZERO)
          ? line('mov', r.nameOrSp(o.Rd), r.nameOrSp(o.Rn))
          : sumText(o, r.nameOrSp(o.Rn), hex(o.imm), sh === 1 && 'lsl #12'),
      effects: [
        ...(S ? flagsOfImmediate(op, left, right) : []),
        r.write(S ? Rd : orSp(Rd), (op ? sub : add)(left, right)),
      ],
    };
  }),

  encoding('sf op S 01011 shift:2 0 Rm #imm:6 Rn Rd', ({ sf, op, S, shift }, f) => {
    if (shift === 3) return undefined;
    const r = WIDTHS[sf];
    const [left, right] = [r.read(f.Rn), SHIFTS[shift].apply(r.read(f.Rm), r.from(f.imm))];
    return {
      accepts: shiftFits,
      text(o) {
        const [flags, last] = [S ? 's' : '', [r.name(o.Rm), shiftText(shift, o.imm)]];
        if (S && o.Rd === ZERO) return sumText(o, r.name(o.Rn), ...last);
        if (op && o.Rn === ZERO) return line(`neg${flags}`, r.name(o.Rd), ...last);
        return line((op ? 'sub' : 'add') + flags, r.name(o.Rd), r.name(o.Rn), ...last);
      },
      effects: [
        ...(S ? flagsOf(op, left, right) : []),
        r.write(f.Rd, (op ? sub : add)(left, right)),
      ],
    };
  }),

  encoding('sf op S 01011001 Rm option:3 #imm:3 Rn Rd', ({ sf, op, S, option }, f) => {
    const r = WIDTHS[sf];
    const [left, right] = [r.read(orSp(f.Rn)), shl(extended(r.read(f.Rm), option), r.from(f.imm))];
    return {
      accepts: (word) => ((word >> 10) & 7) <= 4,
      text(o) {
        const plain = option === 2 + sf && (o.Rn === ZERO || (o.Rd === ZERO && !S));
        const amount = o.imm ? ` #${o.imm}` : '';
        const index = ((option & 3) === 3 ? r : W).name(o.Rm);
        const extend = plain ? amount && `lsl${amount}` : EXTENDS[option] + amount;
        return sumText(o, r.nameOrSp(o.Rn), index, extend);
      },
      effects: [
        ...(S ? flagsOf(op, left, right) : []),
        r.write(S ? f.Rd : orSp(f.Rd), (op ? sub : add)(left, right)),
      ],
    };
  }),

  encoding('sf op S 11010000 Rm 000000 Rn Rd', ({ sf, op, S }, { Rm, Rn, Rd }) => {
    const [r, carry, flags] = [WIDTHS[sf], temporary('i32', 'carry'), S ? 's' : ''];
    const [left, right] = [r.read(Rn), op ? not(r.read(Rm)) : r.read(Rm)];
    return {
      text: (o) =>
        op && o.Rn === ZERO
          ? line(`ngc${flags}`, r.name(o.Rd), r.name(o.Rm))
          : line((op ? 'sbc' : 'adc') + flags, ...[o.Rd, o.Rn, o.Rm].map(r.name)),
      effects: [
        set(carry, holds(CARRY_SET)),
        ...(S ? flagsOfSum(left, right, carry) : []),
        r.write(Rd, add(add(left, right), r.from(carry))),
      ],
    };
  }),

  encoding('sf op 111010010 Rm cond:4 imm 0 Rn 0 #nzcv:4', ({ sf, op, cond, imm }, f) => {
    const [r, name] = [WIDTHS[sf], op ? 'ccmp' : 'ccmn'];
    const flags = imm
      ? flagsOfImmediate(op, r.read(f.Rn), r.from(f.Rm))
      : flagsOf(op, r.read(f.Rn), r.read(f.Rm));
    return {
      text: (o) =>
        line(name, r.name(o.Rn), imm ? hex(o.Rm) : r.name(o.Rm), hex(o.nzcv), CONDITIONS[cond]),
      effects: [either(holds(cond), flags, setFlags(f.nzcv))],
    };
  }),

  encoding('sf op 011010100 Rm cond:4 0 o2 Rn Rd', ({ sf, op, cond, o2 }, { Rm, Rn, Rd }) => {
    const [r, kind] = [WIDTHS[sf], 2 * op + o2];
    const other = [r.read(Rm), add(r.read(Rm), 1), not(r.read(Rm)), negate(r.read(Rm))][kind];
    return {
      text(o) {
        const [d, n, m] = [o.Rd, o.Rn, o.Rm].map(r.name);
        const suffix = ['el', 'inc', 'inv', 'neg'][kind];
        if (kind === 0 || n !== m || cond >= 14)
          return line(`cs${suffix}`, d, n, m, CONDITIONS[cond]);
        return o.Rn === ZERO && kind < 3
          ? line(op ? 'csetm' : 'cset', d, CONDITIONS[cond ^ 1])
          : line(`c${suffix}`, d, n, CONDITIONS[cond ^ 1]);
      },
      effects: [r.write(Rd, choose(holds(cond), r.read(Rn), other))],
    };
  }),

  encoding('sf 0011011 U 0 long Rm o0 Ra Rn Rd', ({ sf, U, long, o0 }, { Rm, Ra, Rn, Rd }) => {
    if (long ? !sf : U) return undefined;
    const [r, factors] = [WIDTHS[sf], long ? W : WIDTHS[sf]];
    const factor = (index: Expression<'i32'>): Integer =>
      long ? (U ? unsigned64 : signed64)(W.read(index)) : r.read(index);
    return {
      text(o) {
        const stem = (o.Ra === ZERO ? ['mul', 'mneg'] : ['madd', 'msub'])[o0];
        const name = long ? `${'su'[U]}${stem}l` : stem;
        const addend = o.Ra !== ZERO && r.name(o.Ra);
        return line(name, r.name(o.Rd), factors.name(o.Rn), factors.name(o.Rm), addend);
      },
      effects: [r.write(Rd, (o0 ? sub : add)(r.read(Ra), mul(factor(Rn), factor(Rm))))],
    };
  }),

  encoding('10011011 U 10 Rm 0 Ra Rn Rd', ({ U }, { Rm, Rn, Rd }) => {
    const [prepare, product] = multiplyHigh(x(Rn), x(Rm), !U);
    return {
      text: (o) => line(`${'su'[U]}mulh`, ...[o.Rd, o.Rn, o.Rm].map(X.name)),
      effects: [prepare, X.write(Rd, product)],
    };
  }),

  encoding('sf 0011010110 Rm 00001 signed Rn Rd', ({ sf, signed }, { Rm, Rn, Rd }) => {
    const r = WIDTHS[sf];
    return {
      text: (o) => line(`${'us'[signed]}div`, ...[o.Rd, o.Rn, o.Rm].map(r.name)),
      effects: [divide(r, Rd, r.read(Rn), r.read(Rm), signed === 1)],
    };
  }),
];
