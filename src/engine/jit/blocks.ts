/** Cuts a region into basic blocks, and nests them in loops, since WebAssembly has no goto. */
import { INSTRUCTION_BYTES } from '../architecture.ts';
import { allEffects } from '../walk.ts';
import type { HotRegion } from './hot-regions.ts';
import type { Node } from './regions.ts';

export interface Block {
  readonly start: number;
  /** Only the last can jump. */
  readonly nodes: readonly Node[];
  /** The delay slot of that jump, if the CPU has them. */
  readonly slot: Node | undefined;
  readonly successors: Block[];
  /** How many copies of the block are emitted in a row: 1, unless it is an unrolled loop. */
  readonly copies: number;
}

/** Every backward edge in a loop leads to its header, which is its first item. */
export interface BlockLoop {
  readonly header: Block;
  readonly items: readonly Item[];
}

export type Item = Block | BlockLoop;

export interface RegionFlow {
  readonly items: readonly Item[];
  /** The blocks that the interpreter, or an indirect jump, may start at. */
  readonly entryPoints: ReadonlySet<Block>;
}

const LONGEST_UNROLLED = 8;
const UNROLL_FACTOR = 4;

export const isLoop = (item: Item): item is BlockLoop => 'header' in item;
export const blocksOf = (item: Item): Block[] =>
  isLoop(item) ? item.items.flatMap(blocksOf) : [item];
export const nodesOf = ({ nodes, slot }: Block): Node[] => nodes.concat(slot ?? []);

export function controlFlowOf(
  { nodes, externalTargets }: HotRegion,
  delaySlots: boolean,
): RegionFlow {
  const after = ({ address }: Node): number => address + INSTRUCTION_BYTES;
  const compilable = new Map(
    nodes.filter(({ compiles }) => compiles).map((each) => [each.address, each]),
  );
  const members = [...compilable.values()].filter(
    (node) => !node.jumps || !delaySlots || compilable.get(after(node))?.jumps === false,
  );

  const entries = new Set(externalTargets);
  const leaders = new Set<number | undefined>();
  const reached = new Set<number | undefined>();
  for (const node of members) {
    const { jumps, target, next, returnsTo } = node;
    reached.add(target).add(jumps && delaySlots ? after(node) : next);
    if (jumps) leaders.add(target).add(after(node));
    if (returnsTo !== undefined) entries.add(returnsTo).add(target ?? returnsTo);
  }
  for (const address of compilable.keys()) if (!reached.has(address)) entries.add(address);

  const blocks = new Map<number | undefined, Block>();
  let run: Node[] = [];
  members.forEach((node, i) => {
    run.push(node);
    const goesOn = members[i + 1]?.address === after(node);
    if (goesOn && !leaders.has(after(node)) && !entries.has(after(node))) return;
    const slot = node.jumps && delaySlots ? compilable.get(after(node)) : undefined;
    blocks.set(run[0].address, {
      start: run[0].address,
      nodes: run,
      slot,
      successors: [],
      copies: slot ? 1 : copiesOf(run),
    });
    run = [];
  });
  for (const block of blocks.values()) {
    const { target, next } = block.nodes[block.nodes.length - 1];
    block.successors.push(...[target, next].flatMap((address) => blocks.get(address) ?? []));
  }

  const items = nest([...blocks.values()]);
  const headers = (item: Item): Block[] =>
    isLoop(item) ? [item.header, ...item.items.flatMap(headers)] : [];
  const named = [...entries].flatMap((address) => blocks.get(address) ?? []);
  return { items, entryPoints: new Set([...named, ...items.flatMap(headers)]) };
}

/**
 * A short loop is unrolled, so that several iterations share one check of the budget, and of each
 * address that moves by a fixed step. Its branch must do nothing but branch.
 */
function copiesOf(nodes: readonly Node[]): number {
  const { target, next, effects } = nodes[nodes.length - 1];
  const isShortLoop =
    target === nodes[0].address && next !== undefined && nodes.length <= LONGEST_UNROLLED;
  const isUnrolled =
    isShortLoop && allEffects(effects).every(({ kind }) => kind === 'when' || kind === 'jump');
  return isUnrolled ? UNROLL_FACTOR : 1;
}

/** Orders blocks, given by address, so that every edge leads forward except those to `header`. */
function nest(blocks: readonly Block[], header?: Block): Item[] {
  const inside = new Set(blocks);
  const forward = (block: Block): Block[] =>
    block.successors.filter((next) => next !== header && inside.has(next));
  return components(blocks, forward).map((members) => {
    const [first] = members;
    if (members.length === 1 && !forward(first).includes(first)) return first;
    const cycle = new Set(members);
    const entered = new Set(blocks.filter((block) => !cycle.has(block)).flatMap(forward));
    const sorted = members.toSorted((a, b) => a.start - b.start);
    const head = sorted.find((block) => entered.has(block)) ?? sorted[0];
    return { header: head, items: nest(sorted, head) };
  });
}

/** Tarjan's strongly connected components, each before those that it leads to. */
function components(blocks: readonly Block[], forward: (block: Block) => Block[]): Block[][] {
  const found: Block[][] = [];
  const stack: Block[] = [];
  const depths = new Map<Block, number>();
  const visit = (block: Block): number => {
    const known = depths.get(block);
    if (known !== undefined) return known;
    const depth = stack.push(block) - 1;
    depths.set(block, depth);
    const lowest = Math.min(depth, ...forward(block).map(visit));
    if (lowest < depth) return lowest;
    const members = stack.splice(depth);
    for (const member of members) depths.set(member, Number.POSITIVE_INFINITY);
    found.push(members);
    return Number.POSITIVE_INFINITY;
  };
  for (const block of blocks) visit(block);
  return found.reverse();
}
