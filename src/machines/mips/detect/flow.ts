/** A program's instructions, with what can be known of their operands without running them. */

import { type Successors, successorsOf } from '../../../engine/index.ts';
import type { MipsImage } from '../image.ts';
import { decodeAt } from '../instructions/index.ts';
import { registerUse } from '../instructions/usage.ts';
import { A0, A1, GP, RA, V0, V1 } from '../registers.ts';

export interface FlowNode extends Successors {
  readonly address: number;
  readonly op: string;
  readonly rs: number;
  readonly rt: number;
  readonly word: number;
  /** Masks of the integer registers. */
  readonly reads: number;
  readonly writes: number;
  /** What `rs`, `rt` and `$v0` hold on the first path found to here, or NaN if unknown. */
  rsValue: number;
  rtValue: number;
  v0Value: number;
  /** A path leads here from the start, from `main` or from the exception handler. */
  reached: boolean | undefined;
}

const LOADS = new Set(['lw', 'lh', 'lhu', 'lb', 'lbu']);
const STORES = new Set(['sw', 'sh', 'sb']);
const EXIT_CALLS = new Set([10, 17]);
/** Calls that print or sleep, and change no register. */
const PLAIN_CALLS = new Set([1, 4, 11, 31, 32, 33]);

export const isLoad = ({ op }: FlowNode): boolean => LOADS.has(op);
export const isStore = ({ op }: FlowNode): boolean => STORES.has(op);
export const isCall = ({ returnsTo }: FlowNode): boolean => returnsTo !== undefined;
export const isReturn = ({ op, rs }: FlowNode): boolean => op === 'jr' && rs === RA;
export const immediate = ({ word }: FlowNode): number => (word << 16) >> 16;

/** The unsigned address that a load or store reaches, or NaN. */
export function addressOf(step: FlowNode): number {
  return Number.isNaN(step.rsValue) ? Number.NaN : (step.rsValue + immediate(step)) >>> 0;
}

/** Whether this is an unconditional jump, which never falls through. */
export function isJump(step: FlowNode): boolean {
  return step.next === undefined && !isCall(step);
}

function stops(step: FlowNode): boolean {
  return isJump(step) || (step.op === 'syscall' && EXIT_CALLS.has(step.v0Value));
}

export class FlowGraph {
  readonly image: MipsImage;
  readonly steps: readonly FlowNode[];
  readonly #segments: readonly { address: number; steps: readonly FlowNode[] }[];

  constructor(image: MipsImage) {
    this.image = image;
    this.#segments = image.text.map(({ address, words }) => ({
      address,
      steps: Array.from(words, (word, i) => nodeOf(word, address + 4 * i, image)),
    }));
    this.steps = ([] as FlowNode[]).concat(...this.#segments.map(({ steps }) => steps));
    const mains = image.symbols.filter(({ name }) => name === 'main').map(({ address }) => address);
    for (const start of [...mains, image.entry, image.layout.exceptionHandler]) {
      this.#propagate(start, true);
    }
    for (const step of this.steps)
      if (step.reached === undefined) this.#propagate(step.address, false);
  }

  at(address: number | undefined): FlowNode | undefined {
    if (address === undefined) return undefined;
    const segment = this.#segments.findLast((each) => each.address <= address);
    return segment?.steps[(address - segment.address) / 4];
  }

  /** What can come next within one function: a call is stepped over. */
  after(step: FlowNode): FlowNode[] {
    const next = stops(step) ? undefined : this.at(step.address + 4);
    return [next, isCall(step) ? undefined : this.at(step.target)].filter((each) => !!each);
  }

  /** The `size` bytes that data directives put at an address, or NaN. */
  initial(address: number, size: number): number {
    const segment = this.image.data.findLast(
      (each) => address >= each.address && address + size <= each.address + each.bytes.length,
    );
    if (!segment) return Number.NaN;
    const start = address - segment.address;
    return segment.bytes.subarray(start, start + size).reduceRight((sum, b) => sum * 256 + b, 0);
  }

  /** Propagates constants from `start`. Visits each instruction once, so it takes linear time. */
  #propagate(start: number, reached: boolean): void {
    const first = new Array<number>(32).fill(Number.NaN);
    first[0] = 0;
    first[GP] = this.image.layout.globalPointer;
    const paths = [{ address: start, values: first }];
    for (const { address, values } of paths) {
      let step = this.at(address);
      while (step && step.reached === undefined) {
        step.rsValue = values[step.rs];
        step.rtValue = values[step.rt];
        step.v0Value = values[V0];
        step.reached = reached;
        if (step.target !== undefined) paths.push({ address: step.target, values: [...values] });
        if (step.writes & ~1) {
          values[31 - Math.clz32(step.writes)] = this.#result(step);
        }
        if (isCall(step)) for (const result of [V0, V1]) values[result] = Number.NaN;
        if (step.op === 'syscall' && !PLAIN_CALLS.has(step.v0Value)) {
          for (const result of [V0, A0, A1]) values[result] = Number.NaN;
        }
        step = stops(step) ? undefined : this.at(step.address + 4);
      }
    }
  }

  #result(step: FlowNode): number {
    const { op, rsValue: a, rtValue: b, word } = step;
    if (op === 'lui') return (word << 16) >>> 0;
    if (op === 'sll') return Number.isNaN(b) ? b : (b << ((word >> 6) & 31)) >>> 0;
    if (Number.isNaN(a)) return a;
    if (op === 'ori') return (a | (word & 0xffff)) >>> 0;
    if (op === 'addi' || op === 'addiu') return addressOf(step);
    if (isLoad(step)) return this.initial(addressOf(step), op === 'lw' ? 4 : op[1] === 'h' ? 2 : 1);
    if (Number.isNaN(b)) return b;
    if (op === 'add' || op === 'addu') return (a + b) >>> 0;
    return op === 'or' ? (a | b) >>> 0 : Number.NaN;
  }
}

function nodeOf(
  word: number,
  address: number,
  { farTargets, delayedBranching }: MipsImage,
): FlowNode {
  const instruction = decodeAt(word, address, delayedBranching, farTargets.get(address));
  const { jumps, target, next, returnsTo } = successorsOf(instruction);
  const { reads, writes } = registerUse(instruction);
  return {
    address,
    op: instruction.form?.mnemonic ?? '',
    rs: (word >> 21) & 31,
    rt: (word >> 16) & 31,
    word,
    jumps,
    target,
    next,
    returnsTo,
    reads,
    writes,
    rsValue: Number.NaN,
    rtValue: Number.NaN,
    v0Value: Number.NaN,
    reached: undefined,
  };
}
