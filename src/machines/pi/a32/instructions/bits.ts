/** Bit fields, extensions and reversals. */
import {
  add,
  and,
  apply,
  choose,
  eq,
  not,
  or,
  rotr,
  set,
  shl,
  shr,
  shrU,
  sub,
  temporary,
} from '../../../../engine/index.ts';
import { reverse } from '../../arm/bits.ts';
import { line } from '../../arm/encoding.ts';
import { PC, r, type Word } from '../registers.ts';
import { half, pack, part } from './parts.ts';
import { names, row, sinceV7 } from './row.ts';
import { byImmediate, shiftText } from './shifter.ts';

const value = temporary('i32', 'value');

/** An `Rn` of 15 stands for zero. */
const orZero = (Rn: Word): Word => choose(eq(Rn, PC), 0, r(Rn));
const lowestBit = (word: number): number => (word >> 7) & 31;
const upperField = (word: number): number => (word >> 16) & 31;

/** By `high` and `low`: the name, the size of the pieces, and the size within which they are reversed. */
const REVERSALS = [
  ['rev', 8, 32],
  ['rev16', 8, 16],
  ['rbit', 1, 32],
  ['revsh', 8, 16],
] as const;

export const BITS = [
  row('01101 unsigned size:2 Rn Rd #rotation:2 (00) 0111 Rm', ({ unsigned, size }, operands) => {
    const suffix = ['b16', '', 'b', 'h'][size];
    if (!suffix) return undefined;
    const { Rn, Rd, Rm, rotation } = operands;
    const extended = (index: number): Word => part(value, size === 3 ? 16 : 8, index, !unsigned);
    const halves = [0, 1].map((i) => add(shrU(orZero(Rn), 16 * i), extended(2 * i)));
    return {
      text: (o) =>
        line(
          `${unsigned ? 'u' : 's'}xt${o.Rn === PC ? '' : 'a'}${suffix}`,
          o.Rn === PC ? names(o.Rd, o.Rm) : names(o.Rd, o.Rn, o.Rm),
          o.rotation > 0 && `ror #${8 * o.rotation}`,
        ),
      effects: [
        set(value, rotr(r(Rm), shl(rotation, 3))),
        set(r(Rd), size === 0 ? pack(16, halves) : add(orZero(Rn), extended(0))),
      ],
    };
  }),

  row('01101000 Rn Rd #amount:5 top 01 Rm', ({ top }, { Rn, Rd, amount, Rm }) => {
    const kept = top ? ~0xffff : 0xffff;
    const shifted = byImmediate(2 * top, r(Rm), amount).value;
    return {
      text: (o) =>
        line(top ? 'pkhtb' : 'pkhbt', names(o.Rd, o.Rn, o.Rm), shiftText(2 * top, o.amount)),
      effects: [set(r(Rd), or(and(r(Rn), kept), and(shifted, ~kept)))],
    };
  }),

  row('01101 high 11 (1111) Rd (1111) low 011 Rm', ({ high, low, version }, { Rd, Rm }) => {
    const [name, from, to] = REVERSALS[2 * high + low];
    if (name === 'rbit' && version < 7) return undefined;
    return {
      text: (o) => line(name, names(o.Rd, o.Rm)),
      effects: [
        set(value, r(Rm)),
        ...reverse(value, from, to),
        set(r(Rd), name === 'revsh' ? half(value, 0) : value),
      ],
    };
  }),

  row('00010110 (1111) Rd (1111) 0001 Rm', (_, { Rd, Rm }) => ({
    text: (o) => line('clz', names(o.Rd, o.Rm)),
    effects: [set(r(Rd), apply('i32', 'i32.clz', r(Rm)))],
  })),

  row(
    '01111 unsigned 1 #last:5 Rd #lowest:5 101 Rn',
    sinceV7(({ unsigned }, { last, Rd, lowest, Rn }) => {
      const unused = sub(31, last);
      return {
        accepts: (word) => lowestBit(word) + upperField(word) < 32,
        text: (o) =>
          line(unsigned ? 'ubfx' : 'sbfx', names(o.Rd, o.Rn), `#${o.lowest}`, `#${o.last + 1}`),
        effects: [set(r(Rd), (unsigned ? shrU : shr)(shl(r(Rn), sub(unused, lowest)), unused))],
      };
    }),
  ),

  row(
    '0111110 #highest:5 Rd #lowest:5 001 Rn',
    sinceV7((_, { highest, Rd, lowest, Rn }) => {
      const mask = and(shl(-1, lowest), shrU(-1, sub(31, highest)));
      return {
        accepts: (word) => lowestBit(word) <= upperField(word),
        text(o) {
          const place = `#${o.lowest}, #${o.highest - o.lowest + 1}`;
          return o.Rn === PC
            ? line('bfc', names(o.Rd), place)
            : line('bfi', names(o.Rd, o.Rn), place);
        },
        effects: [set(r(Rd), or(and(r(Rd), not(mask)), and(shl(orZero(Rn), lowest), mask)))],
      };
    }),
  ),
];
