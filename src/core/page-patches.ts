/**
 * How keyframes store a `PagedMemory`'s snapshot. A sprite that moves over a detailed background
 * changes a few words of many pages, so such a page is kept as a patch to an earlier one. Snapshots
 * themselves have no patches, so that equal memories give equal snapshots.
 */
import { firstDifference } from './difference.ts';
import type { PageTree } from './page-tree.ts';
import { PAGE_WORDS, type Page, packPage, sameWords, unpackPage } from './pages.ts';

/** A page of fewer numbers than this takes less room than any patch. */
const SMALLEST_PATCHED = 128;
/** A patch may be this share of its page's size. Beyond that, the page is the base of later ones. */
const LARGEST_SHARE = 1 / 3;

/** A page without runs is hashed by a sample of its words, so that a similar one may be found too. */
const SAMPLE_STEP = 31;

/** The pages that keyframes hold, by their hashes, so that what a game shows again is found again. */
export class Bases {
  readonly #pages = new Map<number, Int32Array>();

  /** Gives the page as it is best kept. If that is itself, later ones may be kept as patches to it. */
  store(page: Int32Array): StoredPart {
    const hash = hashOf(page);
    const seen = this.#pages.get(hash);
    const found = seen && (sameWords(page, seen) ? seen : patch(page, seen));
    if (!found) this.#pages.set(hash, page);
    return found ?? page;
  }

  /** No keyframe holds this page any longer. */
  forget(page: Int32Array): void {
    const hash = hashOf(page);
    if (this.#pages.get(hash) === page) this.#pages.delete(hash);
  }
}

function hashOf(page: Int32Array): number {
  const step = page.length < PAGE_WORDS ? 1 : SAMPLE_STEP;
  let hash = page.length;
  for (let i = 0; i < page.length; i += step)
    hash = Math.imul(hash + page[i], 0x9e3779b1) ^ (hash >>> 15);
  // V8 keeps an integer this small with no object of its own.
  return hash >> 1;
}

class Patch {
  readonly base: Int32Array;
  /** For each stretch that differs: where it starts, its length, and its words. */
  readonly edits: Int32Array;

  constructor(base: Int32Array, edits: Int32Array) {
    this.base = base;
    this.edits = edits;
  }
}

type Part = PageTree | Page;
type StoredPart = readonly StoredPart[] | Page | Patch;

/** What each part of a snapshot has been stored as, so that what snapshots share stays shared. */
const STORED = new WeakMap<NonNullable<Part>, StoredPart>();
const [wordsA, wordsB, edits] = [0, 1, 2].map(() => new Int32Array(PAGE_WORDS));

export class PatchedTree {
  readonly root: StoredPart;

  constructor(tree: PageTree, previous: PatchedTree | undefined, bases: Bases) {
    this.root = store(tree, previous?.root ?? null, bases);
  }

  /** It shares what it can with `previous`, so that a restore from one to the other has less to do. */
  toTree(previous: PageTree): PageTree {
    return load(this.root, previous) as PageTree;
  }
}

function store(part: Part, previous: StoredPart, bases: Bases): StoredPart {
  if (!part || part === previous) return part;
  let stored = STORED.get(part);
  if (stored) return stored;
  if (part instanceof Int32Array) {
    const lastBase = previous instanceof Patch ? previous.base : (previous as Page);
    stored = patch(part, lastBase) ?? bases.store(part);
  } else {
    const children = part.map((child, i) =>
      store(child, (previous as StoredPart[])?.[i] ?? null, bases),
    );
    stored = children.every((child, i) => child === part[i]) ? part : children;
  }
  if (stored !== part) STORED.set(part, stored);
  return stored;
}

function load(stored: StoredPart, previous: Part): Part {
  if (!stored || stored instanceof Int32Array || Object.isFrozen(stored)) return stored as Part;
  if (previous && STORED.get(previous) === stored) return previous;
  const part =
    stored instanceof Patch
      ? apply(stored)
      : Object.freeze(stored.map((child, i) => load(child, (previous as PageTree)?.[i] ?? null)));
  if (part) STORED.set(part, stored);
  return part;
}

/** Gives the base itself if it is the same, and null if it is too different. */
function patch(page: Int32Array, base: Page): Patch | Page {
  if (!base || page.length < SMALLEST_PATCHED) return null;
  const [words, old] = [unpacked(page, wordsA), unpacked(base, wordsB)];
  const most = page.length * LARGEST_SHARE;
  let length = 0;
  for (
    let at = firstDifference(words, old);
    at < PAGE_WORDS;
    at = firstDifference(words, old, at)
  ) {
    const header = length;
    edits[header] = at;
    length += 2;
    while (at < PAGE_WORDS && words[at] !== old[at] && length <= most)
      edits[length++] = words[at++];
    if (length > most) return null;
    edits[header + 1] = at - edits[header];
  }
  return length === 0 ? base : new Patch(base, edits.slice(0, length));
}

function apply({ base, edits }: Patch): Page {
  unpackPage(base, wordsA);
  for (let i = 0; i < edits.length; i += 2 + edits[i + 1]) {
    for (let k = 0; k < edits[i + 1]; k++) wordsA[edits[i] + k] = edits[i + 2 + k];
  }
  return packPage(wordsA, []);
}

function unpacked(page: Int32Array, spare: Int32Array): Int32Array {
  if (page.length === PAGE_WORDS) return page;
  unpackPage(page, spare);
  return spare;
}
