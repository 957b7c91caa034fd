/** How a fault is reported to the program's own handler. */
import type { Fault } from '../cpu.ts';

export interface A64Exception {
  /** The level that takes it. */
  readonly level: number;
  /** For ESR. */
  readonly syndrome: number;
  readonly returnAddress: number;
  /** For FAR. */
  readonly address?: bigint;
}

/** Exception classes. An abort that does not change level has the next class up. */
const CLASSES = { unknown: 0, fetchAbort: 0x20, pcAlignment: 0x22, dataAbort: 0x24, brk: 0x3c };
const CALLS: Readonly<Record<string, { level: number; exceptionClass: number }>> = {
  svc: { level: 1, exceptionClass: 0x15 },
  hvc: { level: 2, exceptionClass: 0x16 },
  smc: { level: 3, exceptionClass: 0x17 },
};
const [EXTERNAL_ABORT, WRITE] = [0x10, 0x40];

/** Bit 25 says that the instruction has 32 bits. */
const syndromeOf = (exceptionClass: number, detail = 0): number =>
  ((exceptionClass << 26) | (1 << 25) | detail) >>> 0;

/** Returns undefined for a fault that a real board would not have. */
export function exceptionFor(fault: Fault, from: number, pc: number): A64Exception | undefined {
  const here = { level: Math.max(from, 1), returnAddress: pc };
  if (fault.kind === 'unsupported') return undefined;
  if (fault.kind === 'unmapped') {
    const { access, address } = fault;
    const abort = (access === 'fetch' ? CLASSES.fetchAbort : CLASSES.dataAbort) + (from ? 1 : 0);
    const syndrome = syndromeOf(abort, EXTERNAL_ABORT | (access === 'store' ? WRITE : 0));
    if (access !== 'fetch') return { ...here, syndrome, address };
    const fetch = { ...here, returnAddress: Number(address), address };
    return { ...fetch, syndrome: address % 4n ? syndromeOf(CLASSES.pcAlignment) : syndrome };
  }
  if (fault.kind === 'call') {
    const { name, number } = fault;
    if (name === 'brk') return { ...here, syndrome: syndromeOf(CLASSES.brk, number) };
    if (name === 'svc' || (name in CALLS && from > 0)) {
      const { level, exceptionClass } = CALLS[name];
      const syndrome = syndromeOf(exceptionClass, number);
      return { level: Math.max(from, level), syndrome, returnAddress: pc + 4 };
    }
  }
  return { ...here, syndrome: syndromeOf(CLASSES.unknown) };
}
