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
  readonly #words: Int32Array;
  readonly #flipWords: Int32Array;
  readonly #before: Int32Array;
  readonly #touched: Uint8Array;
  #isTouched = false;

  constructor(length: number) {
    const chunks = Math.ceil(length / 2 ** CHUNK_SHIFT);
    this.#words = new Int32Array(chunks * CHUNK_WORDS);
    this.#before = this.#words.slice();
    this.#touched = new Uint8Array(chunks);
    this.bytes = new Uint8Array(this.#words.buffer, 0, length);
    this.flips = new Uint8Array(this.#words.byteLength);
    this.#flipWords = wordsOf(this.flips);
  }

  /** Must come before a store to any of these bytes. */
  touch(start: number, end: number): void {
    const [words, before] = [this.#words, this.#before];
    const last = Math.min(this.#touched.length - 1, (end - 1) >>> CHUNK_SHIFT);
    for (let chunk = start >>> CHUNK_SHIFT; chunk <= last; chunk++) {
      if (this.#touched[chunk] !== 0) continue;
      this.#touched[chunk] = 1;
      this.#isTouched = true;
      for (let i = chunk * CHUNK_WORDS; i < (chunk + 1) * CHUNK_WORDS; i++) before[i] = words[i];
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
        flips[i] |= words[i] ^ before[i];
      }
    }
  }
}
