import { BLOCK_BYTES, PagedMemory } from '../../../core/paged-memory.ts';

/** A large array of words as machine state. A keyframe pays only for the parts that changed. */
export class PagedWords {
  private readonly pages: PagedMemory;
  readonly #words: Int32Array;

  constructor(length: number) {
    const bytes = new Uint8Array(Math.ceil((4 * length) / BLOCK_BYTES) * BLOCK_BYTES);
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

  /** The words from `index` on, to be written at once. */
  writable(index: number, length: number): Int32Array {
    this.pages.markWritten(4 * index, 4 * (index + length));
    return this.#words.subarray(index, index + length);
  }
}
