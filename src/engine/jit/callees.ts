/**
 * Copies small functions into the regions that call them. Going from one region to another costs as
 * much as about 50 compiled instructions, which is more than such a function takes.
 */
import { INSTRUCTION_BYTES } from '../architecture.ts';
import type { Chooser, HotRegion } from './hot-regions.ts';
import { byAddress, type Node, nodeOf } from './regions.ts';

const LARGEST_CALLEE = 64;
/** A region grows by no more instructions than this. */
const MOST_COPIED = 192;

/** `counts` has the addresses that are worth compiling at all. */
export function withCallees(
  region: HotRegion,
  counts: ReadonlyMap<number, number>,
  { context, isExcluded }: Chooser,
): HotRegion {
  const nodes = new Map(region.nodes.map((node) => [node.address, node]));

  /** The instructions outside the region that an address leads to, or none if they are many. */
  const reachedFrom = (start: number): Node[] => {
    const found: Node[] = [];
    const addresses = new Set([start]);
    for (const address of addresses) {
      const isWanted = !nodes.has(address) && counts.has(address) && !isExcluded(address);
      const instruction = isWanted && context.code.at(address);
      if (!instruction) continue;
      const node = nodeOf(instruction, context);
      if (found.push(node) > LARGEST_CALLEE || !node.compiles) return [];
      const hasSlot = node.jumps && context.architecture.delaySlots;
      const slot = hasSlot ? address + INSTRUCTION_BYTES : undefined;
      for (const each of [node.next, node.target, node.returnsTo, slot]) {
        if (each !== undefined) addresses.add(each);
      }
    }
    return found;
  };

  for (const { target, returnsTo, compiles } of region.nodes) {
    const callee =
      compiles && target !== undefined && returnsTo !== undefined ? reachedFrom(target) : [];
    if (nodes.size + callee.length > region.nodes.length + MOST_COPIED) continue;
    for (const node of callee) nodes.set(node.address, node);
  }
  return { ...region, nodes: [...nodes.values()].sort(byAddress) };
}
