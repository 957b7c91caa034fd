/**
 * Decides what to compile. A region is hot once the interpreter has spent about as long on it as
 * compiling it will take. Costs are counted in interpreted instructions.
 */
import { groupBy } from '../../core/group-by.ts';
import type { EngineContext } from '../context.ts';
import {
  addressesAfter,
  type Counted,
  externalTargetsIn,
  merge,
  type Node,
  nodeOf,
  partition,
} from './regions.ts';

/** Compiling costs this much for each region, and this much more for each of its instructions. */
export const REGION_COST = 1_000_000;
const INSTRUCTION_COST = 25_000;
/**
 * The cost of leaving compiled code and entering it again, around an instruction that it cannot
 * run. A busy loop beside such instructions must still be compiled, so at least `LEAST_SHARE` of
 * the gain counts.
 */
const EXIT_COST = 10;
const LEAST_SHARE = 1 / 4;
/**
 * An instruction that has run this often is compiled along with its hot neighbours. A lower
 * threshold delays the first region, and compiling only hot instructions makes a second region
 * necessary. Either makes some games 10 to 50% slower.
 */
export const WARM = 1000;
/** The count given to instructions that are compiled already, so that they stay together. */
const COMPILED = 2 ** 32;

/** What choosing regions needs to know of one machine. */
export interface MachineView {
  readonly context: EngineContext;
  /** Whether the machine has linked compiled code for this address. */
  isCompiled(address: number): boolean;
  /** Whether this address must be left to the interpreter. */
  isExcluded(address: number): boolean;
}

export interface HotRegion {
  readonly nodes: readonly Node[];
  /** Addresses that code outside the region is known to lead to. */
  readonly externalTargets: ReadonlySet<number>;
}

/** `counts` says how often each address has been interpreted. */
export function hotRegions(counts: ReadonlyMap<number, number>, machine: MachineView): HotRegion[] {
  const hotterThan = (least: number): Counted[] => {
    const counted: Counted[] = [];
    counts.forEach((count, address) => {
      const node = count >= least && nodeAt(address, machine);
      if (node) counted.push({ node, count: machine.isCompiled(address) ? COMPILED : count });
    });
    return counted;
  };
  // Only hot instructions can save time, so the many warm ones are ignored until a hot region is
  // found.
  const hot = profitable(hotterThan(INSTRUCTION_COST), machine);
  if (hot.length === 0) return [];
  // If the warm code around a hot loop costs too much to compile yet, the loop is compiled alone.
  const whole = profitable(hotterThan(WARM), machine);
  return whole.length > 0 ? whole : hot;
}

/** For the eager mode: the regions of all code that direct jumps can reach from a new address. */
export function reachableRegions(
  start: number,
  reached: Set<number>,
  machine: MachineView,
): HotRegion[] {
  if (reached.has(start)) return [];
  const counted: Counted[] = [];
  const addresses = new Set([start]);
  for (const address of addresses) {
    reached.add(address);
    const instruction = machine.context.code.at(address);
    if (!instruction?.form) continue;
    const node = nodeOf(instruction, machine.context);
    if (!machine.isExcluded(address)) counted.push({ node, count: COMPILED });
    for (const each of addressesAfter(node, machine.context)) addresses.add(each);
  }
  return profitable(counted, machine);
}

function nodeAt(address: number, { context, isExcluded }: MachineView): Node | undefined {
  const instruction = !isExcluded(address) && context.code.at(address);
  return instruction ? nodeOf(instruction, context) : undefined;
}

/**
 * The time that compiling these instructions would have saved so far, less their
 * `INSTRUCTION_COST`.
 */
function gainOf(nodes: readonly Node[], counts: ReadonlyMap<Node, number>): number {
  let [runs, exits] = [0, 0];
  for (const node of nodes) {
    if (node.compiles) runs += counts.get(node) ?? 0;
    else exits += counts.get(node) ?? 0;
  }
  return Math.max(runs - EXIT_COST * exits, LEAST_SHARE * runs) - INSTRUCTION_COST * nodes.length;
}

function profitable(counted: readonly Counted[], machine: MachineView): HotRegion[] {
  const { architecture, codeRangeAt } = machine.context;
  const interpreted = counted.filter(({ node }) => !machine.isCompiled(node.address));
  const counts = new Map(interpreted.map(({ node, count }) => [node, count]));
  const gain = (nodes: readonly Node[]): number => gainOf(nodes, counts);
  return [...groupBy(counted, ({ node }) => codeRangeAt(node.address)).values()].flatMap((part) => {
    const regions = partition(part, architecture.delaySlots ?? false);
    // A region whose gain is below the fixed cost may share that cost by merging with others.
    const small = regions.filter((nodes) => gain(nodes) > 0 && gain(nodes) < REGION_COST);
    const chosen = [...regions, merge(small)].filter((nodes) => gain(nodes) >= REGION_COST);
    const externalTargets = externalTargetsIn(chosen.length > 0 ? regions : []);
    return chosen.map((nodes) => ({ nodes, externalTargets }));
  });
}
