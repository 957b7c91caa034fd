/** The exceptions: their modes, their vectors, and which one a fault raises. */
import type { Fault } from '../cpu.ts';
import { MODE } from './modes.ts';
import { PSR } from './registers.ts';

export interface A32Exception {
  readonly mode: number;
  /** From the start of the mode's table. */
  readonly vector: number;
  /** The link register is this far past the instruction that faulted, or that was to come next. */
  readonly link: number;
  readonly masks: number;
}

const { irqMask, fiqMask, abortMask } = PSR;
export const ALL_MASKS = irqMask | fiqMask | abortMask;

export const EXCEPTIONS = {
  undefined: { mode: MODE.und, vector: 0x04, link: 4, masks: irqMask },
  svc: { mode: MODE.svc, vector: 0x08, link: 4, masks: irqMask },
  smc: { mode: MODE.mon, vector: 0x08, link: 4, masks: ALL_MASKS },
  fetchAbort: { mode: MODE.abt, vector: 0x0c, link: 4, masks: irqMask | abortMask },
  dataAbort: { mode: MODE.abt, vector: 0x10, link: 8, masks: irqMask | abortMask },
  hvc: { mode: MODE.hyp, vector: 0x14, link: 4, masks: ALL_MASKS },
  irq: { mode: MODE.irq, vector: 0x18, link: 4, masks: irqMask | abortMask },
  fiq: { mode: MODE.fiq, vector: 0x1c, link: 4, masks: ALL_MASKS },
} as const satisfies Record<string, A32Exception>;

export type ExceptionName = keyof typeof EXCEPTIONS;

/** Hyp mode takes its own exceptions, and is given the very address to return to. */
export function exceptionFrom(mode: number, name: ExceptionName): A32Exception {
  if (mode !== MODE.hyp || name === 'smc') return EXCEPTIONS[name];
  const isCall = name === 'svc' || name === 'hvc';
  const { vector } = EXCEPTIONS[isCall ? 'svc' : name];
  return { mode, vector, link: isCall ? 4 : 0, masks: ALL_MASKS };
}

/** Returns undefined for a fault that a real board would not have. */
export function exceptionFor(fault: Fault, mode: number): ExceptionName | undefined {
  if (fault.kind === 'unsupported') return undefined;
  if (fault.kind === 'unmapped') return fault.access === 'fetch' ? 'fetchAbort' : 'dataAbort';
  if (fault.kind !== 'call') return 'undefined';
  if (fault.name === 'bkpt') return 'fetchAbort';
  return fault.name === 'svc' || mode !== MODE.usr ? (fault.name as ExceptionName) : 'undefined';
}

/** The registers that tell an abort's handler of its cause and its address. */
export function faultRegisters(fault: Fault): Record<string, number> {
  const [debugEvent, externalAbort, write] = [0x2, 0x8, 0x800];
  if (fault.kind === 'call') return fault.name === 'bkpt' ? { ifsr: debugEvent } : {};
  if (fault.kind !== 'unmapped') return {};
  const address = Number(fault.address);
  if (fault.access === 'fetch') return { ifsr: externalAbort, ifar: address };
  return { dfsr: externalAbort | (fault.access === 'store' ? write : 0), dfar: address };
}
