/** A `PagedMemory`'s snapshot. Keyframes need this much of it, and a cartridge need load no more. */
import type { Page } from './pages.ts';

/** A frozen tree with pages for leaves. Null stands for zeros at any level. */
export type PageTree = readonly (PageTree | Page)[] | null;

const SAVED = new WeakSet<object>();

/** Tells a `PagedMemory`'s snapshot from the other frozen values in a machine's. */
export const isPageTree = (part: unknown): part is PageTree => SAVED.has(part as object);

export function markAsSnapshot(tree: PageTree): void {
  if (tree) SAVED.add(tree);
}
