/** How a keyframe holds a snapshot: in parts that it can share with the keyframe before it. */
import { type Bases, PatchedTree } from './page-patches.ts';
import { isPageTree, type PageTree } from './page-tree.ts';
import { PAGE_BYTES, PAGE_WORDS, type Page, packPage, unpackPage } from './pages.ts';
import type { Snapshot } from './state.ts';

/** A large typed array, cut into pages. */
class Paged {
  readonly length: number;
  readonly pages: readonly Page[];

  constructor(length: number, pages: readonly Page[]) {
    this.length = length;
    this.pages = pages;
  }
}

/** Returns `previous` itself wherever it holds the same. */
export function pack(part: unknown, previous: unknown, bases: Bases): unknown {
  if (part instanceof Uint8Array) {
    if (part.length >= PAGE_BYTES) return packPages(part, previous);
    return previous instanceof Uint8Array && same(part, previous) ? previous : part;
  }
  if (isPageTree(part)) {
    const before = previous instanceof PatchedTree ? previous : undefined;
    const patched = new PatchedTree(part, before, bases);
    return patched.root === before?.root ? before : patched;
  }
  if (Object.isFrozen(part)) return part;
  const before = (previous ?? {}) as Snapshot;
  const entries = Object.entries(part as Snapshot).map(
    ([key, field]) => [key, pack(field, before[key], bases)] as const,
  );
  const unchanged = previous && entries.every(([key, field]) => field === before[key]);
  return unchanged ? previous : Object.fromEntries(entries);
}

function packPages(bytes: Uint8Array, previous: unknown): Paged {
  const before = previous instanceof Paged ? previous : new Paged(0, []);
  const words = new Int32Array(PAGE_WORDS);
  const wordBytes = new Uint8Array(words.buffer);
  const pages: Page[] = [];
  for (let start = 0; start < bytes.length; start += PAGE_BYTES) {
    const page = bytes.subarray(start, start + PAGE_BYTES);
    wordBytes.fill(0, page.length).set(page);
    pages.push(packPage(words, [before.pages[pages.length], pages.at(-1)]));
  }
  const unchanged = before.length === bytes.length && same(pages, before.pages);
  return unchanged ? before : new Paged(bytes.length, pages);
}

/** `previous` is the same part of any snapshot that was unpacked earlier. */
export function unpack(part: unknown, previous: unknown): unknown {
  if (part instanceof PatchedTree) return part.toTree((previous ?? null) as PageTree);
  if (part instanceof Paged) {
    const words = new Int32Array(part.pages.length * PAGE_WORDS);
    for (const [index, page] of part.pages.entries()) {
      unpackPage(page, words.subarray(index * PAGE_WORDS, (index + 1) * PAGE_WORDS));
    }
    return new Uint8Array(words.buffer, 0, part.length);
  }
  if (part instanceof Uint8Array || Object.isFrozen(part)) return part;
  return Object.fromEntries(
    Object.entries(part as Snapshot).map(([key, field]) => [
      key,
      unpack(field, (previous as Snapshot | undefined)?.[key]),
    ]),
  );
}

function same(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
