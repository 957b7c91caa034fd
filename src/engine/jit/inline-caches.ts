/**
 * An inline cache is a copy of a TLB entry that belongs to one place in compiled code. One comparison
 * with it checks range and alignment. It is data in the arena, so compiled code knows nothing of
 * devices, hooks or the framebuffer, and never goes stale when those move.
 */
import type { EngineContext } from '../context.ts';
import type { Size } from '../language.ts';
import { type Access, INLINE_CACHE, INLINE_CACHES, MOST_INLINE_CACHES } from '../layout.ts';

/** An inline cache as the compiler describes it. It serves accesses at offsets from one base. */
export interface InlineCache {
  /** The addresses of the instructions that use it. */
  readonly users: readonly number[];
  readonly access: Access;
  readonly size: Size;
  /** The address is a constant, so the base is zero. */
  readonly fixed: boolean;
  /** The least offset from the base, and how far the greatest lies beyond that. */
  readonly lowest: number;
  readonly span: number;
  /** Where it is in the arena. */
  readonly slot: number;
}

/** Allocates inline caches in the arena. A cache keeps its slot when its region is compiled again. */
export class InlineCacheSlots {
  readonly loads: number[] = [];
  readonly stores: number[] = [];
  readonly #slots = new Map<string, number>();

  /** Returns undefined when there is no more room. */
  of({ users, access, size, fixed, lowest, span }: Omit<InlineCache, 'slot'>): number | undefined {
    const key = `${access} ${size} ${lowest} ${span} ${fixed ? '' : users[0]}`;
    if (!this.#slots.has(key) && this.#slots.size < MOST_INLINE_CACHES) {
      const slot = INLINE_CACHES + this.#slots.size * INLINE_CACHE.bytes;
      this.#slots.set(key, slot);
      (access === 'load' ? this.loads : this.stores).push(slot);
    }
    return this.#slots.get(key);
  }
}

/**
 * Fills a cache that has missed with this base. Returns whether the miss is likely to recur: the
 * cache held another range, or no range serves the access.
 */
export function refill(
  cache: InlineCache,
  base: number,
  context: EngineContext,
  arena: DataView,
): boolean {
  const { access, size, lowest, span, slot } = cache;
  const address = (base + lowest) >>> 0;
  const segment = context.ram.segmentAt(address);
  if (!segment) return true;
  // The first store to a block since a keyframe misses by design, wherever in the span it falls.
  const last = Math.min(address + span, segment.end - 1);
  const expected =
    access !== 'load' && ![address, last].every((each) => context.ram.isWritten(each, segment));
  if (expected) context.ram.markWritten({ start: address, end: last + 1 });
  const entry = context.memory.fillTlb(access, address);
  if (!entry) return true;

  const wasEmpty = arena.getUint32(slot + INLINE_CACHE.count, true) === 0;
  const start = Math.ceil(entry.start / size) * size;
  const count = Math.max(0, Math.floor((entry.end - start - span) / size));
  const hits = address % size === 0 && address >= start && address < start + count * size;
  const lowestBase = start - lowest;
  arena.setUint32(slot + INLINE_CACHE.start, lowestBase, true);
  arena.setInt32(slot + INLINE_CACHE.start + 4, Math.floor(lowestBase / 2 ** 32), true);
  // Code for a fixed address tests only that the count is not zero.
  arena.setUint32(slot + INLINE_CACHE.count, hits ? count : 0, true);
  arena.setUint32(slot + INLINE_CACHE.shift, entry.shift + lowest, true);
  return !hits || !(wasEmpty || expected);
}
