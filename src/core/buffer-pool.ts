/** Keeps large, cleared buffers for reuse, since making new ones brings on a full collection. */
export class BufferPool<Item extends { readonly buffer: ArrayBufferLike }> {
  readonly #items: Item[] = [];
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** The latest one of exactly this size, if there is any. */
  take(bytes: number): Item | undefined {
    const index = this.#items.findLastIndex(({ buffer }) => buffer.byteLength === bytes);
    return index < 0 ? undefined : this.#items.splice(index, 1)[0];
  }

  /** A full pool drops its oldest. */
  put(item: Item): void {
    if (this.#items.push(item) > this.#capacity) this.#items.shift();
  }
}
