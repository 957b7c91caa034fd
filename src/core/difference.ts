export type Words = Int32Array | Uint32Array | Uint8Array;

/**
 * The first index from `start` on at which two arrays differ under `mask`, or else the length of the first.
 * Grading compares pictures after every frame, and four steps at a time are about twice as fast.
 */
export function firstDifference(a: Words, b: Words, start = 0, mask = -1): number {
  const { length } = a;
  let i = start;
  for (; i + 4 <= length; i += 4) {
    if (
      ((a[i] ^ b[i]) | (a[i + 1] ^ b[i + 1]) | (a[i + 2] ^ b[i + 2]) | (a[i + 3] ^ b[i + 3])) &
      mask
    )
      break;
  }
  while (i < length && ((a[i] ^ b[i]) & mask) === 0) i++;
  return i;
}

/** The same bytes as words where they lie so that they can be, since those compare faster. */
export function wordsOf(array: Words): Words {
  const { buffer, byteOffset, byteLength } = array;
  const fits = (byteOffset | byteLength) % 4 === 0;
  return fits ? new Int32Array(buffer, byteOffset, byteLength / 4) : array;
}
