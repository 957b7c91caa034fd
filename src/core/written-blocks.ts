/** Which parts of a `PagedMemory` have been written, for its saves and for a display that shows it. */
import { PAGE_BYTES } from './pages.ts';
import { mergeRanges, type Range } from './ranges.ts';

export const BLOCK_PAGES = 16;
/** A write marks a whole block, since the first write to whatever is unmarked is slow. */
export const BLOCK_BYTES = BLOCK_PAGES * PAGE_BYTES;

/** A block's flags: it was written since the last save or restore, or since `take` last gave it. */
const UNSAVED = 1;
const UNTAKEN = 2;
/** Another write to a block with both flags changes nothing here. */
const MARKED = UNSAVED | UNTAKEN;

export class WrittenBlocks {
  /** The blocks that have been written since the last save or restore. */
  readonly unsaved = new Set<number>();
  /** The blocks that have ever been written or restored. */
  readonly touched = new Set<number>();
  /** The blocks that saves have found written since the last `takeSaved`. */
  readonly #saved = new Set<number>();
  readonly #flags: Uint8Array;

  constructor(blocks: number) {
    this.#flags = new Uint8Array(blocks);
  }

  mark(start: number, end: number): void {
    for (let block = blockOf(start); block * BLOCK_BYTES < end; block++) {
      if (this.#flags[block] === MARKED) continue;
      this.#flags[block] = MARKED;
      this.unsaved.add(block);
      this.touched.add(block);
    }
  }

  isMarked(offset: number): boolean {
    return this.#flags[blockOf(offset)] === MARKED;
  }

  /** The run of marked blocks around a marked offset. */
  markedAround(offset: number): Range {
    let [first, last] = [blockOf(offset), blockOf(offset)];
    while (this.#flags[first - 1] === MARKED) first--;
    while (this.#flags[last + 1] === MARKED) last++;
    return { start: first * BLOCK_BYTES, end: (last + 1) * BLOCK_BYTES };
  }

  /** The parts of a range that have been written since their blocks were last taken. */
  take({ start, end }: Range): Range[] {
    const ranges: Range[] = [];
    for (let block = blockOf(start); block * BLOCK_BYTES < end; block++) {
      if (this.#flags[block] & UNTAKEN) ranges.push(rangeOfBlock(block));
      this.#flags[block] &= ~UNTAKEN;
    }
    return mergeRanges(ranges).map((range) => ({
      start: Math.max(start, range.start),
      end: Math.min(end, range.end),
    }));
  }

  /** The blocks that saves have found written since the last call. */
  takeSaved(): Range[] {
    const ranges = [...this.#saved].map(rangeOfBlock);
    this.#saved.clear();
    return ranges;
  }

  saved(): void {
    for (const block of this.unsaved) this.#saved.add(block);
    this.#clean();
  }

  restored(blocks: Iterable<number>): void {
    for (const block of blocks) {
      this.#flags[block] |= UNTAKEN;
      this.touched.add(block);
    }
    this.#clean();
  }

  #clean(): void {
    for (const block of this.unsaved) this.#flags[block] &= ~UNSAVED;
    this.unsaved.clear();
  }
}

const blockOf = (offset: number): number => (offset / BLOCK_BYTES) | 0;

export function rangeOfBlock(block: number): Range {
  return { start: block * BLOCK_BYTES, end: (block + 1) * BLOCK_BYTES };
}
