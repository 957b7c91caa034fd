/**
 * Inlines into a region the small pieces of code that it leads to: the functions that it calls, and
 * code that was compiled earlier. Going from one region to another costs as much as about 50
 * compiled instructions, which is more than such a piece takes.
 */
import type { HotRegion, MachineView } from './hot-regions.ts';
import { addressesAfter, byAddress, type Node, nodeOf } from './regions.ts';

const LARGEST_CALLEE = 64;
/** A region grows by no more instructions than this. */
const MOST_COPIED = 192;

/** `counts` has the addresses that have run often enough to be worth compiling at all. */
export function withNeighbours(
  region: HotRegion,
  counts: ReadonlyMap<number, number>,
  { context, isCompiled, isExcluded }: MachineView,
): HotRegion {
  const nodes = new Map(region.nodes.map((node) => [node.address, node]));

  /** Copies the wanted instructions that an address leads to, unless they are more than `most`. */
  const copyFrom = (start: number, most: number, isWanted: (at: number) => boolean): void => {
    const room = Math.min(most, region.nodes.length + MOST_COPIED - nodes.size);
    const found: Node[] = [];
    const addresses = new Set([start]);
    for (const address of addresses) {
      const isNew = !nodes.has(address) && isWanted(address) && !isExcluded(address);
      const instruction = isNew && context.code.at(address);
      if (!instruction) continue;
      const node = nodeOf(instruction, context);
      if (found.push(node) > room || !node.compiles) return;
      for (const each of addressesAfter(node, context)) addresses.add(each);
    }
    for (const node of found) nodes.set(node.address, node);
  };

  const compiled = region.nodes.filter(({ compiles }) => compiles);
  for (const { target, returnsTo } of compiled) {
    if (target !== undefined && returnsTo !== undefined)
      copyFrom(target, LARGEST_CALLEE, (address) => counts.has(address));
  }
  for (const address of compiled.flatMap((node) => addressesAfter(node, context)))
    copyFrom(address, MOST_COPIED, isCompiled);
  return { ...region, nodes: [...nodes.values()].sort(byAddress) };
}
