/** Hints, barriers, cache maintenance, system registers and calls to exception handlers. */
import { add, and, call, raise, set, store } from '../../../../engine/index.ts';
import { encoding, hex, line } from '../encoding.ts';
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

/** By `op1`, `CRm` and `op2`, when `CRn` is 7. There are no caches, so only `dc zva` does anything. */
const CACHE_OPERATIONS: Readonly<Record<string, string>> = {
  '0 1 0': 'ic ialluis',
  '0 5 0': 'ic iallu',
  '3 5 1': 'ic ivau',
  '0 6 1': 'dc ivac',
  '0 6 2': 'dc isw',
  '0 10 2': 'dc csw',
  '0 14 2': 'dc cisw',
  '3 4 1': 'dc zva',
  '3 10 1': 'dc cvac',
  '3 11 1': 'dc cvau',
  '3 14 1': 'dc civac',
};
const ZEROED_BYTES = 64;
const [CACHE, TLB] = [7, 8];

function barrierOption(option: number): string {
  const [domain, kind] = [['osh', 'nsh', 'ish', ''][option >> 2], ['', 'ld', 'st', ''][option & 3]];
  return option & 3 ? domain + kind || 'sy' : `#0x0${option.toString(16)}`;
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

  encoding('1101010100001 op1:3 CRn:4 CRm:4 op2:3 Rt', ({ op1, CRn, CRm, op2 }, { Rt }) => {
    const name = CRn === CACHE ? CACHE_OPERATIONS[`${op1} ${CRm} ${op2}`] : undefined;
    const translates = CRn === CACHE && CRm === 8;
    if (!name && !translates && CRn !== TLB) return undefined;
    const block = and(x(Rt), -ZEROED_BYTES);
    const zeroes = range(ZEROED_BYTES / 16).map((i) => store(16, add(block, 16 * i), ZEROS));
    return {
      text(o) {
        if (name) return name.startsWith('ic iall') ? name : `${name}, ${X.name(o.Rt)}`;
        return line('sys', `#${op1}, C${CRn}, C${CRm}, #${op2}`, o.Rt !== 31 && X.name(o.Rt));
      },
      effects: translates ? REFUSE : name === 'dc zva' ? zeroes : [],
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
