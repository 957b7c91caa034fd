/**
 * Decides what to compile. A region is hot once the interpreter has spent about as long on it as
 * compiling it will take. Costs are counted in interpreted instructions.
 */
import { groupBy } from '../../core/group-by.ts';
import type { EngineContext } from '../context.ts';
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
 * Compiled code leaves and is entered again around each instruction that it cannot run, at this cost.
 * A busy loop beside such instructions must still be compiled, so a share of the gain always counts.
 */
const EXIT_COST = 10;
const LEAST_SHARE = 1 / 4;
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
  readonly context: EngineContext;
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
  const hotterThan = (least: number): Counted[] => {
    const counted: Counted[] = [];
    counts.forEach((count, address) => {
      const node = count >= least && nodeAt(address, chooser);
      if (node) counted.push({ node, count: chooser.isCompiled(address) ? COMPILED : count });
    });
    return counted;
  };
  // Only hot instructions gain, so the many warm ones are not looked at until those have paid.
  const hot = profitable(hotterThan(INSTRUCTION_COST), chooser);
  if (hot.length === 0) return [];
  // A busy loop need not wait until it has paid for all of its warm surroundings too.
  const whole = profitable(hotterThan(WARM), chooser);
  return whole.length > 0 ? whole : hot;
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

/** What compiling these would have saved so far, less what it costs for each of them. */
function gainOf(nodes: readonly Node[], counts: ReadonlyMap<Node, number>): number {
  let [runs, exits] = [0, 0];
  for (const node of nodes) {
    if (node.compiles) runs += counts.get(node) ?? 0;
    else exits += counts.get(node) ?? 0;
  }
  return Math.max(runs - EXIT_COST * exits, LEAST_SHARE * runs) - INSTRUCTION_COST * nodes.length;
}

function profitable(counted: readonly Counted[], chooser: Chooser): HotRegion[] {
  const { architecture, codeRangeAt } = chooser.context;
  const interpreted = counted.filter(({ node }) => !chooser.isCompiled(node.address));
  const counts = new Map(interpreted.map(({ node, count }) => [node, count]));
  const gain = (nodes: readonly Node[]): number => gainOf(nodes, counts);
  return [...groupBy(counted, ({ node }) => codeRangeAt(node.address)).values()].flatMap((part) => {
    const regions = partition(part, architecture.delaySlots ?? false);
    // Regions that have paid only for their own instructions may share the fixed cost.
    const small = regions.filter((nodes) => gain(nodes) > 0 && gain(nodes) < REGION_COST);
    const chosen = [...regions, merge(small)].filter((nodes) => gain(nodes) >= REGION_COST);
    const arrivals = arrivalsIn(chosen.length > 0 ? regions : []);
    return chosen.map((nodes) => ({ nodes, arrivals }));
  });
}
