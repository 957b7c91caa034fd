import { wordsOf } from '../../devices/flips.ts';

const CHUNK_WORDS = 64;
const CHUNK_SHIFT = 8;

/**
 * Keeps the flips of a display's memory. A pass of the loop takes no time, so what it rubs out and
 * draws again has not changed: each chunk that it touches is compared with how it found it.
 */
export class PassMemory {
  readonly bytes: Uint8Array;
  readonly flips: Uint8Array;
  /** The memory, and from `#before` on, the touched chunks as they were. */
  readonly #words: Int32Array;
  readonly #flipWords: Int32Array;
  readonly #before: number;
  readonly #touched: Uint8Array;
  #isTouched = false;

  constructor(length: number) {
    const chunks = Math.ceil(length / 2 ** CHUNK_SHIFT);
    this.#before = chunks * CHUNK_WORDS;
    this.#words = new Int32Array(2 * this.#before);
    this.#touched = new Uint8Array(chunks);
    this.bytes = new Uint8Array(this.#words.buffer, 0, length);
    this.flips = new Uint8Array(4 * this.#before);
    this.#flipWords = wordsOf(this.flips);
  }

  /** Must come before a store to these bytes, of which there is one unless `end` says. */
  touch(start: number, end = start + 1): void {
    const touched = this.#touched;
    const last = (end - 1) >>> CHUNK_SHIFT;
    for (let chunk = start >>> CHUNK_SHIFT; chunk <= last && chunk < touched.length; chunk++) {
      if (touched[chunk] === 0) this.#save(chunk);
    }
  }

  compare(): void {
    if (!this.#isTouched) return;
    this.#isTouched = false;
    const words = this.#words;
    const before = this.#before;
    const flips = this.#flipWords;
    for (let chunk = 0; chunk < this.#touched.length; chunk++) {
      if (this.#touched[chunk] === 0) continue;
      this.#touched[chunk] = 0;
      for (let i = chunk * CHUNK_WORDS; i < (chunk + 1) * CHUNK_WORDS; i++) {
        flips[i] |= words[i] ^ words[before + i];
      }
    }
  }

  #save(chunk: number): void {
    const first = chunk * CHUNK_WORDS;
    this.#touched[chunk] = 1;
    this.#isTouched = true;
    this.#words.copyWithin(this.#before + first, first, first + CHUNK_WORDS);
  }
}
