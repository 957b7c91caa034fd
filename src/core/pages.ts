/** How snapshots store a page of memory. Pictures are mostly flat colour, so runs are counted. */
import { firstDifference } from './difference.ts';

export const PAGE_BYTES = 4096;
export const PAGE_WORDS = PAGE_BYTES / 4;

/** All the words of a page, or fewer numbers that are (count, word) runs, or null for zeros. */
export type Page = Int32Array | null;

const runs = new Int32Array(PAGE_WORDS);

/** Returns one of `candidates` if that holds the same words, so that snapshots share it. */
export function packPage(words: Int32Array, candidates: readonly (Page | undefined)[]): Page {
  const [likeliest] = candidates;
  if (likeliest && sameWords(words, likeliest)) return likeliest;
  if (words[0] === 0 && endOfRun(words, 0) === PAGE_WORDS) return null;
  const packed = findRuns(words) ?? words;
  return candidates.find((page) => page && sameWords(packed, page)) ?? packed.slice();
}

export function unpackPage(page: Page, words: Int32Array): void {
  if (!page) words.fill(0);
  else if (page.length === PAGE_WORDS) words.set(page);
  else {
    for (let i = 0, at = 0; i < page.length; at += page[i], i += 2) {
      words.fill(page[i + 1], at, at + page[i]);
    }
  }
}

/** Returns null where runs would save nothing. */
function findRuns(words: Int32Array): Int32Array | null {
  let length = 0;
  for (let start = 0, end = 0; start < PAGE_WORDS; start = end) {
    if (length + 2 >= PAGE_WORDS) return null;
    const isAlone = start + 1 === PAGE_WORDS || words[start + 1] !== words[start];
    end = isAlone ? start + 1 : endOfRun(words, start);
    runs[length++] = end - start;
    runs[length++] = words[start];
  }
  return runs.subarray(0, length);
}

/** Most of a keyframe's time goes here, on zeros and flat colour, so it takes four words a step. */
function endOfRun(words: Int32Array, start: number): number {
  const word = words[start];
  let i = start + 1;
  for (; i + 4 <= PAGE_WORDS; i += 4) {
    if ((words[i] ^ word) | (words[i + 1] ^ word) | (words[i + 2] ^ word) | (words[i + 3] ^ word))
      break;
  }
  while (i < PAGE_WORDS && words[i] === word) i++;
  return i;
}

export function sameWords(a: Int32Array, b: Int32Array): boolean {
  return a.length === b.length && firstDifference(a, b) === a.length;
}
