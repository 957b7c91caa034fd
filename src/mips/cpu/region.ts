const STEP = 4096;

/**
 * A stretch of the arena that starts as zeros and fills from one end. Only the part that stores
 * have reached is state, so that a snapshot holds kilobytes of a segment that allows megabytes.
 */
export class Region {
  /** Restoring this, which comes first, gives `bytes` the length that it was saved with. */
  private used = 0;
  private bytes: Uint8Array;
  readonly #whole: Uint8Array;
  readonly #fromTop: boolean;
  /** The offsets in the arena of the start and end of `bytes`, which are slow to ask it for. */
  #start = 0;
  #end = 0;

  constructor(whole: Uint8Array, fromTop = false) {
    this.#whole = whole;
    this.#fromTop = fromTop;
    this.bytes = this.#part(0, 0);
    Object.defineProperty(this, 'used', {
      get: () => this.bytes.length,
      set: (used: number) => {
        if (used < this.bytes.length) this.#part(used, this.bytes.length).fill(0);
        this.bytes = this.#part(0, used);
        this.#start = this.bytes.byteOffset;
        this.#end = this.#start + used;
      },
    });
    this.used = 0;
  }

  /** The offsets in the arena between which a store needs no `reach`. */
  get reached(): [start: number, end: number] {
    return [this.#start, this.#end];
  }

  /** Must come before a store to the `length` bytes at this offset in the arena. */
  reach(offset: number, length: number): void {
    if (offset >= this.#start && offset + length <= this.#end) return;
    const index = offset - this.#whole.byteOffset;
    const needed = this.#fromTop ? this.#whole.length - index : index + length;
    if (needed <= this.used) return;
    this.used = Math.min(Math.ceil(needed / STEP) * STEP, this.#whole.length);
  }

  #part(from: number, to: number): Uint8Array {
    const { length } = this.#whole;
    if (this.#fromTop) return this.#whole.subarray(length - to, length - from);
    return this.#whole.subarray(from, to);
  }
}
