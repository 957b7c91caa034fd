/** Tells an image's code from its data, and works out where each instruction leads. */

import type { Range } from '../../../core/ranges.ts';
import type { InstructionFlow } from '../../../debug/target.ts';
import {
  allEffects,
  type Instruction,
  offsetOf,
  specialize,
  successorsOf,
  valuesRead,
} from '../../../engine/index.ts';
import type { CpuType } from '../cpu.ts';
import type { ElfSymbols } from '../elf/index.ts';

export const WORD = 4;
/** Without an ELF file, this much may lie between two known instructions and still count as code. */
const MAX_GAP = 4096;

/** How an instruction may change the call stack. A `jump` is through a register, and may return. */
export type TransferKind = 'call' | 'return' | 'jump' | 'resume';

interface Step extends InstructionFlow {
  readonly instruction: Instruction;
  readonly transfer?: TransferKind;
  next: number[];
}

export class ControlFlow {
  readonly cpu: CpuType;
  /** Every instruction, in order. */
  readonly addresses: readonly number[];
  /** The entry, and then every other function that is known. */
  readonly roots: readonly number[];
  /** The instructions that have a `transfer`. */
  readonly transfers: ReadonlySet<number>;
  /** The addresses that are called directly. */
  readonly callees: ReadonlySet<number>;
  readonly #image: DataView;
  readonly #start: number;
  readonly #steps = new Map<number, Step | undefined>();

  constructor(cpu: CpuType, bytes: Uint8Array, start: number, symbols?: ElfSymbols) {
    this.cpu = cpu;
    this.#image = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#start = start;
    // Assembly seldom gives its functions a type, but those that other files use are global.
    const named = (symbols?.named ?? []).filter(
      ({ symbol }) =>
        (symbol.kind === 'function' || symbol.global) && symbols?.isCode(symbol.address),
    );
    const roots = new Set([start, ...named.map((each) => each.start)]);
    const reached = new Set<number>();
    this.#reach(roots, reached);
    const code = symbols?.code.length ? symbols.code : this.#guessCode(reached);
    const addresses = new Set(reached);
    for (const { start, end } of code) {
      for (let at = Math.ceil(start / WORD) * WORD; at < end; at += WORD) {
        if (this.at(at)) addresses.add(at);
      }
    }
    this.addresses = [...addresses].sort((a, b) => a - b);
    this.transfers = new Set(this.addresses.filter((at) => this.at(at)?.transfer));
    this.callees = new Set([...this.transfers].flatMap((at) => this.at(at)?.calls ?? []));

    // What nothing is seen to reach is a case of a `switch`, or else a function with a pointer to it.
    let tableJumps: Step[] = [];
    for (const address of this.addresses) {
      const label = symbols?.at(address);
      if (roots.has(address) || this.callees.has(address)) tableJumps = [];
      if (!reached.has(address)) {
        for (const { next } of tableJumps) next.push(address);
        if (tableJumps.length > 0 || !label) this.#reach([address], reached);
        if (tableJumps.length === 0 && !label) roots.add(address);
      }
      const step = this.at(address) as Step;
      if (step.transfer === 'jump') tableJumps.push(step);
    }
    this.roots = [...roots];
  }

  wordAt(address: number): number | undefined {
    const offset = address - this.#start;
    const isInside = address % WORD === 0 && offset >= 0 && offset + WORD <= this.#image.byteLength;
    return isInside ? this.#image.getUint32(offset, true) : undefined;
  }

  /** Any word of the image that decodes, since the program may jump to any. */
  at(address: number): Step | undefined {
    const known = this.#steps.get(address);
    const word = known || this.#steps.has(address) ? undefined : this.wordAt(address);
    if (word === undefined) return known;
    const instruction = this.cpu.decode(word, address);
    const step = instruction.form && this.#stepOf(instruction);
    this.#steps.set(address, step);
    return step;
  }

  #stepOf(instruction: Instruction): Step {
    const { jumps, target, next, returnsTo } = successorsOf(instruction);
    const step = { instruction, length: WORD, ticks: 1 };
    if (returnsTo !== undefined) {
      return { ...step, next: [returnsTo], calls: target ?? null, returnsTo, transfer: 'call' };
    }
    const transfer = jumps && target === undefined ? this.#indirect(instruction) : undefined;
    return { ...step, next: [next, target].filter((each) => each !== undefined), transfer };
  }

  /** A return takes its address from the link register or from the stack. */
  #indirect(instruction: Instruction): TransferKind {
    const { generalRegisters, linkRegister, stackPointer } = this.cpu;
    const effects = allEffects(specialize(instruction));
    if (effects.some(({ kind }) => kind === 'resume')) return 'resume';
    const homes = [generalRegisters[linkRegister], stackPointer].map(offsetOf);
    const reads = effects.flatMap(valuesRead);
    const isReturn = reads.some(
      (each) => each.kind === 'register' && homes.includes(offsetOf(each)),
    );
    return isReturn ? 'return' : 'jump';
  }

  #reach(from: Iterable<number>, reached: Set<number>): void {
    const waiting = [...from];
    for (const address of waiting) {
      const step = reached.has(address) ? undefined : this.at(address);
      if (!step) continue;
      reached.add(address);
      waiting.push(...step.next, ...(typeof step.calls === 'number' ? [step.calls] : []));
    }
  }

  /** Code lies around the instructions that are reached, and around copies of their returns. */
  #guessCode(reached: ReadonlySet<number>): Range[] {
    const isReturn = (at: number): boolean => /^re/.test(this.at(at)?.transfer ?? '');
    const returns = new Set([...reached].filter(isReturn).map((at) => this.wordAt(at)));
    const ranges: { start: number; end: number }[] = [];
    for (let at = this.#start; this.wordAt(at) !== undefined; at += WORD) {
      if (!reached.has(at) && !returns.has(this.wordAt(at))) continue;
      const last = ranges.at(-1);
      if (last && at - last.end <= MAX_GAP) last.end = at + WORD;
      else ranges.push({ start: at, end: at + WORD });
    }
    return ranges;
  }
}
