/** Which parts of a `PagedMemory` have been written, for its saves and for a display that shows it. */
import { PAGE_BYTES } from './pages.ts';
import { mergeRanges, type Range } from './ranges.ts';

export const BLOCK_PAGES = 16;
/** A write marks a whole block as a rule, since the first write to whatever is unmarked is slow. */
export const BLOCK_BYTES = BLOCK_PAGES * PAGE_BYTES;
const EVERY_PAGE = 2 ** BLOCK_PAGES - 1;

/** A set of a block's pages is a number, with a bit for each. */
export class WrittenPages {
  /** By block, the pages that have been written since the last save or restore. */
  readonly unsaved = new Map<number, number>();
  /** In the blocks of this range, a write marks only its own pages. */
  byPage: Range = { start: 0, end: 0 };
  /** The pages that saves have found written since the last `takeSaved`. */
  readonly #saved = new Map<number, number>();
  /** The pages that have been written since `take` last gave their block. */
  readonly #untaken: Uint16Array;
  /** The pages that are both unsaved and untaken, so that a write to them changes nothing here. */
  readonly #marked: Uint16Array;

  constructor(blocks: number) {
    this.#untaken = new Uint16Array(blocks);
    this.#marked = new Uint16Array(blocks);
  }

  mark(start: number, end: number): void {
    for (let block = blockOf(start); block * BLOCK_BYTES < end; block++) {
      if (this.#marked[block] === EVERY_PAGE) continue;
      const isByPage = block >= blockOf(this.byPage.start) && block * BLOCK_BYTES < this.byPage.end;
      const pages = isByPage ? pagesIn(block, start, end) : EVERY_PAGE;
      this.#untaken[block] |= pages;
      this.#marked[block] |= pages;
      addPages(this.unsaved, block, pages);
    }
  }

  isMarked(offset: number): boolean {
    return (
      ((this.#marked[blockOf(offset)] >> (((offset / PAGE_BYTES) | 0) % BLOCK_PAGES)) & 1) === 1
    );
  }

  /** The run of marked pages around a marked offset. */
  markedAround(offset: number): Range {
    const marked = this.#marked;
    let [first, last] = [blockOf(offset), blockOf(offset)];
    let start = offset - (offset % PAGE_BYTES);
    let end = start;
    if (marked[first] === EVERY_PAGE) {
      while (marked[first - 1] === EVERY_PAGE) first--;
      while (marked[last + 1] === EVERY_PAGE) last++;
      [start, end] = [first * BLOCK_BYTES, (last + 1) * BLOCK_BYTES];
    }
    while (start > 0 && this.isMarked(start - PAGE_BYTES)) start -= PAGE_BYTES;
    while (this.isMarked(end)) end += PAGE_BYTES;
    return { start, end };
  }

  /** The parts of a range that have been written since their blocks were last taken. */
  take({ start, end }: Range): Range[] {
    const ranges: Range[] = [];
    for (let block = blockOf(start); block * BLOCK_BYTES < end; block++) {
      const pages = this.#untaken[block] & pagesIn(block, start, end);
      if (pages === 0) continue;
      this.#untaken[block] = 0;
      this.#marked[block] = 0;
      ranges.push(...rangesOf(block, pages));
    }
    return mergeRanges(ranges).map((range) => ({
      start: Math.max(start, range.start),
      end: Math.min(end, range.end),
    }));
  }

  /** What saves have found written since the last call. No range spans two blocks. */
  takeSaved(): Range[] {
    const ranges = [...this.#saved].flatMap(([block, pages]) => rangesOf(block, pages));
    this.#saved.clear();
    return ranges;
  }

  saved(): void {
    for (const [block, pages] of this.unsaved) addPages(this.#saved, block, pages);
    this.#clean();
  }

  restored(blocks: Iterable<number>): void {
    for (const block of blocks) this.#untaken[block] = EVERY_PAGE;
    this.#clean();
  }

  #clean(): void {
    for (const block of this.unsaved.keys()) this.#marked[block] = 0;
    this.unsaved.clear();
  }
}

const blockOf = (offset: number): number => (offset / BLOCK_BYTES) | 0;

/** A bit for each page of a block that some offsets overlap. */
function pagesIn(block: number, start: number, end: number): number {
  const first = Math.max(0, Math.floor(start / PAGE_BYTES) - block * BLOCK_PAGES);
  const beyond = Math.min(BLOCK_PAGES, Math.ceil(end / PAGE_BYTES) - block * BLOCK_PAGES);
  return (1 << beyond) - (1 << first);
}

function addPages(blocks: Map<number, number>, block: number, pages: number): void {
  blocks.set(block, (blocks.get(block) ?? 0) | pages);
}

/** The offsets of some of a block's pages. */
function rangesOf(block: number, pages: number): Range[] {
  const first = block * BLOCK_BYTES;
  if (pages === EVERY_PAGE) return [{ start: first, end: first + BLOCK_BYTES }];
  const ranges = [];
  for (let rest = pages, start = first; rest > 0; rest >>= 1, start += PAGE_BYTES) {
    if (rest & 1) ranges.push({ start, end: start + PAGE_BYTES });
  }
  return ranges;
}
