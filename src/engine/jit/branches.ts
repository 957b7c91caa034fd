/**
 * The branches between a region's blocks. A forward edge is a branch out of a WebAssembly block, and
 * a backward edge is a branch to a loop. WebAssembly enters a loop only at its top, so a loop that
 * has a side entrance begins by dispatching on `$target`, as the region itself does.
 */
import { assign, i32, local, op, type Wat } from '../wat.ts';
import {
  type Block,
  type BlockLoop,
  blocksOf,
  type Item,
  isLoop,
  type RegionFlow,
} from './blocks.ts';

const target = local('$target');

export interface BlockEmitter {
  block(block: Block): Wat[];
  /** Emits an innermost loop, perhaps with code hoisted out of it. */
  innermost(loop: () => Wat): Wat[];
  leaveTo(address: Wat): Wat;
}

export class Branches {
  /** In the order of the code. */
  readonly blocks: readonly Block[];
  readonly headers = new Set<Block>();
  /** The most instructions that can run before a loop's header, where the budget is checked. */
  readonly longestPath: number;
  /** The numbers of the entry points, by address. */
  readonly entryPoints = new Map<number, number>();
  readonly #items: readonly Item[];
  /** For each block, the loops around it from the outside in, and then itself. */
  readonly #nesting = new Map<Block, Item[]>();
  /** The blocks that `$target` can name. */
  readonly #numbers = new Map<Block, number>();
  /** The loops that are entered elsewhere than at their headers. */
  readonly #sideEntered = new Set<Item>();
  readonly #labels = new Map<Item, string>();

  constructor({ items, entryPoints }: RegionFlow) {
    this.#items = items;
    this.blocks = items.flatMap(blocksOf);
    for (const item of items) this.#index(item, []);

    const targets = new Set(entryPoints);
    const enter = (block: Block, path: readonly Item[]): void => {
      for (const item of path) {
        if (!isLoop(item) || item.header === block) continue;
        this.#sideEntered.add(item);
        targets.add(block);
      }
    };
    for (const block of entryPoints) enter(block, this.#nestingOf(block));
    for (const from of this.blocks) {
      for (const to of from.successors) enter(to, this.#enteredBy(from, to));
    }
    for (const block of this.blocks) {
      if (entryPoints.has(block)) this.entryPoints.set(block.start, this.#numbers.size);
      if (targets.has(block)) this.#numbers.set(block, this.#numbers.size);
    }

    const lengths = new Map<Block, number>();
    for (const block of this.blocks.toReversed()) {
      const forward = block.successors.filter((next) => !this.headers.has(next));
      const rest = Math.max(0, ...forward.map((next) => lengths.get(next) ?? 0));
      lengths.set(block, block.copies * block.nodes.length + (block.slot ? 1 : 0) + rest);
    }
    this.longestPath = Math.max(0, ...lengths.values());
  }

  /**
   * The whole region, which starts at `$target`. A branch to `$indirect` goes on at the address in
   * `$jump`: inside the region if that is an entry point and `$left` allows, or else outside.
   */
  arrange(emit: BlockEmitter): Wat {
    const body = this.#sequence(this.#items, [this.#dispatch(this.#items)], emit);
    const entryPoints = [...this.entryPoints].sort(([a], [b]) => a - b);
    const jumps = this.blocks.some(({ nodes }) =>
      nodes.some((each) => each.jumps && each.target === undefined),
    );
    const fits = op('ge_u', local('$left'), this.longestPath);
    const lookUp = jumps ? [['if', fits, ['then', ...binarySearch(entryPoints)]]] : [];
    return [
      'loop',
      '$top',
      ['block', '$indirect', ...body],
      ...lookUp,
      emit.leaveTo(local('$jump')),
    ];
  }

  goTo(from: Block, to: Block): Wat[] {
    const around = this.#nestingOf(from).find((item) => isLoop(item) && item.header === to);
    const passed = around ? [around] : this.#enteredBy(from, to);
    const label = this.#labels.get(passed[0]);
    const branch = ['br', around ? `${label}again` : `${label}`];
    const named = passed.some((item) => this.#sideEntered.has(item));
    return named ? [assign('$target', i32(this.#numbers.get(to) ?? 0)), branch] : [branch];
  }

  #index(item: Item, around: readonly Item[]): void {
    this.#labels.set(item, `$to${this.#labels.size}`);
    if (!isLoop(item)) {
      this.#nesting.set(item, [...around, item]);
      return;
    }
    this.headers.add(item.header);
    for (const inner of item.items) this.#index(inner, [...around, item]);
  }

  #nestingOf(block: Block): Item[] {
    return this.#nesting.get(block) ?? [];
  }

  /** The items that an edge from one block to another goes into. */
  #enteredBy(from: Block, to: Block): Item[] {
    const outer = this.#nestingOf(from);
    return this.#nestingOf(to).filter((item, depth) => item !== outer[depth]);
  }

  /** Nests WebAssembly blocks so that each item starts where the block with its label ends. */
  #sequence(items: readonly Item[], opening: Wat[], emit: BlockEmitter): Wat[] {
    let code = opening;
    for (const item of items) {
      const body = isLoop(item) ? this.#loop(item, emit) : emit.block(item);
      code = [['block', `${this.#labels.get(item)}`, ...code], ...body];
    }
    return code;
  }

  #loop(loop: BlockLoop, emit: BlockEmitter): Wat[] {
    const { header, items } = loop;
    const isHeader = op('eq', target, this.#numbers.get(header) ?? 0);
    const opening = this.#sideEntered.has(loop)
      ? [['br_if', `${this.#labels.get(header)}`, isHeader], this.#dispatch(items.slice(1))]
      : [];
    const code = (): Wat => [
      'loop',
      `${this.#labels.get(loop)}again`,
      ...this.#sequence(items, opening, emit),
    ];
    return items.some(isLoop) ? [code()] : emit.innermost(code);
  }

  /** Branches to whichever of these items holds `$target`. */
  #dispatch(items: readonly Item[]): Wat {
    const targets = items.flatMap((item) =>
      blocksOf(item)
        .filter((block) => this.#numbers.has(block))
        .map((block) => ({ block, label: `${this.#labels.get(item)}` })),
    );
    const index = op('sub', target, this.#numbers.get(targets[0].block) ?? 0);
    return ['br_table', ...targets.map(({ label }) => label), index];
  }
}

/** Goes to the entry point whose address is in `$jump`, if there is one. */
function binarySearch(entryPoints: readonly [address: number, number: number][]): Wat[] {
  const middle = entryPoints.length >> 1;
  const [address, number] = entryPoints[middle];
  if (middle === 0)
    return [assign('$target', i32(number)), ['br_if', '$top', op('eq', local('$jump'), address)]];
  const [below, above] = [entryPoints.slice(0, middle), entryPoints.slice(middle)].map(
    binarySearch,
  );
  return [['if', op('lt_u', local('$jump'), address), ['then', ...below], ['else', ...above]]];
}
