/** Hints, barriers, cache maintenance, system registers and calls to exception handlers. */
import { add, and, call, raise, set, store } from '../../../../engine/index.ts';
import { encoding, hex, line, type Numbers } from '../../arm/encoding.ts';
import { barrierOption } from '../../arm/text.ts';
import { MONITOR, X, x } from '../registers.ts';
import { systemRegisterName } from '../system-registers.ts';
import { range, ZEROS } from './lanes.ts';

/** The core names the instruction in its message. */
export const REFUSE = [raise('unsupported')];

/** By `opc` and `LL`. */
export const EXCEPTION_CALLS: Readonly<Record<number, string>> = {
  1: 'svc',
  2: 'hvc',
  3: 'smc',
  4: 'brk',
  8: 'hlt',
};

/** A hint with no meaning on these cores does nothing, so that newer code runs on them. */
const HINTS: Readonly<Record<number, string>> = {
  ...['nop', 'yield', 'wfe', 'wfi', 'sev', 'sevl'],
  20: 'csdb',
  25: 'paciasp',
  29: 'autiasp',
  32: 'bti',
  34: 'bti c',
  36: 'bti j',
  38: 'bti jc',
};
const EVENT_HINTS = ['wfe', 'wfi', 'sev', 'sevl'];

/**
 * By `op1`, `CRn`, `CRm` and `op2`, as hex digits. With no caches and no TLB, only `dc zva` has
 * anything to do.
 */
const MAINTENANCE: Readonly<Record<string, string>> = {
  '0710': 'ic ialluis',
  '0750': 'ic iallu',
  '3751': 'ic ivau',
  '0761': 'dc ivac',
  '0762': 'dc isw',
  '07a2': 'dc csw',
  '07e2': 'dc cisw',
  '3741': 'dc zva',
  '37a1': 'dc cvac',
  '37b1': 'dc cvau',
  '37e1': 'dc civac',
};
/** These by `op1`, and then by `op2`. A dash stands for none. */
const TRANSLATIONS: Readonly<Record<number, string>> = {
  0: 's1e1r s1e1w s1e0r s1e0w',
  4: 's1e2r s1e2w - - s12e1r s12e1w s12e0r s12e0w',
  6: 's1e3r s1e3w',
};
const INVALIDATIONS: Readonly<Record<number, string>> = {
  0: 'vmalle1 vae1 aside1 vaae1 - vale1 - vaale1',
  4: 'alle2 vae2 - - alle1 vale2 vmalls12e1',
  6: 'alle3 vae3 - - - vale3',
};
const ZEROED_BYTES = 64;

function operationName({ op1, CRn, CRm, op2 }: Numbers): string | undefined {
  const from = (
    table: Readonly<Record<number, string>>,
    prefix: string,
    suffix = '',
  ): string | undefined => {
    const name = table[op1]?.split(' ')[op2] ?? '-';
    return name === '-' ? undefined : `${prefix} ${name}${suffix}`;
  };
  if (CRn === 7 && CRm === 8) return from(TRANSLATIONS, 'at');
  if (CRn !== 8)
    return MAINTENANCE[[op1, CRn, CRm, op2].map((digit) => digit.toString(16)).join('')];
  // Those that take an intermediate address have `CRm` 0 and 4, where the others have 3 and 7.
  const table = CRm & 3 ? INVALIDATIONS : { 4: '- ipas2e1 - - - ipas2le1' };
  return [0, 3, 4, 7].includes(CRm) ? from(table, 'tlbi', CRm & 4 ? '' : 'is') : undefined;
}

export const SYSTEM = [
  encoding('11010100 opc:3 #imm:16 000 LL:2', ({ opc, LL }, { imm }) => {
    const name = EXCEPTION_CALLS[4 * opc + LL];
    if (!name) return undefined;
    return {
      text: (o) => line(name, hex(o.imm)),
      effects: [raise('exception', 4 * opc + LL, imm)],
    };
  }),

  encoding('11010101000000110010 hint:7 11111', ({ hint }) => {
    const name = HINTS[hint] ?? line('hint', hex(hint));
    return { text: () => name, effects: EVENT_HINTS.includes(name) ? [call(name)] : [] };
  }),

  encoding('11010101000000110011 #option:4 op2:3 11111', ({ op2 }) => {
    const name = { 2: 'clrex', 4: 'dsb', 5: 'dmb', 6: 'isb' }[op2];
    if (!name) return undefined;
    return {
      text: ({ option }) =>
        line(name, op2 === 4 || op2 === 5 ? barrierOption(option) : option < 15 && hex(option)),
      effects: name === 'clrex' ? [set(MONITOR, 0)] : [],
    };
  }),

  encoding('1101010100000 op1:3 0100 #imm:4 op2:3 11111', ({ op1, op2 }, { imm }) => {
    const name = { 5: 'spsel', 30: 'daifset', 31: 'daifclr' }[8 * op1 + op2];
    if (!name) return undefined;
    return { text: (o) => line('msr', name, hex(o.imm)), effects: [call(name, [imm])] };
  }),

  encoding('1101010100001 op1:3 CRn:4 CRm:4 op2:3 Rt', (selectors, { Rt }) => {
    const name = operationName(selectors);
    if (!name) return undefined;
    const block = and(x(Rt), -ZEROED_BYTES);
    const zeroes = range(ZEROED_BYTES / 16).map((i) => store(16, add(block, 16 * i), ZEROS));
    return {
      text: (o) => (name.includes('all') ? name : `${name}, ${X.name(o.Rt)}`),
      effects: name.startsWith('at') ? REFUSE : name === 'dc zva' ? zeroes : [],
    };
  }),

  encoding('1101010100 L 1 #id:15 Rt', ({ L }, { id, Rt }) => ({
    text(o) {
      const [name, t] = [systemRegisterName(o.id), X.name(o.Rt)];
      return L ? line('mrs', t, name) : line('msr', name, t);
    },
    effects: [L ? call('mrs', [id], x(Rt)) : call('msr', [id, x(Rt)])],
  })),
];
