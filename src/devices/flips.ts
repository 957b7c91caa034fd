/**
 * A display that is plain memory hears of no store, so its board keeps "flips" beside the memory:
 * for each byte, the bits that have changed since the display last asked.
 */

/** Calls `each` with every word of flips that is not 0, and clears it. */
export function takeFlips(flips: Int32Array, each: (index: number, bits: number) => void): void {
  for (let i = 0; i < flips.length; i++) {
    if (flips[i] === 0) continue;
    each(i, flips[i]);
    flips[i] = 0;
  }
}

/** The same, a byte at a time. */
export function takeByteFlips(flips: Int32Array, each: (at: number, bits: number) => void): void {
  takeFlips(flips, (index, word) => {
    for (let at = 4 * index, bits = word; bits !== 0; at++, bits >>>= 8) {
      if (bits & 0xff) each(at, bits & 0xff);
    }
  });
}

export function wordsOf(bytes: Uint8Array): Int32Array {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
}
