import { fromByteString } from '../../../core/byte-string.ts';
import type { Advice } from '../../../core/diagnostic.ts';
import type { Bus } from '../board/board.ts';
import type { MipsCpu } from '../cpu/cpu.ts';
import { Abandon } from '../cpu/exception.ts';
import type { MipsMemory } from '../cpu/memory.ts';
import type { Dialect } from '../dialect.ts';
import type { RegisterUse } from '../instructions/usage.ts';
import type { Outside } from '../options.ts';
import { A0, V0 } from '../registers.ts';
import type { System } from './system.ts';

const FREE_BYTES = 256;
const BYTES_PER_TICK = 4;

/** The machine, as a system call sees it. */
export interface SyscallContext {
  readonly cpu: MipsCpu;
  readonly memory: MipsMemory;
  readonly system: System;
  readonly bus: Bus;
  readonly dialect: Dialect;
  readonly services: ReadonlyMap<number, Service>;
  readonly outside: Outside | undefined;
  /** The argument registers that the call in progress has read and set. */
  readonly use: RegisterUse;
  exit(status: number): void;
  /** Stops the run with status `limit`. */
  overLimit(advice: Advice): void;
}

/** One service of `syscall`, for the CPU and the editor alike. */
export interface Service {
  readonly number: number;
  readonly name: string;
  /** For stock MARS. Some results move in the Pitt fork: see `setResult`. */
  readonly help: string;
  run(context: SyscallContext): void;
}

export function service(number: number, name: string, help: string, run: Service['run']): Service {
  return { number, name, help, run };
}

/** `$a0` to `$a3`, by index. */
export function argument({ cpu, use }: SyscallContext, index: number): number {
  use.reads |= 1 << (A0 + index);
  return cpu.registers[A0 + index];
}

export function setV0({ cpu }: SyscallContext, value: number): void {
  cpu.registers[V0] = value;
}

/** Where the first or second result goes, for the calls whose registers the Pitt fork moved. */
export function resultRegister({ dialect }: SyscallContext, index: 0 | 1): number {
  return (dialect.resultsInV0 ? V0 : A0) + index;
}

export function setResult(context: SyscallContext, index: 0 | 1, value: number): void {
  const { cpu, use } = context;
  const register = resultRegister(context, index);
  use.writes |= 1 << register;
  cpu.registers[register] = value;
}

/** Raises an exception. MARS's `text` is followed by the number of the call. */
export function raiseException(
  { cpu }: SyscallContext,
  text: string,
  advice: Advice,
  kind: 'syscall' | 'fatal' = 'syscall',
): never {
  throw new Abandon({ kind, text: `${text} (syscall ${cpu.registers[V0]})`, advice });
}

function floats({ cpu }: SyscallContext): DataView {
  return new DataView(cpu.floats.buffer, cpu.floats.byteOffset);
}

export const floatArgument = (context: SyscallContext): number =>
  floats(context).getFloat32(4 * 12, true);
export const doubleArgument = (context: SyscallContext): number =>
  floats(context).getFloat64(4 * 12, true);

// JavaScript leaves the bits of a NaN to the engine.
export function floatResult(context: SyscallContext, value: number): void {
  if (Number.isNaN(value)) context.cpu.floats[0] = 0x7fc0_0000;
  else floats(context).setFloat32(0, value, true);
}

export function doubleResult(context: SyscallContext, value: number): void {
  if (Number.isNaN(value)) context.cpu.floats.set([0, 0x7ff8_0000]);
  else floats(context).setFloat64(0, value, true);
}

/**
 * Moving many bytes takes time, as it does in MARS. That keeps the work of a tick small, so that a
 * host's slices stay short whatever the program does.
 */
function chargeForBytes({ bus }: SyscallContext, bytes: number): void {
  if (bytes > FREE_BYTES) bus.waitUntil(bus.now + bytes / BYTES_PER_TICK);
}

/** Hands over the string at an address in pieces, the last even if its end is never found. */
export function readStringInChunks(
  context: SyscallContext,
  start: number,
  take: (piece: string) => void,
): void {
  let piece = '';
  let count = 0;
  try {
    for (; ; count++) {
      const byte = context.memory.load((start + count) >>> 0, 1);
      if (byte === 0) return;
      piece += String.fromCharCode(byte);
      if (piece.length < 4096) continue;
      take(piece);
      piece = '';
    }
  } finally {
    take(piece);
    chargeForBytes(context, count);
  }
}

export function loadString(context: SyscallContext, address: number): string {
  let text = '';
  readStringInChunks(context, address, (piece) => {
    text += piece;
  });
  return text;
}

export function loadBytes(context: SyscallContext, address: number, count: number): Uint8Array {
  // A count may be huge, so allocate the array only after every load has succeeded.
  const bytes: number[] = [];
  try {
    for (let i = 0; i < count; i++) bytes.push(context.memory.load((address + i) >>> 0, 1));
  } finally {
    chargeForBytes(context, bytes.length);
  }
  return Uint8Array.from(bytes);
}

export function storeBytes(context: SyscallContext, address: number, bytes: Uint8Array): void {
  chargeForBytes(context, bytes.length);
  for (let i = 0; i < bytes.length; i++) context.memory.store((address + i) >>> 0, 1, bytes[i]);
}

/** Fills a buffer of `size` bytes with as much of a line as fits, its newline, and a zero. */
export function storeLine(
  context: SyscallContext,
  address: number,
  size: number,
  line: string,
): void {
  if (size < 1) return;
  storeBytes(context, address, fromByteString(`${`${line}\n`.slice(0, size - 1)}\0`));
}
