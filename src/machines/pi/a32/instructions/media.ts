/** Saturating arithmetic, and arithmetic on each byte or half of a word. */
import {
  add,
  and,
  choose,
  constant,
  eq,
  ge,
  lt,
  mul,
  not,
  or,
  set,
  shl,
  shr,
  shrU,
  signExtend,
  sub,
  temporary,
  zeroExtend,
} from '../../../../engine/index.ts';
import { line, type Numbers } from '../../arm/encoding.ts';
import { GE_SHIFT, PC, PSR, r, STATUS, type Word } from '../registers.ts';
import { clamp, half, pack, part, saturated, type Wide } from './parts.ts';
import { names, row } from './row.ts';
import { byImmediate, shiftText } from './shifter.ts';

const lanes = [0, 1, 2, 3].map((index) => temporary('i32', `lane${index}`));

/** By `op`: the name, and whether each lane is added or subtracted. An `x` swaps the halves of `Rm`. */
const PARALLEL: Readonly<Record<number, readonly [string, string]>> = {
  0: ['add16', '++'],
  1: ['asx', '-+'],
  2: ['sax', '+-'],
  3: ['sub16', '--'],
  4: ['add8', '++++'],
  7: ['sub8', '----'],
};
/** By `kind`. A result wraps and sets the GE flags, or saturates, or is halved. */
const PREFIXES = [
  ['', 's', 'q', 'sh'],
  ['', 'u', 'uq', 'uh'],
];
const [WRAPS, SATURATES] = [1, 2];

/** The range of `ssat` and `usat`, whose field is one less than the width if it is signed. */
function limits(unsigned: number, width: Word): [least: Wide, most: Wide] {
  const most = sub(shl(constant('i64', 1), zeroExtend(width)), 1);
  return [unsigned ? constant('i64', 0) : not(most), most];
}

function saturationText({ unsigned, width, Rd, Rn }: Numbers, suffix: string, shift = ''): string {
  const name = `${unsigned ? 'u' : 's'}sat${suffix}`;
  return line(name, names(Rd), `#${unsigned ? width : width + 1}`, names(Rn), shift);
}

export const MEDIA = [
  row('01100 unsigned kind:2 Rn Rd (1111) op:3 1 Rm', ({ unsigned, kind, op }, { Rn, Rd, Rm }) => {
    if (!kind || !PARALLEL[op]) return undefined;
    const [name, signs] = PARALLEL[op];
    const [bits, swap] = [32 / signs.length, Number(name.includes('x'))];
    const used = lanes.slice(0, signs.length);
    const operand = (index: Word, i: number): Word => part(r(index), bits, i, !unsigned);
    const least = unsigned ? 0 : -(2 ** (bits - 1));
    const narrow = (lane: Word): Word =>
      kind === SATURATES
        ? clamp(lane, least, least + 2 ** bits - 1)
        : shr(lane, kind === WRAPS ? 0 : 1);
    const flags = used.map((lane, i) =>
      choose(ge(lane, unsigned && signs[i] === '+' ? 2 ** bits : 0), -1, 0),
    );
    const status = or(and(STATUS, ~PSR.greaterOrEqual), shl(pack(bits / 8, flags), GE_SHIFT));
    return {
      text: (o) => line(PREFIXES[unsigned][kind] + name, names(o.Rd, o.Rn, o.Rm)),
      effects: [
        ...used.map((lane, i) =>
          set(lane, (signs[i] === '+' ? add : sub)(operand(Rn, i), operand(Rm, i ^ swap))),
        ),
        ...(kind === WRAPS ? [set(STATUS, status)] : []),
        set(r(Rd), pack(bits, used.map(narrow))),
      ],
    };
  }),

  row('01101000 Rn Rd (1111) 1011 Rm', (_, { Rn, Rd, Rm }) => {
    const flags = lanes.map((_, i) => mul(part(STATUS, 1, GE_SHIFT + i, false), 0xff));
    const [mask] = lanes;
    return {
      text: (o) => line('sel', names(o.Rd, o.Rn, o.Rm)),
      effects: [set(mask, pack(8, flags)), set(r(Rd), or(and(r(Rn), mask), and(r(Rm), not(mask))))],
    };
  }),

  row('01111000 Rd Ra Rm 0001 Rn', (_, { Rd, Ra, Rm, Rn }) => {
    const byte = (index: Word, i: number): Word => and(shrU(r(index), 8 * i), 0xff);
    const total = lanes.reduce<Word>(
      (sum, lane) => add(sum, choose(lt(lane, 0), sub(0, lane), lane)),
      choose(eq(Ra, PC), 0, r(Ra)),
    );
    return {
      text: (o) =>
        line(o.Ra === PC ? 'usad8' : 'usada8', names(o.Rd, o.Rn, o.Rm), o.Ra !== PC && names(o.Ra)),
      effects: [
        ...lanes.map((lane, i) => set(lane, sub(byte(Rn, i), byte(Rm, i)))),
        set(r(Rd), total),
      ],
    };
  }),

  row('00010 doubles minus 0 Rn Rd (0000) 0101 Rm', ({ doubles, minus }, { Rn, Rd, Rm }) => {
    const [n] = lanes;
    return {
      text: (o) => line(`q${doubles ? 'd' : ''}${minus ? 'sub' : 'add'}`, names(o.Rd, o.Rm, o.Rn)),
      effects: [
        ...(doubles ? saturated(n, shl(signExtend(r(Rn)), 1)) : [set(n, r(Rn))]),
        ...saturated(r(Rd), (minus ? sub : add)(signExtend(r(Rm)), signExtend(n))),
      ],
    };
  }),

  row('01101 unsigned 1 #width:5 Rd #amount:5 right 01 Rn', ({ unsigned, right }, operands) => {
    const { value } = byImmediate(2 * right, r(operands.Rn), operands.amount);
    return {
      text: (o) => saturationText(o, '', shiftText(2 * right, o.amount)),
      effects: saturated(r(operands.Rd), signExtend(value), ...limits(unsigned, operands.width)),
    };
  }),

  row('01101 unsigned 10 #width:4 Rd (1111) 0011 Rn', ({ unsigned }, { width, Rd, Rn }) => {
    const halves = lanes.slice(0, 2);
    return {
      text: (o) => saturationText(o, '16'),
      effects: [
        ...halves.flatMap((lane, i) =>
          saturated(lane, signExtend(half(r(Rn), i)), ...limits(unsigned, width)),
        ),
        set(r(Rd), pack(16, halves)),
      ],
    };
  }),
];
