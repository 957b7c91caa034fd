/**
 * Decides what to compile. A region is hot once the interpreter has spent about as long on it as
 * compiling it will take. Costs are counted in interpreted instructions.
 */
import { groupBy } from '../../core/group-by.ts';
import type { Context } from '../context.ts';
import {
  addressesAfter,
  arrivalsIn,
  type Counted,
  merge,
  type Node,
  nodeOf,
  partition,
} from './regions.ts';

/** Compiling costs this much for each region, and this much more for each of its instructions. */
export const REGION_COST = 1_000_000;
const INSTRUCTION_COST = 25_000;
/**
 * An instruction that has run this often is compiled along with its hot neighbours. Some games are 10
 * to 50% slower with no threshold, which delays the first region, or with only hot instructions
 * compiled, which makes a second region necessary.
 */
export const WARM = 1000;
/** The count given to instructions that are compiled already, so that they stay together. */
const COMPILED = 2 ** 32;

/** The machine on whose behalf regions are chosen. */
export interface Chooser {
  readonly context: Context;
  /** It has compiled code for this address, and can use it. */
  isCompiled(address: number): boolean;
  /** This address must be left to the interpreter. */
  isExcluded(address: number): boolean;
}

export interface HotRegion {
  readonly nodes: readonly Node[];
  /** Addresses that code outside the region is known to lead to. */
  readonly arrivals: ReadonlySet<number>;
}

/** `counts` says how often each address has been interpreted. */
export function hotRegions(counts: ReadonlyMap<number, number>, chooser: Chooser): HotRegion[] {
  let surplus = 0;
  counts.forEach((count, address) => {
    if (count > INSTRUCTION_COST && !chooser.isCompiled(address))
      surplus += count - INSTRUCTION_COST;
  });
  if (surplus < REGION_COST) return [];
  const warm: Counted[] = [];
  counts.forEach((count, address) => {
    const node = count >= WARM && nodeAt(address, chooser);
    if (node) warm.push({ node, count: chooser.isCompiled(address) ? COMPILED : count });
  });
  const whole = profitable(warm, chooser);
  if (whole.length > 0) return whole;
  // A busy loop need not wait until it has paid for all of its warm surroundings too.
  const isHot = ({ node }: Counted): boolean => (counts.get(node.address) ?? 0) >= INSTRUCTION_COST;
  return profitable(warm.filter(isHot), chooser);
}

/** For the eager mode: the regions of all code that direct jumps can reach from a new address. */
export function reachableRegions(
  start: number,
  reached: Set<number>,
  chooser: Chooser,
): HotRegion[] {
  if (reached.has(start)) return [];
  const counted: Counted[] = [];
  const addresses = new Set([start]);
  for (const address of addresses) {
    reached.add(address);
    const instruction = chooser.context.code.at(address);
    if (!instruction?.form) continue;
    const node = nodeOf(instruction, chooser.context);
    if (!chooser.isExcluded(address)) counted.push({ node, count: COMPILED });
    for (const each of addressesAfter(node, chooser.context)) addresses.add(each);
  }
  return profitable(counted, chooser);
}

function nodeAt(address: number, { context, isExcluded }: Chooser): Node | undefined {
  const instruction = !isExcluded(address) && context.code.at(address);
  return instruction ? nodeOf(instruction, context) : undefined;
}

function gainOf({ node, count }: Counted, chooser: Chooser): number {
  return (node.compiles && !chooser.isCompiled(node.address) ? count : 0) - INSTRUCTION_COST;
}

function profitable(counted: readonly Counted[], chooser: Chooser): HotRegion[] {
  const { architecture, codeRangeAt } = chooser.context;
  const gains = new Map(counted.map((each) => [each.node, gainOf(each, chooser)]));
  const gain = (nodes: readonly Node[]): number =>
    nodes.reduce((sum, node) => sum + (gains.get(node) ?? 0), 0);
  return [...groupBy(counted, ({ node }) => codeRangeAt(node.address)).values()].flatMap((part) => {
    const regions = partition(part, architecture.delaySlots ?? false);
    // Regions that have paid only for their own instructions may share the fixed cost.
    const small = regions.filter((nodes) => gain(nodes) > 0 && gain(nodes) < REGION_COST);
    const chosen = [...regions, merge(small)].filter((nodes) => gain(nodes) >= REGION_COST);
    const arrivals = arrivalsIn(chosen.length > 0 ? regions : []);
    return chosen.map((nodes) => ({ nodes, arrivals }));
  });
}
