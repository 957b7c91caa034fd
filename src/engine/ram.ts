/** Guest RAM: where it lies in the arena, and access to it that no device or hook sees. */
import { PagedMemory } from '../core/paged-memory.ts';
import type { Range } from '../core/ranges.ts';
import { BLOCK_BYTES } from '../core/written-blocks.ts';
import type { Ram } from './bus.ts';
import { RAM, wholeBlocks } from './layout.ts';
import type { RamScanner } from './ram-scanner.ts';

export interface RamSegment extends Ram {
  /** An address plus this is its offset in the arena. */
  readonly shift: number;
}

export interface RamListener {
  /** A save, a restore or `takeWritten` has marked blocks as clean, so stores must miss again. */
  cleaned(): void;
  /** These addresses have been written by other means than a store instruction. */
  changed(ranges: readonly Range[]): void;
}

/** Gives each range of RAM whole blocks of the arena, and says where the last of them ends. */
export function placeRam(ranges: readonly Ram[]): { segments: RamSegment[]; end: number } {
  let free = RAM;
  const segments = ranges.map(({ start, end, untracked = false }) => {
    const first = start - (start % BLOCK_BYTES);
    const shift = free - first;
    free += wholeBlocks(end - first);
    return { start, end, untracked, shift };
  });
  return { segments, end: free };
}

export class GuestRam {
  private readonly pages: PagedMemory;
  readonly #words: Int32Array;
  readonly #segments: readonly RamSegment[];
  readonly #scanner: RamScanner;
  readonly #listener: RamListener;

  constructor(
    arena: ArrayBufferLike,
    ranges: readonly Ram[],
    scanner: RamScanner,
    listener: RamListener,
  ) {
    const { segments, end } = placeRam(ranges);
    this.#words = new Int32Array(arena);
    this.#segments = segments;
    this.#scanner = scanner;
    this.#listener = listener;
    this.pages = new PagedMemory(new Uint8Array(arena, RAM, end - RAM), {
      isZero: (offset, length) => scanner.isZero(RAM + offset, length),
      cleaned: () => listener.cleaned(),
      restored: (blocks) => listener.changed(blocks.map((block) => this.#addressesOf(block))),
    });
    for (const each of segments) if (each.untracked) this.pages.leaveUntracked(inPages(each, each));
  }

  get touchedBytes(): number {
    return this.pages.touchedBytes;
  }

  segmentAt(address: number): RamSegment | undefined {
    for (const each of this.#segments) if (address >= each.start && address < each.end) return each;
    return undefined;
  }

  /**
   * A view that stays valid, cut short at the end of the segment's last word. Write through it only
   * where the RAM is `untracked`.
   */
  view(address: number, length: number): Uint8Array {
    const segment = this.segmentAt(address);
    if (!segment) return new Uint8Array(0);
    const fitting = Math.min(length, Math.ceil(segment.end / 4) * 4 - address);
    return new Uint8Array(this.#words.buffer, address + segment.shift, fitting);
  }

  /** Quickly tells whether a `view` has changed. See `RamScanner`. */
  versionOf(view: Uint8Array): number | undefined {
    return this.#scanner.versionOf(view);
  }

  /** The signed word that holds this address. */
  wordAt(address: number): number | undefined {
    const segment = this.segmentAt(address);
    return segment && this.#words[(address + segment.shift) >>> 2];
  }

  /** Writes as much as fits in the segment, as a loader or a DMA engine does. */
  write(address: number, bytes: Uint8Array): void {
    const target = this.view(address, bytes.length);
    const range = { start: address, end: address + target.length };
    target.set(bytes.subarray(0, target.length));
    this.markWritten(range);
    this.#listener.changed([range]);
  }

  /**
   * The parts of a range, such as a framebuffer, that may have changed since they were last asked
   * for. They come in blocks of 64 KiB, so two callers must not share a block.
   */
  takeWritten(range: Range): Range[] {
    const segment = this.segmentAt(range.start);
    if (!segment) return [];
    const inside = { start: range.start, end: Math.min(range.end, segment.end) };
    return this.pages.takeWritten(inPages(inside, segment)).map((each) => inGuest(each, segment));
  }

  /** What saves have found written since the last call. */
  takeSaved(): Range[] {
    return this.pages.takeSaved().map((each) => this.#addressesOf(each));
  }

  clear(): void {
    this.pages.restore(null);
  }

  markWritten(range: Range): void {
    const segment = this.segmentAt(range.start);
    if (!segment) return;
    this.pages.markWritten(range.start + segment.shift - RAM, range.end + segment.shift - RAM);
  }

  /** Whether this address's block is already marked as written. */
  isWritten(address: number, segment: RamSegment): boolean {
    return this.pages.isWritten(address + segment.shift - RAM);
  }

  /** The range around a written address in which stores need not mark anything as written. */
  writtenAround(address: number, segment: RamSegment): Range {
    return inGuest(this.pages.writtenAround(address + segment.shift - RAM), segment);
  }

  #addressesOf(block: Range): Range {
    const segment = this.#segments.find((each) => inPages(each, each).end > block.start);
    return inGuest(block, segment as RamSegment);
  }
}

function inPages({ start, end }: Range, { shift }: RamSegment): Range {
  return { start: start + shift - RAM, end: end + shift - RAM };
}

function inGuest({ start, end }: Range, { shift }: RamSegment): Range {
  return { start: start - shift + RAM, end: end - shift + RAM };
}
