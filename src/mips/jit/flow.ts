/** Cuts a region into blocks, and nests them in loops, since WebAssembly has no goto. */
import type { Code, Instruction } from '../cpu/code.ts';
import { compiles, waysOf } from './regions.ts';

export interface Block {
  readonly start: number;
  /** Only the last can jump. */
  readonly instructions: readonly Instruction[];
  /** With delayed branching, the instruction that runs before that jump lands. */
  readonly slot: Instruction | undefined;
  readonly successors: Block[];
}

/** Every way back in a loop leads to its header, which is its first item. All others lead on. */
export interface Loop {
  readonly header: Block;
  readonly items: readonly Item[];
}

export type Item = Block | Loop;

export interface Flow {
  readonly items: readonly Item[];
  /** The blocks that the interpreter, or a jump to a register, may start at. */
  readonly entries: ReadonlySet<Block>;
}

export const isLoop = (item: Item): item is Loop => 'header' in item;
export const blocksOf = (item: Item): Block[] =>
  isLoop(item) ? item.items.flatMap(blocksOf) : [item];
export const runBy = ({ instructions, slot }: Block): Instruction[] =>
  instructions.concat(slot ?? []);

/** `arrivals` are addresses that code outside the region is known to lead to. */
export function flowOf(
  region: readonly Instruction[],
  arrivals: ReadonlySet<number>,
  code: Code,
  delayed: boolean,
): Flow {
  const able = new Map(
    region.filter((each) => compiles(each, code, delayed)).map((each) => [each.address, each]),
  );
  const members = [...able.values()]
    .map((instruction) => ({ instruction, ...waysOf(instruction, delayed) }))
    .filter(({ instruction, jumps }) => {
      const slot = able.get(instruction.address + 4);
      return !jumps || !delayed || (slot && !waysOf(slot, delayed).jumps);
    });

  const entries = new Set(arrivals);
  const leaders = new Set<number | undefined>();
  const reached = new Set<number | undefined>();
  for (const { instruction, jumps, destination, next, back } of members) {
    reached.add(destination).add(jumps && delayed ? instruction.address + 4 : next);
    if (jumps) leaders.add(destination).add(instruction.address + 4);
    if (back !== undefined) entries.add(back).add(destination ?? back);
  }
  for (const address of able.keys()) if (!reached.has(address)) entries.add(address);

  const blocks = new Map<number | undefined, Block>();
  const exits = new Map<Block, (number | undefined)[]>();
  let run: Instruction[] = [];
  members.forEach(({ instruction, jumps, destination, next }, i) => {
    const after = instruction.address + 4;
    run.push(instruction);
    const goesOn = members[i + 1]?.instruction.address === after;
    if (goesOn && !leaders.has(after) && !entries.has(after)) return;
    const slot = jumps && delayed ? able.get(after) : undefined;
    const block: Block = { start: run[0].address, instructions: run, slot, successors: [] };
    blocks.set(block.start, block);
    exits.set(block, [destination, next]);
    run = [];
  });
  for (const [block, addresses] of exits) {
    block.successors.push(...addresses.flatMap((address) => blocks.get(address) ?? []));
  }

  const items = nest([...blocks.values()]);
  const headers = (item: Item): Block[] =>
    isLoop(item) ? [item.header, ...item.items.flatMap(headers)] : [];
  const named = [...entries].flatMap((address) => blocks.get(address) ?? []);
  return { items, entries: new Set([...named, ...items.flatMap(headers)]) };
}

/** Orders blocks, given by address, so that all ways lead on except those to `header`. */
function nest(blocks: readonly Block[], header?: Block): Item[] {
  const inside = new Set(blocks);
  const onward = (block: Block): Block[] =>
    block.successors.filter((next) => next !== header && inside.has(next));
  return components(blocks, onward).map((members) => {
    const [first] = members;
    if (members.length === 1 && !onward(first).includes(first)) return first;
    const cycle = new Set(members);
    const entered = new Set(blocks.filter((block) => !cycle.has(block)).flatMap(onward));
    const sorted = members.toSorted((a, b) => a.start - b.start);
    const head = sorted.find((block) => entered.has(block)) ?? sorted[0];
    return { header: head, items: nest(sorted, head) };
  });
}

/** Tarjan's strongly connected components, each before those that it leads to. */
function components(blocks: readonly Block[], onward: (block: Block) => Block[]): Block[][] {
  const found: Block[][] = [];
  const stack: Block[] = [];
  const depths = new Map<Block, number>();
  const visit = (block: Block): number => {
    const known = depths.get(block);
    if (known !== undefined) return known;
    const depth = stack.push(block) - 1;
    depths.set(block, depth);
    const lowest = Math.min(depth, ...onward(block).map(visit));
    if (lowest < depth) return lowest;
    const members = stack.splice(depth);
    for (const member of members) depths.set(member, Number.POSITIVE_INFINITY);
    found.push(members);
    return Number.POSITIVE_INFINITY;
  };
  for (const block of blocks) visit(block);
  return found.reverse();
}
