import { PagedMemory } from '../../../core/paged-memory.ts';
import { BLOCK_BYTES } from '../../../core/written-pages.ts';

/**
 * Cleared buffers of checks that have ended. A grader starts several checks for each submission, and
 * their megabytes would otherwise pile up until a collection.
 */
const spare: Uint8Array[] = [];
const MOST_SPARE = 4;

/** A large array of words as machine state. A keyframe pays only for the parts that changed. */
export class PagedWords {
  private readonly pages: PagedMemory;
  readonly #words: Int32Array;

  constructor(length: number) {
    const size = Math.ceil((4 * length) / BLOCK_BYTES) * BLOCK_BYTES;
    const index = spare.findIndex((each) => each.length === size);
    const bytes = index < 0 ? new Uint8Array(size) : spare.splice(index, 1)[0];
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
    if (spare.push(new Uint8Array(this.#words.buffer)) > MOST_SPARE) spare.shift();
  }

  /** The words from `index` on, to be written at once. */
  writable(index: number, length: number): Int32Array {
    this.pages.markWritten(4 * index, 4 * (index + length));
    return this.#words.subarray(index, index + length);
  }
}
