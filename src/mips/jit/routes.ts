/**
 * The ways between a region's blocks. Going on is a branch out of a WebAssembly block, and going
 * back is a branch to a loop. A loop can only be entered at its top, so one that has a door
 * elsewhere starts by looking at `$target`, as the region itself does.
 */
import { assign, i32, local, op, type Wat } from '../cpu/lower.ts';
import { type Block, blocksOf, type Flow, type Item, isLoop, type Loop } from './flow.ts';

const target = local('$target');

export interface Emitter {
  block(block: Block): Wat[];
  /** May put code ahead of a loop that has none inside it. */
  innermost(loop: () => Wat): Wat[];
}

export class Routes {
  /** In the order of the code. */
  readonly blocks: readonly Block[];
  readonly headers = new Set<Block>();
  /** The most instructions that can run before a loop's header, where the budget is checked. */
  readonly longest: number;
  /** The numbers of the entries, by address. */
  readonly entries = new Map<number, number>();
  readonly #items: readonly Item[];
  /** For each block, the loops around it from the outside in, and then itself. */
  readonly #paths = new Map<Block, Item[]>();
  /** The blocks that `$target` can name. */
  readonly #numbers = new Map<Block, number>();
  /** The loops that are entered elsewhere than at their headers. */
  readonly #porous = new Set<Item>();
  readonly #labels = new Map<Item, string>();

  constructor({ items, entries }: Flow) {
    this.#items = items;
    this.blocks = items.flatMap(blocksOf);
    for (const item of items) this.#chart(item, []);

    const doors = new Set(entries);
    const enter = (block: Block, path: readonly Item[]): void => {
      for (const item of path) {
        if (!isLoop(item) || item.header === block) continue;
        this.#porous.add(item);
        doors.add(block);
      }
    };
    for (const block of entries) enter(block, this.#pathOf(block));
    for (const from of this.blocks) {
      for (const to of from.successors) enter(to, this.#descent(from, to));
    }
    for (const block of this.blocks) {
      if (entries.has(block)) this.entries.set(block.start, this.#numbers.size);
      if (doors.has(block)) this.#numbers.set(block, this.#numbers.size);
    }

    const lengths = new Map<Block, number>();
    for (const block of this.blocks.toReversed()) {
      const onward = block.successors.filter((next) => !this.headers.has(next));
      const rest = Math.max(0, ...onward.map((next) => lengths.get(next) ?? 0));
      lengths.set(block, block.instructions.length + (block.slot ? 1 : 0) + rest);
    }
    this.longest = Math.max(0, ...lengths.values());
  }

  /** `$target` is always below this. */
  get doors(): number {
    return this.#numbers.size;
  }

  /** The whole region, which starts at `$target`, and starts again on a branch to `$top`. */
  arrange(emit: Emitter): Wat {
    return ['loop', '$top', ...this.#sequence(this.#items, [this.#dispatch(this.#items)], emit)];
  }

  goTo(from: Block, to: Block): Wat[] {
    const around = this.#pathOf(from).find((item) => isLoop(item) && item.header === to);
    const passed = around ? [around] : this.#descent(from, to);
    const label = this.#labels.get(passed[0]);
    const branch = ['br', around ? `${label}again` : `${label}`];
    const named = passed.some((item) => this.#porous.has(item));
    return named ? [assign('$target', i32(this.#numbers.get(to) ?? 0)), branch] : [branch];
  }

  #chart(item: Item, around: readonly Item[]): void {
    this.#labels.set(item, `$to${this.#labels.size}`);
    if (!isLoop(item)) {
      this.#paths.set(item, [...around, item]);
      return;
    }
    this.headers.add(item.header);
    for (const inner of item.items) this.#chart(inner, [...around, item]);
  }

  #pathOf(block: Block): Item[] {
    return this.#paths.get(block) ?? [];
  }

  /** The items that a way from one block to another goes into. */
  #descent(from: Block, to: Block): Item[] {
    const outer = this.#pathOf(from);
    return this.#pathOf(to).filter((item, depth) => item !== outer[depth]);
  }

  /** Each item follows the end of the WebAssembly block that has its label. */
  #sequence(items: readonly Item[], opening: Wat[], emit: Emitter): Wat[] {
    let code = opening;
    for (const item of items) {
      const body = isLoop(item) ? this.#loop(item, emit) : emit.block(item);
      code = [['block', `${this.#labels.get(item)}`, ...code], ...body];
    }
    return code;
  }

  #loop(loop: Loop, emit: Emitter): Wat[] {
    const { header, items } = loop;
    const isHeader = op('eq', target, this.#numbers.get(header) ?? 0);
    const opening = this.#porous.has(loop)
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
    const doors = items.flatMap((item) =>
      blocksOf(item)
        .filter((block) => this.#numbers.has(block))
        .map((block) => ({ block, label: `${this.#labels.get(item)}` })),
    );
    const index = op('sub', target, this.#numbers.get(doors[0].block) ?? 0);
    return ['br_table', ...doors.map(({ label }) => label), index];
  }
}
