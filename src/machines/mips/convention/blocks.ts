import type { Memory } from '../cpu/memory.ts';
import type { Image } from '../image.ts';
import { FIELDS, readField } from '../instructions/fields.ts';
import type { Instruction } from '../instructions/index.ts';
import { may, registerUse } from '../instructions/usage.ts';
import { FP, SP } from '../registers.ts';

/** An instruction's use of registers, as masks with a bit for each. */
export interface InstructionUse {
  readonly address: number;
  readonly reads: number;
  /** The registers that it stores outside the stack. Such a store may be a save or a real use. */
  readonly stores: number;
  readonly writes: number;
}

/** A basic block: the instructions up to the next jump, branch or system call. */
export interface BasicBlock {
  readonly uses: readonly InstructionUse[];
  readonly reads: number;
  readonly writes: number;
}

/** The instructions after which a new block starts, each with the one that decides where. */
export function blockEnds(image: Image, memory: Memory): Map<number, Instruction> {
  const ends = new Map<number, Instruction>();
  for (const { address, words } of image.text) {
    for (let at = address; at < address + words.byteLength; at += 4) {
      const instruction = memory.instructionAt(at);
      if (!instruction) continue;
      if (may(instruction, 'jump')) ends.set(image.delayedBranching ? at + 4 : at, instruction);
      else if (may(instruction, 'syscall') && !ends.has(at)) ends.set(at, instruction);
    }
  }
  return ends;
}

export function readBlock(
  start: number,
  memory: Memory,
  ends: ReadonlyMap<number, unknown>,
): BasicBlock {
  const uses: InstructionUse[] = [];
  let [reads, writes] = [0, 0];
  for (let address = start; ; address += 4) {
    const instruction = memory.instructionAt(address);
    if (!instruction) break;
    const use = useOf(instruction);
    uses.push(use);
    reads |= (use.reads | use.stores) & ~writes;
    writes |= use.writes;
    if (ends.has(address)) break;
  }
  return { uses, reads, writes };
}

export function useOf(instruction: Instruction): InstructionUse {
  const { address, form, word } = instruction;
  const { reads, writes } = registerUse(instruction);
  const [rs, rt] = [readField(FIELDS.rs, word), readField(FIELDS.rt, word)];
  if (form?.operands.includes(FIELDS.base)) {
    // Only the address counts: lwl and lwr merge into a register that need not be set.
    const saves = rs === SP || rs === FP || !may(instruction, 'store');
    return { address, reads: 1 << rs, stores: saves ? 0 : reads & ~(1 << rs), writes };
  }
  return { address, reads: makesZero(instruction, rs, rt) ? 0 : reads, stores: 0, writes };
}

/** The idioms for clearing a register, whose result does not depend on it. */
function makesZero({ form, word }: Instruction, rs: number, rt: number): boolean {
  const mnemonic = form?.mnemonic ?? '';
  if (['xor', 'sub', 'subu'].includes(mnemonic)) return rs === rt;
  if (['and', 'mul'].includes(mnemonic)) return rs === 0 || rt === 0;
  return mnemonic === 'andi' && readField(FIELDS.uimm, word) === 0;
}
