/** Fills and flushes the TLBs, in which generated code looks up the addresses that are plain RAM. */
import type { Range } from '../core/ranges.ts';
import { type Access, TLB_ENTRY, tlbOf, tlbSlot } from './layout.ts';

/** Addresses at which one kind of access is a plain move. It holds until the next flush. */
export interface TlbEntry extends Range {
  /** An address plus this is its offset in the arena. */
  readonly shift: number;
}

export class Tlb {
  readonly #onFlush: (loadsToo: boolean) => void;
  readonly #cells: Uint32Array;
  /** The offsets of the filled slots. */
  readonly #filled = { load: new Set<number>(), store: new Set<number>() };
  /** The ends of the ranges that stores may have cached, by their starts. */
  readonly #writable = new Map<number, number>();

  /** `onFlush` is for the inline caches, which hold copies of entries. */
  constructor(arena: ArrayBufferLike, onFlush: (loadsToo: boolean) => void) {
    this.#onFlush = onFlush;
    this.#cells = new Uint32Array(arena);
  }

  fill(access: Access, address: number, { start, end, shift }: TlbEntry): void {
    const slot = tlbOf(access) + tlbSlot(address) * TLB_ENTRY.bytes;
    this.#cells[(slot + TLB_ENTRY.start) / 4] = start;
    this.#cells[(slot + TLB_ENTRY.length) / 4] = end - start;
    this.#cells[(slot + TLB_ENTRY.offset) / 4] = start + shift;
    this.#filled[access === 'load' ? 'load' : 'store'].add(slot);
    if (access !== 'load') this.#writable.set(start, Math.max(end, this.#writable.get(start) ?? 0));
  }

  /** Makes stores to this address miss again. */
  protect(address: number): void {
    for (const [start, end] of this.#writable) {
      if (address >= start && address < end) this.flushStores();
    }
  }

  flushStores(): void {
    if (this.#writable.size === 0) return;
    this.#empty(this.#filled.store);
    this.#writable.clear();
    this.#onFlush(false);
  }

  flush(): void {
    this.#empty(this.#filled.load);
    this.#empty(this.#filled.store);
    this.#writable.clear();
    this.#onFlush(true);
  }

  #empty(slots: Set<number>): void {
    for (const slot of slots) this.#cells[(slot + TLB_ENTRY.length) / 4] = 0;
    slots.clear();
  }
}
