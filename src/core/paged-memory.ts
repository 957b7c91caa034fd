/**
 * Large memory as machine state. Saving and restoring it cost time for what was written, and a
 * snapshot costs space for what differs from the one before, however large the memory is.
 */
import { markAsSnapshot, type PageTree } from './page-tree.ts';
import { PAGE_BYTES, type Page, packPage, unpackPage } from './pages.ts';
import type { Range } from './ranges.ts';
import { SelfSaving } from './state.ts';
import { BLOCK_BYTES, BLOCK_PAGES, rangeOfBlock, WrittenBlocks } from './written-blocks.ts';

/** The children of a node in the page tree. A node of its lowest level then holds exactly one block. */
const BRANCHES = BLOCK_PAGES;

export interface PagedMemoryOwner {
  /** Whether some pages hold only zeros, where the owner can tell that faster than JavaScript. */
  isZero?(offset: number, length: number): boolean;
  /** Some blocks no longer count as written, so the next write to them must be announced. */
  cleaned?(): void;
  /** A restore has rewritten these offsets. */
  restored?(ranges: readonly Range[]): void;
}

export class PagedMemory extends SelfSaving<PageTree> {
  readonly #words: Int32Array;
  readonly #written: WrittenBlocks;
  readonly #owner: PagedMemoryOwner;
  /** The number of blocks that the root of the tree spans. */
  readonly #span: number;
  readonly #untracked: Range[] = [];
  /** What the memory held at the last save or restore. */
  #tree: PageTree = null;

  /** `bytes` must be all zeros, and a whole number of blocks. */
  constructor(bytes: Uint8Array, owner: PagedMemoryOwner = {}) {
    super();
    this.#words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    this.#written = new WrittenBlocks(bytes.length / BLOCK_BYTES);
    this.#owner = owner;
    let span = 1;
    while (span * BLOCK_BYTES < bytes.length) span *= BRANCHES;
    this.#span = span;
  }

  /** The most of the host's memory that its writes and restores can have taken up. */
  get touchedBytes(): number {
    return this.#written.touched.size * BLOCK_BYTES;
  }

  /**
   * Reports a write. Where `isWritten` holds, later writes need no report until `cleaned` is
   * called.
   */
  markWritten(start: number, end: number): void {
    this.#written.mark(start, end);
  }

  /** Lets this range be written unannounced, at the price of comparing it at every save. */
  leaveUntracked(range: Range): void {
    this.#untracked.push(range);
  }

  isWritten(offset: number): boolean {
    return this.#written.isMarked(offset);
  }

  /** The widest range around a written offset in which `isWritten` holds. */
  writtenAround(offset: number): Range {
    return this.#written.markedAround(offset);
  }

  /** The parts of a range that may have changed since it was last asked for, restores included. */
  takeWritten(range: Range): Range[] {
    this.#markUntracked();
    const ranges = this.#written.take(range);
    if (ranges.length > 0) this.#owner.cleaned?.();
    return ranges;
  }

  /** The blocks that saves have found written since the last call. */
  takeSaved(): Range[] {
    return this.#written.takeSaved();
  }

  save(): PageTree {
    this.#markUntracked();
    for (const block of this.#written.unsaved)
      this.#tree = this.#saveBlock(this.#tree, this.#span, block);
    this.#written.saved();
    this.#owner.cleaned?.();
    markAsSnapshot(this.#tree);
    return this.#tree;
  }

  restore(tree: PageTree): void {
    this.#markUntracked();
    const blocks = new Set(this.#written.unsaved);
    const compare = (a: PageTree, b: PageTree, span: number, first: number): void => {
      if (a === b) return;
      if (span === 1) blocks.add(first);
      for (let i = 0, part = span / BRANCHES; span > 1 && i < BRANCHES; i++) {
        compare(child(a, i), child(b, i), part, first + i * part);
      }
    };
    compare(this.#tree, tree, this.#span, 0);
    for (const block of blocks) this.#restoreBlock(tree, block);
    this.#tree = tree;
    this.#written.restored(blocks);
    this.#owner.cleaned?.();
    this.#owner.restored?.([...blocks].map(rangeOfBlock));
  }

  #markUntracked(): void {
    for (const { start, end } of this.#untracked) this.markWritten(start, end);
  }

  /** Returns `node` with one block brought up to date, or `node` itself if that changes nothing. */
  #saveBlock(node: PageTree, span: number, block: number): PageTree {
    const children: (PageTree | Page)[] = node ? [...node] : Array(BRANCHES).fill(null);
    if (span > 1) {
      const index = Math.floor((block % span) / (span / BRANCHES));
      children[index] = this.#saveBlock(child(node, index), span / BRANCHES, block);
    } else {
      for (let i = 0; i < BRANCHES; i++) {
        const offset = block * BLOCK_BYTES + i * PAGE_BYTES;
        if (!children[i] && this.#owner.isZero?.(offset, PAGE_BYTES)) continue;
        children[i] = packPage(this.#page(block, i), [children[i], children[i - 1]] as Page[]);
      }
    }
    if (children.every((each, i) => each === child(node, i))) return node;
    return children.some((each) => each !== null) ? Object.freeze(children) : null;
  }

  #restoreBlock(tree: PageTree, block: number): void {
    let node = tree;
    for (let span = this.#span; span > 1; span /= BRANCHES) {
      node = child(node, Math.floor((block % span) / (span / BRANCHES)));
    }
    for (let i = 0; i < BRANCHES; i++)
      unpackPage((node?.[i] ?? null) as Page, this.#page(block, i));
  }

  #page(block: number, index: number): Int32Array {
    const start = (block * BLOCK_BYTES + index * PAGE_BYTES) / 4;
    return this.#words.subarray(start, start + PAGE_BYTES / 4);
  }
}

const child = (node: PageTree, index: number): PageTree => (node?.[index] ?? null) as PageTree;
