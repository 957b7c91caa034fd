import {
  add,
  and,
  call,
  constant,
  type Effect,
  type Expression,
  eq,
  jump,
  ne,
  pc,
  resume,
  returnAddress,
  set,
  shl,
  signExtend,
  temporary,
  when,
} from '../../../../engine/index.ts';
import { encoding, line } from '../../arm/encoding.ts';
import { CONDITIONS, holds } from '../flags.ts';
import { LINK, WIDTHS, X, x } from '../registers.ts';

/** The address so many words from the instruction. */
export const relative = (words: Expression<'i32'>): Expression<'i64'> =>
  add(pc('i64'), signExtend(shl(words, 2)));

const link = (): Effect => set(x(LINK), returnAddress('i64'));
const target = temporary('i64', 'target');

export const BRANCHES = [
  encoding('L 00101 #simm:26', ({ L }, { simm }) => ({
    text: (o, nameOf) => line(L ? 'bl' : 'b', nameOf(o.pc + 4 * o.simm)),
    effects: [...(L ? [link()] : []), jump(relative(simm))],
  })),

  encoding('01010100 #simm:19 0 cond:4', ({ cond }, { simm }) => ({
    text: (o, nameOf) => line(`b.${CONDITIONS[cond]}`, nameOf(o.pc + 4 * o.simm)),
    effects: [when(holds(cond), jump(relative(simm)))],
  })),

  encoding('sf 011010 op #simm:19 Rt', ({ sf, op }, { simm, Rt }) => ({
    text: (o, nameOf) =>
      line(op ? 'cbnz' : 'cbz', WIDTHS[sf].name(o.Rt), nameOf(o.pc + 4 * o.simm)),
    effects: [when((op ? ne : eq)(WIDTHS[sf].read(Rt), 0), jump(relative(simm)))],
  })),

  encoding('b5 011011 op #b40:5 #simm:14 Rt', ({ b5, op }, { b40, simm, Rt }) => {
    const r = WIDTHS[b5];
    const bit = and(r.read(Rt), shl(constant(r.type, b5 ? 2 ** 32 : 1), r.from(b40)));
    return {
      text: (o, nameOf) =>
        line(op ? 'tbnz' : 'tbz', r.name(o.Rt), `#${32 * b5 + o.b40}`, nameOf(o.pc + 4 * o.simm)),
      effects: [when((op ? ne : eq)(bit, 0), jump(relative(simm)))],
    };
  }),

  encoding('110101100 op:2 11111000000 Rn 00000', ({ op }, { Rn }) => {
    const name = ['br', 'blr', 'ret'][op];
    if (!name) return undefined;
    return {
      text: (o) => line(name, (name !== 'ret' || o.Rn !== LINK) && X.name(o.Rn)),
      effects: name === 'blr' ? [set(target, x(Rn)), link(), jump(target)] : [jump(x(Rn))],
    };
  }),

  encoding('11010110100111110000001111100000', () => ({
    text: () => 'eret',
    effects: [call('eret', [], target), resume(target)],
  })),
];
