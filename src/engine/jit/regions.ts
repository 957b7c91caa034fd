/** Groups instructions into regions, each of which will be one WebAssembly function. */
import { INSTRUCTION_BYTES, type Instruction } from '../architecture.ts';
import type { EngineContext } from '../context.ts';
import type { Effect } from '../language.ts';
import { offsetOf, specialize } from '../specialize.ts';
import { type Successors, successorsOf } from '../successors.ts';
import { allEffects, valuesIn } from '../walk.ts';

/**
 * V8's time to optimise a function grows faster than its length. A hot loop of 3,000 instructions
 * takes 2.5 times as much CPU time in one region as in five.
 */
const LARGEST_REGION = 600;

/** An instruction, with what the JIT needs to know of it. */
export interface Node extends Successors {
  readonly address: number;
  readonly instruction: Instruction;
  readonly effects: readonly Effect[];
  /**
   * Whether the JIT can compile it. If not, compiled code leaves before it and the interpreter runs
   * it.
   */
  readonly compiles: boolean;
}

const NODES = new WeakMap<Instruction, Node>();

export function nodeOf(instruction: Instruction, context: EngineContext): Node {
  let node = NODES.get(instruction);
  if (!node) {
    const { address, form } = instruction;
    const effects = specialize(instruction);
    const successors = successorsOf(instruction);
    const compiles =
      !!form && isSelfContained(effects) && staysInRange(address, successors, context);
    node = { address, instruction, effects, compiles, ...successors };
    NODES.set(instruction, node);
  }
  return node;
}

/**
 * Compiled code keeps registers in locals, so it can neither call the machine nor pick a register
 * at run time. An instruction whose call is conditional is compiled, and leaves if the call is due.
 */
function isSelfContained(effects: readonly Effect[]): boolean {
  if (effects.some(({ kind }) => kind === 'call')) return false;
  if (allEffects(effects).some(({ kind }) => kind === 'resume')) return false;
  return valuesIn(effects).every((value) => value.kind !== 'register' || offsetOf(value) >= 0);
}

/**
 * Whether an instruction is sure not to end its burst, as one that leaves the executable range
 * does. The interpreter must run those, since only it records an address for `Engine.last`.
 */
function staysInRange(address: number, { target }: Successors, context: EngineContext): boolean {
  const { delaySlots, endsBurstAtSelfJump } = context.architecture;
  const range = context.codeRangeAt(address);
  if (context.codeRangeAt(address + 2 * INSTRUCTION_BYTES) !== range) return false;
  if (target === undefined) return true;
  if (endsBurstAtSelfJump && target === address + (delaySlots ? INSTRUCTION_BYTES : 0))
    return false;
  return target % INSTRUCTION_BYTES === 0 && context.codeRangeAt(target) === range;
}

/** The addresses that may run after a node with no indirect jump, counting the return from a call. */
export function addressesAfter(node: Node, { architecture }: EngineContext): number[] {
  const { address, jumps, next, target, returnsTo } = node;
  const slot = jumps && architecture.delaySlots ? address + INSTRUCTION_BYTES : undefined;
  return [next, target, returnsTo, slot].filter((each) => each !== undefined);
}

/** A node, and how often it has run. */
export interface Counted {
  readonly node: Node;
  readonly count: number;
}

/**
 * Joins instructions that lead to each other, the busiest links first, while they fit in a region.
 * They must all be of one executable range. Each region is in address order.
 */
export function partition(counted: readonly Counted[], delaySlots: boolean): Node[][] {
  const indexes = new Map(counted.map(({ node }, i) => [node.address, i]));
  const links: { from: number; to: number; weight: number }[] = [];
  counted.forEach(({ node, count }, from) => {
    const { jumps, target, next, returnsTo } = node;
    for (const address of [
      delaySlots ? node.address + INSTRUCTION_BYTES : next,
      returnsTo,
      target,
    ]) {
      const to = indexes.get(address ?? -1);
      if (to === undefined) continue;
      // Among equally busy links, a fall-through is the last to be cut and a jump's target the
      // first.
      const bonus = jumps ? (address === target ? 0 : 0.25) : 0.5;
      links.push({ from, to, weight: Math.min(count, counted[to].count) + bonus });
    }
  });

  const groups = counted.map((_, i) => [i]);
  for (const { from, to } of links.sort((a, b) => b.weight - a.weight)) {
    const [a, b] = [groups[from], groups[to]];
    const [small, large] = a.length < b.length ? [a, b] : [b, a];
    if (small === large || small.length + large.length > LARGEST_REGION) continue;
    for (const member of small) groups[member] = large;
    large.push(...small);
  }
  return [...new Set(groups)].map((group) => group.map((i) => counted[i].node).sort(byAddress));
}

export const byAddress = (a: Node, b: Node): number => a.address - b.address;

/** As many of these regions as fit in one. */
export function merge(regions: readonly Node[][]): Node[] {
  const all: Node[] = [];
  for (const region of regions) {
    if (all.length + region.length <= LARGEST_REGION) all.push(...region);
  }
  return all.sort(byAddress);
}

/** The addresses reached from another region, or from an instruction that is not compiled. */
export function externalTargetsIn(regions: readonly Node[][]): Set<number> {
  const targets = new Set<number>();
  for (const region of regions) {
    const inside = new Set(region.map(({ address }) => address));
    for (const { target, next, returnsTo, compiles } of region) {
      for (const address of [target, next, returnsTo]) {
        if (address !== undefined && (!compiles || !inside.has(address))) targets.add(address);
      }
    }
  }
  return targets;
}
