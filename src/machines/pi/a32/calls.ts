/** The functions that the table calls, for what only the core can do. */
import type { Counter, HostFunction } from '../../../engine/index.ts';
import { type CpuBoard, fail, THUMB, unsupported } from '../cpu.ts';
import type { A32Core } from './core.ts';
import { UNMODELLED, VFP_CONTROLS } from './instructions/coprocessors.ts';
import { TABLES } from './instructions/index.ts';
import { EXCEPTION_CALLS } from './instructions/system.ts';
import { BANKED_NAMES, BIG_ENDIAN, MODE, slotOf } from './modes.ts';
import { BANKS, LINK, PSR, SP } from './registers.ts';
import { controlName, digitsOf, featureOf } from './system-control.ts';

/** User mode may use barriers, its thread's registers and the counts. */
const OPEN_TO_USER = /^(07(54|a4|a5)|0d0[23]|0e00|[01]e)$/;
const MASKS_SHIFT = 6;

/** The bits of a status register that lie in the bytes which `msr` names. */
const bitsOf = (bytes: number): number =>
  [0, 1, 2, 3].reduce((bits, i) => (bytes & (1 << i) ? bits | (0xff << (8 * i)) : bits), 0);
const merge = (old: number, value: number, bits: number): number => (old & ~bits) | (value & bits);

export function callsOf(core: A32Core, board: CpuBoard): Record<string, HostFunction> {
  const sleep = core.sleep.calls(board, () => core.engine.endBurst());
  return {
    ...sleep,
    ...statusCalls(core),
    ...controlCalls(core, sleep.wfi),
    exception: (kind: number, number: number) =>
      fail({ kind: 'call', name: EXCEPTION_CALLS[kind], number }),
    undefined: () => fail({ kind: 'undefined', word: core.word }),
    unmodelled: (index: number) => unsupported(UNMODELLED[index]),
    thumb: () => unsupported(THUMB),
    bigEndian: () => unsupported(BIG_ENDIAN),
  };
}

function needPrivilege(core: A32Core): void {
  if (core.modes.mode === MODE.usr) fail({ kind: 'privileged', word: core.word });
}

function statusCalls(core: A32Core): Record<string, HostFunction> {
  /** User mode's changes are ignored. Any other may let an interrupt in. */
  const change = (part: 'status' | 'cpsr', value: number): void => {
    const { modes, engine } = core;
    const { mode, status } = modes;
    if (mode === MODE.usr) return;
    modes[part] = value;
    core.inFirstMode &&= modes.mode === mode;
    if (status & ~value & (PSR.irqMask | PSR.fiqMask)) engine.endBurst();
  };
  const returnTo = (psr: number): void => {
    needPrivilege(core);
    change('cpsr', psr);
    core.sleep.event = true;
    core.engine.view(Uint32Array, BANKS.monitor)[0] = 0;
  };
  const permitted = (slot: number): number => {
    needPrivilege(core);
    if (BANKED_NAMES[slot].endsWith('hyp')) core.useHyp();
    return slot;
  };
  return {
    writeControl: (value: number, bytes: number) =>
      change('status', merge(core.modes.status, value, bitsOf(bytes & 3) & ~PSR.thumb)),
    changeState(masked: number, unmasked: number, mode: number) {
      const status = (core.modes.status | (masked << MASKS_SHIFT)) & ~(unmasked << MASKS_SHIFT);
      change('status', merge(status, mode, PSR.mode));
    },
    readSpsr: () => core.modes.spsr,
    writeSpsr(value: number, bytes: number) {
      core.modes.spsr = merge(core.modes.spsr, value, bitsOf(bytes));
    },
    returnTo,
    restoreStatus: () => returnTo(core.modes.spsr),
    eret() {
      const { modes } = core;
      const target =
        modes.mode === MODE.hyp ? modes.read(slotOf('elr_hyp')) : modes.readIn(modes.mode, LINK);
      returnTo(modes.spsr);
      return target & ~3;
    },
    readUser: (index: number) => core.modes.readIn(MODE.usr, index),
    writeUser: (index: number, value: number) => core.modes.writeIn(MODE.usr, index, value),
    readStack(mode: number) {
      needPrivilege(core);
      return core.modes.readIn(mode, SP);
    },
    writeStack: (mode: number, value: number) => core.modes.writeIn(mode, SP, value),
    readBanked: (slot: number) => core.modes.read(permitted(slot)),
    writeBanked: (slot: number, value: number) => core.modes.write(permitted(slot), value),
  };
}

function controlCalls(core: A32Core, wfi: HostFunction): Record<string, HostFunction> {
  const permitted = (word: number, isWide: boolean): string => {
    const digits = digitsOf(word, isWide);
    const name =
      controlName(digits) ?? unsupported(featureOf(digits, TABLES[7].disassemble(core.word, 0)));
    if (!OPEN_TO_USER.test(digits)) needPrivilege(core);
    if (digits[0] === '4') core.useHyp();
    return name;
  };
  const write = (name: string, value: number | bigint): void => {
    if (name === 'wfi') wfi();
    else core.control.write(name, value);
    // A timer's deadline may have moved.
    if (name.startsWith('cnt')) core.engine.endBurst();
  };
  return {
    mrc: (word: number) => core.control.read(permitted(word, false)),
    mrrc: (word: number) => core.control.readWide(permitted(word, true)),
    mcr: (word: number, value: number) => write(permitted(word, false), value),
    mcrr: (word: number, value: bigint) => write(permitted(word, true), value),
    vmrs: (id: number) => core.control.read(VFP_CONTROLS[id]),
    vmsr: (id: number, value: number) => write(VFP_CONTROLS[id], value),
  };
}

/** A loop may be skipped if it reads the generic timer, or has one of the ARM1176's barriers in it. */
export function predictCall(core: A32Core, call: string, word: number): Counter | boolean {
  const digits = digitsOf(word, call === 'mrrc');
  const name = controlName(digits);
  const isPlain = digits[0] !== '4' && (core.modes.mode !== MODE.usr || OPEN_TO_USER.test(digits));
  if (name === undefined || !isPlain) return false;
  if (call === 'mcr') return name === '';
  return (call === 'mrc' || call === 'mrrc') && (core.control.timer.counter(name) ?? false);
}
