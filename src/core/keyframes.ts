import { pack, unpack } from './packed-snapshot.ts';
import { Bases } from './page-patches.ts';
import { EVERY_ADDRESS, mergeRanges, type Range } from './ranges.ts';
import { Opaque, type Snapshot } from './state.ts';

/** About what V8 spends on an object, with its entry in the table of reference counts. */
const OBJECT_BYTES = 120;
const VIEW_BYTES = 300;
const RANGE_BYTES = 80;

export interface Keyframe {
  readonly tick: number;
  readonly instructions: number;
  /** How many logged inputs came before it. */
  readonly inputs: number;
}

interface Stored extends Keyframe {
  readonly state: Snapshot;
  /** The RAM that is written from here to the next keyframe. It may include more. */
  written: readonly Range[];
}

/**
 * Saved states in time order, within a memory budget. Each shares with the one before it whatever
 * did not change. When the budget is spent they are thinned evenly, except near the present.
 */
export class Keyframes {
  readonly #list: Stored[] = [];
  /** How many times each part is used, so that a shared one is counted once. */
  readonly #users = new Map<object, number>();
  readonly #bases = new Bases();
  readonly #budget: number;
  readonly #nearTicks: number;
  #bytes = 0;
  /** The next snapshot shares its unchanged pages with this one. It is outside the budget. */
  #lastUnpacked: Snapshot | undefined;
  /** The tick of the latest `dropAfter`. */
  #branchTick = 0;

  constructor(budgetBytes: number, nearTicks: number) {
    this.#budget = budgetBytes;
    this.#nearTicks = nearTicks;
  }

  get last(): Keyframe {
    return this.#list[this.#list.length - 1];
  }

  /** The latest keyframe at or before a tick. */
  before(tick: number): Keyframe {
    return this.#list[this.#indexBefore(tick)];
  }

  snapshotBefore(tick: number): Snapshot {
    const { state } = this.#list[this.#indexBefore(tick)];
    this.#lastUnpacked = unpack(state, this.#lastUnpacked) as Snapshot;
    return this.#lastUnpacked;
  }

  /** The RAM that is written between the two keyframes around a tick. It may include more. */
  writtenAround(tick: number): readonly Range[] {
    return tick < this.last.tick ? this.#list[this.#indexBefore(tick)].written : EVERY_ADDRESS;
  }

  /** `written` must include all the RAM that has been written since the keyframe before this one. */
  add(keyframe: Keyframe, snapshot: Snapshot, written = EVERY_ADDRESS): void {
    const { tick, instructions, inputs } = keyframe;
    const index = this.#list.length > 0 ? this.#indexBefore(tick) : -1;
    const previous: Stored | undefined = this.#list[index];
    const isLast = previous === this.last;
    const state = pack(snapshot, previous?.state, this.#bases) as Snapshot;
    // With a spread, V8 gives each keyframe a shape of its own, and thinning is many times slower.
    const stored: Stored = { tick, instructions, inputs, state, written: [] };
    if (previous && isLast) this.#addWritten(previous, written);
    // The writes up to a branch may be known only to the keyframe before it.
    if (!isLast || tick < this.#branchTick) this.#addWritten(stored, previous.written);
    this.#list.splice(index + 1, 0, stored);
    this.#count(state, 1);
    while (this.#bytes > this.#budget && this.#list.length > 2) this.#thin(tick);
  }

  dropAfter(tick: number): void {
    for (const stored of this.#list.splice(this.#indexBefore(tick) + 1)) this.#release(stored);
    this.#branchTick = tick;
  }

  #indexBefore(tick: number): number {
    let [low, high] = [0, this.#list.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#list[middle].tick <= tick) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Drops the keyframe that leaves the smallest gap. */
  #thin(now: number): void {
    const list = this.#list;
    let [victim, smallest] = [1, Number.POSITIVE_INFINITY];
    for (let i = 1; i < list.length - 1; i++) {
      const near = Math.abs(list[i].tick - now) < this.#nearTicks;
      const gap = (list[i + 1].tick - list[i - 1].tick) * (near ? 1000 : 1);
      if (gap < smallest) [victim, smallest] = [i, gap];
    }
    this.#addWritten(list[victim - 1], list[victim].written);
    this.#release(list.splice(victim, 1)[0]);
  }

  #addWritten(stored: Stored, ranges: readonly Range[]): void {
    const merged = mergeRanges([...stored.written, ...ranges]);
    this.#bytes += RANGE_BYTES * (merged.length - stored.written.length);
    stored.written = merged;
  }

  #release({ state, written }: Stored): void {
    this.#bytes -= RANGE_BYTES * written.length;
    this.#count(state, -1);
  }

  #count(part: unknown, change: 1 | -1): void {
    if (typeof part !== 'object' || part === null) return;
    const before = this.#users.get(part) ?? 0;
    if (before + change === 0) this.#users.delete(part);
    else this.#users.set(part, before + change);
    if (before > 0 && before + change > 0) return;

    if (change < 0 && part instanceof Int32Array) this.#bases.forget(part);
    const isLeaf = ArrayBuffer.isView(part) || part instanceof Opaque;
    const fields = isLeaf ? [] : Object.values(part);
    this.#bytes +=
      change * (isLeaf ? VIEW_BYTES + part.byteLength : OBJECT_BYTES + 16 * fields.length);
    for (const field of fields) this.#count(field, change);
  }
}
