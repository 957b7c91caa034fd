/** Where control can go from an instruction, including through the compilers' switch tables. */
import type { Rom } from './cpu/rom.ts';
import { DPH, DPL } from './cpu/sfr.ts';
import { destinationOf } from './disassembler.ts';
import { decode, isReturn, type Mcs51OperandKind, type Mcs51Transfer } from './instructions.ts';

export interface DecodedInstruction {
  readonly address: number;
  readonly next: number;
  readonly mnemonic: string;
  readonly transfer?: Mcs51Transfer;
  /** The value of a jump's operand is its target. */
  readonly operands: readonly { readonly kind: Mcs51OperandKind; readonly value: number }[];
}

const TARGETS: readonly Mcs51OperandKind[] = ['rel', 'addr11', 'addr16'];
const MAX_CASES = 256;

export function instructionAt({ bytes }: Rom, address: number): DecodedInstruction {
  const { mnemonic, transfer, operands, length } = decode(bytes[address]);
  const next = (address + length) & 0xffff;
  const value = (kind: Mcs51OperandKind, at: number): number => {
    if (TARGETS.includes(kind)) return destinationOf(bytes, address) as number;
    return kind.endsWith('16') ? wordAt(bytes, at) : bytes[at];
  };
  return {
    address,
    next,
    mnemonic,
    transfer,
    operands: operands.map(({ kind, offset }) => ({ kind, value: value(kind, address + offset) })),
  };
}

export interface Mcs51Successors {
  /** Where the running function may go on. */
  readonly next: readonly number[];
  /** For a call, the function that it calls. */
  readonly calls?: number;
}

export function successors(rom: Rom, instruction: DecodedInstruction): Mcs51Successors {
  const { transfer, next, operands } = instruction;
  if (isReturn(instruction)) return { next: [] };
  if (transfer === 'indirect-jump') return { next: jumpTable(rom, instruction) };
  const target = operands.find(({ kind }) => TARGETS.includes(kind))?.value;
  if (target === undefined) return { next: [next] };
  if (transfer === 'jump') return { next: [target] };
  if (transfer === 'branch') return { next: [next, target] };
  // A routine that pops its return address has data after the call, and does not come back there.
  const POP = 0xd0;
  const readsTable = [POP, DPH, POP, DPL].every((byte, i) => rom.bytes[target + i] === byte);
  return {
    next: readsTable ? keilCases(rom, next, textAt(rom, target, 64)) : [next],
    calls: target,
  };
}

function wordAt(bytes: Uint8Array, address: number): number {
  return (bytes[address] << 8) | bytes[address + 1];
}

function textAt({ bytes }: Rom, address: number, length: number): string {
  const run = bytes.subarray(Math.max(0, address), address + length);
  return Array.from(run, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
}

/** Keil follows the call with addresses and values, then a zero and the default's address. */
function keilCases({ bytes }: Rom, table: number, callee: string): number[] {
  // The routine steps over an entry with a run of INC DPTR, and jumps back.
  const stride = (/(?:a3 ){3,}(?=80)/.exec(callee)?.[0].length ?? 0) / 3;
  const cases: number[] = [];
  for (let at = table; stride > 0 && cases.length < MAX_CASES; at += stride) {
    if (wordAt(bytes, at) === 0) return [...cases, wordAt(bytes, at + 2)];
    cases.push(wordAt(bytes, at));
  }
  return [];
}

/** JMP @A+DPTR goes into a run of jumps, or with SDCC through tables of low and high bytes. */
function jumpTable(rom: Rom, { address, next }: DecodedInstruction): number[] {
  const { bytes } = rom;
  const high = highTableOf(rom, address);
  if (high !== undefined) {
    const length = Math.min(high - next, MAX_CASES);
    return Array.from({ length }, (_, i) => bytes[next + i] | (bytes[high + i] << 8));
  }
  const MOV_DPTR = 0x90;
  const load = bytes.lastIndexOf(MOV_DPTR, address - 3);
  const table = load >= 0 && address - load < 16 ? wordAt(bytes, load + 1) : next;
  const entries: number[] = [];
  let entry = instructionAt(rom, table);
  while (entry.transfer === 'jump' && entries.length < MAX_CASES) {
    entries.push(entry.address);
    entry = instructionAt(rom, entry.next);
  }
  return entries;
}

/**
 * SDCC puts the low bytes just after the jump. It reads the high byte last, with MOVC A,@A+PC or for
 * a long table with MOVC A,@A+DPTR, and then sets DPH, perhaps sets DPL, and clears A.
 */
function highTableOf(rom: Rom, jump: number): number | undefined {
  const read = /(?:24 .. 83|90 .. .. 93) f5 83 (?:.. ){0,3}e4$/.exec(textAt(rom, jump - 10, 10));
  if (!read) return undefined;
  const start = jump - read[0].split(' ').length;
  return read[0].startsWith('24') ? start + 3 + rom.bytes[start + 1] : wordAt(rom.bytes, start + 1);
}
