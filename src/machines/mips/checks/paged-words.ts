import { BufferPool } from '../../../core/buffer-pool.ts';
import { PagedMemory } from '../../../core/paged-memory.ts';
import { BLOCK_BYTES } from '../../../core/written-blocks.ts';

/**
 * Cleared buffers of checks that have ended. A grader starts several checks for each submission, and
 * their megabytes would otherwise pile up until a collection.
 */
const spare = new BufferPool<Uint8Array>(4);

/** A large array of words as machine state. A keyframe stores only the parts that changed. */
export class PagedWords {
  private readonly pages: PagedMemory;
  readonly #words: Int32Array;

  constructor(length: number) {
    const size = Math.ceil((4 * length) / BLOCK_BYTES) * BLOCK_BYTES;
    const bytes = spare.take(size) ?? new Uint8Array(size);
    this.pages = new PagedMemory(bytes);
    this.#words = new Int32Array(bytes.buffer);
  }

  get(index: number): number {
    return this.#words[index];
  }

  set(index: number, value: number): void {
    if (this.#words[index] === value) return;
    if (!this.pages.isWritten(4 * index)) this.pages.markWritten(4 * index, 4 * index + 4);
    this.#words[index] = value;
  }

  /** Leaves the memory to a later array. Call it once, and use nothing afterwards. */
  dispose(): void {
    this.pages.restore(null);
    spare.put(new Uint8Array(this.#words.buffer));
  }

  /** The words from `index` on, to be written at once. */
  writable(index: number, length: number): Int32Array {
    this.pages.markWritten(4 * index, 4 * (index + length));
    return this.#words.subarray(index, index + length);
  }
}
