/** The system control coprocessor (15), and those that are refused: VFP, NEON and debug. */
import {
  call,
  type Effect,
  either,
  eq,
  field,
  lowWord,
  or,
  raise,
  set,
  shl,
  shrU,
  temporary,
  zeroExtend,
} from '../../../../engine/index.ts';
import { line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { NEON, VFP } from '../../cpu.ts';
import { setFlags } from '../flags.ts';
import { NAMES, PC, r, type Word } from '../registers.ts';
import { names, row, sinceV7, unconditional } from './row.ts';

/** What `raise('unmodelled')` can name. */
export const UNMODELLED = [VFP, NEON, 'the debug registers'];
const [FLOAT, VECTOR, DEBUG] = UNMODELLED.map(
  (_, index): Meaning => ({
    text: () => '',
    effects: [raise('unmodelled', index)],
  }),
);

/** Start-up code turns VFP on even in programs that never use it, so its control registers exist. */
export const VFP_CONTROLS: Readonly<Record<number, string>> = {
  0: 'fpsid',
  1: 'fpscr',
  8: 'fpexc',
};

const value = temporary('i32', 'value');
const wide = temporary('i64', 'wide');
/** The core finds a register's numbers in the instruction itself. */
const word = field(0, 24);

/** A move to the pc sets the flags instead. */
const deliver = (Rt: Word): Effect => either(eq(Rt, PC), setFlags(value), [set(r(Rt), value)]);
const targetText = ({ L, Rt }: Numbers): string => (L && Rt === PC ? 'apsr_nzcv' : NAMES[Rt]);

export const COPROCESSORS = [
  row('1110 #op1:3 L #CRn:4 Rt 1111 #op2:3 1 #CRm:4', ({ L }, { Rt }) => ({
    text: (o) =>
      line(L ? 'mrc' : 'mcr', `p15, #${o.op1}`, targetText(o), `c${o.CRn}, c${o.CRm}, #${o.op2}`),
    effects: L ? [call('mrc', [word], value), deliver(Rt)] : [call('mcr', [word, r(Rt)])],
  })),

  row('1100010 L Rt2 Rt 1111 #op1:4 #CRm:4', ({ L }, { Rt, Rt2 }) => ({
    text: (o) => line(L ? 'mrrc' : 'mcrr', `p15, #${o.op1}`, names(o.Rt, o.Rt2), `c${o.CRm}`),
    effects: L
      ? [
          call('mrrc', [word], wide),
          set(r(Rt), lowWord(wide)),
          set(r(Rt2), lowWord(shrU(wide, 32))),
        ]
      : [call('mcrr', [word, or(shl(zeroExtend(r(Rt2)), 32), zeroExtend(r(Rt)))])],
  })),

  row('1110111 L id:4 Rt 1010 (000) 1 (0000)', ({ L, id }, { Rt }) => {
    const name = VFP_CONTROLS[id];
    if (!name) return undefined;
    return {
      text: (o) => (L ? line('vmrs', targetText(o), name) : line('vmsr', name, NAMES[o.Rt])),
      effects: L ? [call('vmrs', [id], value), deliver(Rt)] : [call('vmsr', [id, r(Rt)])],
    };
  }),

  row('11 op:2 #high:12 101 #low:9', ({ op }) => (op < 3 ? FLOAT : undefined)),
  row('1110 #high:12 1110 #op2:3 1 #low:4', () => DEBUG),
  unconditional(
    '1111001 #rest:25',
    sinceV7(() => VECTOR),
  ),
  unconditional(
    '11110100 #op:3 0 #rest:20',
    sinceV7(() => VECTOR),
  ),
];
