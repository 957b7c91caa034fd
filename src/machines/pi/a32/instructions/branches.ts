import { add, jump, pc, raise, returnAddress, set, shl } from '../../../../engine/index.ts';
import { line } from '../../arm/encoding.ts';
import { exchange, LINK, r, read, TARGET } from '../registers.ts';
import { names, row, unconditional } from './row.ts';

const link = set(r(LINK), returnAddress('i32'));

export const BRANCHES = [
  row('101 L #simm:24', ({ L }, { simm }) => ({
    text: (o, nameOf) => line(L ? 'bl' : 'b', nameOf(o.pc + 8 + 4 * o.simm)),
    effects: [...(L ? [link] : []), jump(add(add(pc('i32'), shl(simm, 2)), 8))],
  })),

  // These cores run no Java bytecode, so `bxj` is `bx`.
  row('00010010 (111111111111) 00 op:2 Rm', ({ op }, { Rm }) => {
    const name = ['', 'bx', 'bxj', 'blx'][op];
    if (!name) return undefined;
    const [refuseThumb, go] = exchange();
    return {
      text: (o) => line(name, names(o.Rm)),
      effects: [set(TARGET, read(Rm)), refuseThumb, ...(name === 'blx' ? [link] : []), go],
    };
  }),

  unconditional('1111101 #half:1 #simm:24', () => ({
    text: (o, nameOf) => line('blx', nameOf(o.pc + 8 + 4 * o.simm + 2 * o.half)),
    effects: [raise('thumb')],
  })),
];
