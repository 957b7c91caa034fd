/** The status registers, hints, barriers and calls to exception handlers. */
import {
  and,
  call,
  choose,
  type Effect,
  joinFields,
  not,
  or,
  raise,
  resume,
  set,
  temporary,
  when,
} from '../../../../engine/index.ts';
import { line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { barrierOption } from '../../arm/text.ts';
import { ALWAYS, cpsr, setFlags } from '../flags.ts';
import { BANKED_NAMES } from '../modes.ts';
import { MONITOR, NAMES, PSR, r, STATUS, TARGET, type Word } from '../registers.ts';
import { immediate, row, sinceV7, unconditional } from './row.ts';
import { rotated, rotatedNumber } from './shifter.ts';

export const EXCEPTION_CALLS = ['svc', 'hvc', 'smc', 'bkpt'];
const exception = (name: string, number: Word): Effect[] => [
  raise('exception', EXCEPTION_CALLS.indexOf(name), number),
];

/** A hint with no meaning on these cores does nothing, so that newer code runs on them. */
const HINTS = ['nop', 'yield', 'wfe', 'wfi', 'sev'];
/** The bytes of a status register that `msr` can name, from the lowest. */
const [CONTROL, EXTENSION, STATUS_BYTE, FLAGS] = [1, 2, 4, 8];

const value = temporary('i32', 'value');

function statusText({ saved, bytes }: Numbers): string {
  const application = !saved && { 4: 'g', 8: 'nzcvq', 12: 'nzcvqg' }[bytes];
  const letters = [...'fsxc'].filter((_, i) => bytes & (FLAGS >> i)).join('');
  return application ? `apsr_${application}` : `${saved ? 's' : 'c'}psr${letters && `_${letters}`}`;
}

/** The flags are set in line. Only the core can change the masks and the mode. */
function writeStatus(saved: number, bytes: Word, source: Word): Effect[] {
  if (saved) return [call('writeSpsr', [source, bytes])];
  const kept = or(
    choose(and(bytes, FLAGS), PSR.saturated, 0),
    choose(and(bytes, STATUS_BYTE), PSR.greaterOrEqual, 0),
  );
  return [
    set(value, source),
    when(and(bytes, CONTROL | EXTENSION), call('writeControl', [value, bytes])),
    when(and(bytes, FLAGS), ...setFlags(value)),
    set(STATUS, or(and(STATUS, not(kept)), and(value, kept))),
  ];
}

function banked(
  { saved, low, high }: Numbers,
  use: (slot: number, name: string) => Meaning,
): Meaning | undefined {
  const slot = 32 * saved + 16 * high + low;
  return BANKED_NAMES[slot] ? use(slot, BANKED_NAMES[slot]) : undefined;
}

export const SYSTEM = [
  row('00010 saved 00 (1111) Rd (00) 0 (0) 0000 (0000)', ({ saved }, { Rd }) => ({
    text: (o) => line('mrs', NAMES[o.Rd], saved ? 'spsr' : 'cpsr'),
    effects: [saved ? call('readSpsr', [], r(Rd)) : set(r(Rd), cpsr)],
  })),

  row('00010 saved 10 #bytes:4 (1111) (00) 0 (0) 0000 Rn', ({ saved }, { bytes, Rn }) => ({
    text: (o) => line('msr', statusText(o), NAMES[o.Rn]),
    effects: writeStatus(saved, bytes, r(Rn)),
  })),

  row('001100100000 (1111) (0000) 00000 hint:3', ({ hint }) => ({
    text: () => HINTS[hint] ?? `hint #${hint}`,
    effects: /^(wf|sev)/.test(HINTS[hint]) ? [call(HINTS[hint])] : [],
  })),

  row('00110 saved 10 #bytes:4 (1111) #rotation:4 #byte:8', ({ saved }, operands) => ({
    text: (o) =>
      o.bytes || saved
        ? line('msr', statusText(o), immediate(rotatedNumber(o.byte, o.rotation)))
        : `hint #${o.byte}`,
    effects: writeStatus(saved, operands.bytes, rotated(operands.byte, operands.rotation).value),
  })),

  row(
    '00010 saved 00 low:4 Rd (00) 1 high 0000 (0000)',
    sinceV7((selectors, { Rd }) =>
      banked(selectors, (slot, name) => ({
        text: (o) => line('mrs', NAMES[o.Rd], name),
        effects: [call('readBanked', [slot], r(Rd))],
      })),
    ),
  ),

  row(
    '00010 saved 10 low:4 (1111) (00) 1 high 0000 Rn',
    sinceV7((selectors, { Rn }) =>
      banked(selectors, (slot, name) => ({
        text: (o) => line('msr', name, NAMES[o.Rn]),
        effects: [call('writeBanked', [slot, r(Rn)])],
      })),
    ),
  ),

  unconditional(
    '111100010000 op:2 M 0 (0000000) #masks:3 0 #mode:5',
    ({ op, M }, { masks, mode }) => {
      if (op === 1 || op + M === 0) return undefined;
      const letters = (bits: number): string =>
        [...'aif'].filter((_, i) => bits & (4 >> i)).join('');
      return {
        text: (o) =>
          line(
            `cps${['', '', 'ie', 'id'][op]}`,
            op > 0 && (letters(o.masks) || 'none'),
            M > 0 && `#${o.mode}`,
          ),
        effects: [call('changeState', [op === 3 ? masks : 0, op === 2 ? masks : 0, M ? mode : 0])],
      };
    },
  ),

  unconditional('111100010000 (000) 1 (000000) big (0) 0000 (0000)', ({ big }) => ({
    text: () => line('setend', big ? 'be' : 'le'),
    effects: big ? [raise('bigEndian')] : [],
  })),

  unconditional('111101010111 (11111111) (0000) 0 op:3 #option:4', ({ op, version }) => {
    const name = { 1: 'clrex', 4: 'dsb', 5: 'dmb', 6: 'isb' }[op];
    if (name === 'clrex') return { text: () => name, effects: [set(MONITOR, 0)] };
    if (!name || version < 7) return undefined;
    const optionText = (option: number): string =>
      name === 'isb' && option < 15 ? `#${option}` : barrierOption(option);
    return { text: (o) => line(name, optionText(o.option)), effects: [] };
  }),

  row('1111 #number:24', (_, { number }) => ({
    text: (o) => line('svc', immediate(o.number)),
    effects: exception('svc', number),
  })),

  row('00010110 (000000000000) 0111 #number:4', (_, { number }) => ({
    text: (o) => line('smc', immediate(o.number)),
    effects: exception('smc', number),
  })),

  row('00010 op:2 0 #high:12 0111 #low:4', ({ cond, op, version }, { high, low }) => {
    const name = { 1: 'bkpt', 2: version > 6 && 'hvc' }[op];
    if (!name || cond !== ALWAYS) return undefined;
    return {
      text: (o) => line(name, immediate(16 * o.high + o.low)),
      effects: exception(name, joinFields(high, low)),
    };
  }),

  row(
    '00010110 (000000000000) 0110 (1110)',
    sinceV7(() => ({ text: () => 'eret', effects: [call('eret', [], TARGET), resume(TARGET)] })),
  ),
];
