/** Multiplication and division. */
import {
  add,
  apply,
  choose,
  constant,
  type Effect,
  eq,
  lowWord,
  mul,
  ne,
  or,
  rotr,
  set,
  shl,
  shr,
  shrU,
  signExtend,
  sub,
  temporary,
  zeroExtend,
} from '../../../../engine/index.ts';
import { type Fields, line } from '../../arm/encoding.ts';
import { test } from '../flags.ts';
import { PC, r, type Word } from '../registers.ts';
import { half, type Wide, wrapped } from './parts.ts';
import { names, row, sinceV7 } from './row.ts';

const product = temporary('i64', 'product');
const highWord = (value: Wide): Word => lowWord(shrU(value, 32));
const signedProduct = (a: Word, b: Word): Wide => mul(signExtend(a), signExtend(b));

/** In a long multiplication, `Rd` is the high word and `Ra` the low one. */
const pair = ({ Rd, Ra }: Fields): Wide => or(shl(zeroExtend(r(Rd)), 32), zeroExtend(r(Ra)));
const writePair = ({ Rd, Ra }: Fields, value: Wide): Effect[] => [
  set(product, value),
  set(r(Ra), lowWord(product)),
  set(r(Rd), highWord(product)),
];
/** An `Ra` of 15 means that nothing is added. */
const addend = (Ra: Word): Wide => signExtend(choose(eq(Ra, PC), 0, r(Ra)));

export const MULTIPLY = [
  row('000000 A S Rd Ra Rm 1001 Rn', ({ A, S }, { Rd, Ra, Rm, Rn }) => ({
    text: (o) =>
      line((A ? 'mla' : 'mul') + (S ? 's' : ''), names(o.Rd, o.Rn, o.Rm), A > 0 && names(o.Ra)),
    effects: [set(r(Rd), add(mul(r(Rn), r(Rm)), A ? r(Ra) : 0)), ...(S ? test(r(Rd)) : [])],
  })),

  row(
    '00000110 Rd Ra Rm 1001 Rn',
    sinceV7((_, { Rd, Ra, Rm, Rn }) => ({
      text: (o) => line('mls', names(o.Rd, o.Rn, o.Rm, o.Ra)),
      effects: [set(r(Rd), sub(r(Ra), mul(r(Rn), r(Rm))))],
    })),
  ),

  row('00000100 Rd Ra Rm 1001 Rn', (_, operands) => {
    const [d, a, m, n] = ['Rd', 'Ra', 'Rm', 'Rn'].map((name) => zeroExtend(r(operands[name])));
    return {
      text: (o) => line('umaal', names(o.Ra, o.Rd, o.Rn, o.Rm)),
      effects: writePair(operands, add(mul(n, m), add(d, a))),
    };
  }),

  row('00001 signed A S Rd Ra Rm 1001 Rn', ({ signed, A, S }, operands) => {
    const extend = signed ? signExtend : zeroExtend;
    const whole = mul(extend(r(operands.Rn)), extend(r(operands.Rm)));
    const name = `${signed ? 's' : 'u'}${A ? 'mlal' : 'mull'}${S ? 's' : ''}`;
    // This word has the sign of the product, and is zero only if that is.
    const summary = or(highWord(product), ne(lowWord(product), 0));
    return {
      text: (o) => line(name, names(o.Ra, o.Rd, o.Rn, o.Rm)),
      effects: [
        ...writePair(operands, A ? add(whole, pair(operands)) : whole),
        ...(S ? test(summary) : []),
      ],
    };
  }),

  row('00010 op:2 0 Rd Ra Rm 1 y x 0 Rn', ({ op, y, x }, operands) => {
    const { Rd, Ra, Rm, Rn } = operands;
    const isWord = op === 1;
    const whole = isWord
      ? shr(signedProduct(r(Rn), half(r(Rm), y)), 16)
      : signedProduct(half(r(Rn), x), half(r(Rm), y));
    const suffix = (isWord ? 'w' : 'bt'[x]) + 'bt'[y];
    if (op === 2) {
      return {
        text: (o) => line(`smlal${suffix}`, names(o.Ra, o.Rd, o.Rn, o.Rm)),
        effects: writePair(operands, add(whole, pair(operands))),
      };
    }
    const adds = isWord ? x === 0 : op === 0;
    return {
      text: (o) =>
        line((adds ? 'smla' : 'smul') + suffix, names(o.Rd, o.Rn, o.Rm), adds && names(o.Ra)),
      effects: adds ? wrapped(r(Rd), add(whole, signExtend(r(Ra)))) : [set(r(Rd), lowWord(whole))],
    };
  }),

  row('01110 long 00 Rd Ra Rm 0 minus X 1 Rn', ({ long, minus, X }, operands) => {
    const { Rd, Ra, Rm, Rn } = operands;
    const m = rotr(r(Rm), 16 * X);
    const [low, high] = [0, 1].map((i) => signedProduct(half(r(Rn), i), half(m, i)));
    const both = (minus ? sub : add)(low, high);
    const [sign, swap] = ['as'[minus], X ? 'x' : ''];
    return {
      text(o) {
        if (long) return line(`sml${sign}ld${swap}`, names(o.Ra, o.Rd, o.Rn, o.Rm));
        const name = `sm${o.Ra === PC ? 'u' : 'l'}${sign}d${swap}`;
        return line(name, names(o.Rd, o.Rn, o.Rm), o.Ra !== PC && names(o.Ra));
      },
      effects: long
        ? writePair(operands, add(both, pair(operands)))
        : wrapped(r(Rd), add(both, addend(Ra))),
    };
  }),

  row('01110101 Rd Ra Rm op:2 R 1 Rn', ({ op, R }, { Rd, Ra, Rm, Rn }) => {
    if (op === 1 || op === 2) return undefined;
    const whole = (op ? sub : add)(shl(addend(Ra), 32), signedProduct(r(Rn), r(Rm)));
    return {
      text(o) {
        const name = op ? 'smmls' : o.Ra === PC ? 'smmul' : 'smmla';
        return line(
          name + (R ? 'r' : ''),
          names(o.Rd, o.Rn, o.Rm),
          name !== 'smmul' && names(o.Ra),
        );
      },
      effects: [set(r(Rd), highWord(add(whole, constant('i64', R * 2 ** 31))))],
    };
  }),

  row(
    '011100 unsigned 1 Rd (1111) Rm 0001 Rn',
    sinceV7(({ unsigned }, { Rd, Rm, Rn }) => {
      // WebAssembly traps on a division by zero, and on the one signed quotient that overflows.
      const [n, m] = [r(Rn), r(Rm)];
      const quotient = unsigned
        ? apply('i32', 'i32.div_u', n, choose(m, m, 1))
        : lowWord(apply('i64', 'i64.div_s', signExtend(n), signExtend(choose(m, m, 1))));
      return {
        text: (o) => line(unsigned ? 'udiv' : 'sdiv', names(o.Rd, o.Rn, o.Rm)),
        effects: [set(r(Rd), choose(m, quotient, 0))],
      };
    }),
  ),
];
