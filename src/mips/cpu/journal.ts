import type { Hook } from '../boards/board.ts';

/** A loop that stores to more words than this is at work, and not waiting. */
const MOST_WORDS = 64;

/** While open, tells whether a stretch of a run has left all but the registers as they were. */
export class Journal {
  open = false;
  /** Something has happened that cannot be told by comparing memory. */
  disturbed = false;
  /** The program has asked to wait, if only for no time. */
  waited = false;
  readonly #words: Int32Array;
  readonly #indexes = new Int32Array(MOST_WORDS);
  readonly #before = new Int32Array(MOST_WORDS);
  #length = 0;

  constructor(arena: ArrayBufferLike) {
    this.#words = new Int32Array(arena);
  }

  get unchanged(): boolean {
    for (let i = 0; i < this.#length; i++) {
      if (this.#words[this.#indexes[i]] !== this.#before[i]) return false;
    }
    return !this.disturbed;
  }

  /** Opens it, or starts it afresh. */
  begin(): void {
    this.open = true;
    this.disturbed = false;
    this.waited = false;
    this.#length = 0;
  }

  disturb(): void {
    this.disturbed = true;
  }

  /** Before a hook's handler is called. */
  hooked(hook: Hook, address: number): void {
    if (this.open && !hook.quiet?.(address)) this.disturbed = true;
  }

  /** Before a store at this offset in the arena. */
  storing(offset: number): void {
    if (!this.open) return;
    const index = offset >>> 2;
    for (let i = 0; i < this.#length; i++) if (this.#indexes[i] === index) return;
    if (this.#length === MOST_WORDS) {
      this.disturbed = true;
      return;
    }
    this.#indexes[this.#length] = index;
    this.#before[this.#length++] = this.#words[index];
  }
}
