import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { Keyframes } from '../../src/core/keyframes.ts';
import { PagedMemory } from '../../src/core/paged-memory.ts';
import { PAGE_WORDS } from '../../src/core/pages.ts';
import { Random } from '../../src/core/random.ts';
import { covers } from '../../src/core/ranges.ts';
import { BLOCK_BYTES } from '../../src/core/written-blocks.ts';

const ROWS = 32;

/** A picture of noise, a page to a row, with keyframes of it. */
function picture(budgetBytes, random) {
  const bytes = new Uint8Array(2 * BLOCK_BYTES);
  const words = new Int32Array(bytes.buffer);
  const [pages, keyframes] = [new PagedMemory(bytes), new Keyframes(budgetBytes, 0)];
  words.set(words.map(() => random.bits(32)));
  const add = (tick) => {
    pages.markWritten(0, bytes.length);
    const snapshot = { pages: pages.save() };
    keyframes.add({ tick, instructions: 0, inputs: 0 }, snapshot);
    return snapshot;
  };
  return { words, pages, keyframes, add };
}

test('a sprite that crosses every page costs far less than those pages', () => {
  const { words, keyframes, add } = picture(1e6, new Random(1));
  const background = words.slice();
  for (let tick = 0; tick < 30; tick++) {
    words.set(background);
    for (let at = 20 * tick; at < ROWS * PAGE_WORDS; at += PAGE_WORDS) words.fill(7, at, at + 16);
    add(tick);
  }
  // Whole pages would take 4 MB, and most of the keyframes would be gone.
  for (let tick = 0; tick < 30; tick++) expect(keyframes.before(tick).tick).toBe(tick);
});

test('a restore rewrites only the blocks in which two keyframes differ, patched or not', () => {
  const { words, pages, keyframes, add } = picture(1e6, new Random(1));
  add(0);
  words[0] = words[words.length - 1] = 7;
  add(1);
  words[1] = 7;
  add(2);
  const all = { start: 0, end: 2 * BLOCK_BYTES };
  pages.restore(keyframes.snapshotBefore(1).pages);
  pages.takeWritten(all);
  pages.restore(keyframes.snapshotBefore(2).pages);
  expect(pages.takeWritten(all)).toEqual([{ start: 0, end: BLOCK_BYTES }]);
});

test('a screen that is shown again is not stored again', () => {
  const random = new Random(1);
  const { words, keyframes, add } = picture(1e6, random);
  const screens = [words.slice(), words.map(() => random.bits(32))];
  for (let tick = 0; tick < 30; tick++) {
    words.set(screens[tick % 2]);
    add(tick);
  }
  for (let tick = 0; tick < 30; tick++) expect(keyframes.before(tick).tick).toBe(tick);
});

test('a plain sprite that goes back and forth is kept once for each of its places', () => {
  const { words, keyframes, add } = picture(250_000, new Random(1));
  for (let tick = 0; tick < 40; tick++) {
    words.fill(0);
    for (let row = 0; row < ROWS; row++) words[row * PAGE_WORDS + (tick % 4)] = 1 + row;
    add(tick);
  }
  for (let tick = 0; tick < 40; tick++) expect(keyframes.before(tick).tick).toBe(tick);
});

test('every keyframe gives back its snapshot, whatever was thinned, dropped or restored', () => {
  const random = new Random(2);
  const { words, pages, keyframes, add } = picture(4e5, random);
  const saved = [add(0)];
  for (let step = 0; step < 150; step++) {
    for (let edits = random.below(12); edits > 0; edits--) {
      const [start, length] = [
        random.below(words.length),
        random.below(random.below(9) ? 40 : 1500),
      ];
      words.fill(random.below(3), start, start + length);
    }
    saved.push(add(saved.length));
    const { tick } = keyframes.before(random.below(saved.length));
    const snapshot = keyframes.snapshotBefore(tick);
    expect(isDeepStrictEqual(snapshot, saved[tick])).toBe(true);
    if (random.below(12) > 0) continue;
    pages.restore(snapshot.pages);
    keyframes.dropAfter(tick);
    saved.length = tick + 1;
  }
});

test('keyframes know of every write between them, whatever was thinned, inserted or dropped', () => {
  const random = new Random(1);
  const keyframes = new Keyframes(3000, 0);
  const add = (tick, written) =>
    keyframes.add({ tick, instructions: 0, inputs: 0 }, { state: { tick } }, written);
  // The run writes to address t on tick t.
  const writes = (start, end) => [{ start, end }];
  add(0);
  for (let [step, now] = [0, 0]; step < 200; step++) {
    const from = now;
    now += 1 + random.below(9);
    add(now, writes(from, now));
    const earlier = random.below(now);
    if (random.below(4) === 0 && keyframes.before(earlier).tick < earlier) add(earlier, []);
    if (random.below(20) === 0) now = earlier;
    keyframes.dropAfter(now);
    const missed = Array.from({ length: now }, (_, tick) => tick).filter(
      (tick) => !covers(keyframes.writtenAround(tick), tick),
    );
    expect(missed).toEqual([]);
  }
  expect(covers(keyframes.writtenAround(0), keyframes.last.tick - 1)).toBe(false);
});

test('after a branch, a keyframe from a search loses none of the writes that lead up to it', () => {
  const keyframes = new Keyframes(1e6, 0);
  const add = (tick, start, end) =>
    keyframes.add({ tick, instructions: 0, inputs: 0 }, {}, [{ start, end }]);
  add(0, 0, 0);
  add(100, 0, 100);
  // The machine has run from a keyframe at 50, which has since been thinned, and branches at 60.
  keyframes.dropAfter(60);
  add(20, 0, 20);
  add(70, 50, 70);
  add(80, 70, 80);
  expect([30, 65].map((tick) => covers(keyframes.writtenAround(tick), tick))).toEqual([true, true]);
  expect(covers(keyframes.writtenAround(75), 30)).toBe(false);
});

test('the lists of what was written count against the budget', () => {
  const keyframes = new Keyframes(100_000, 0);
  const scattered = Array.from({ length: 100 }, (_, i) => ({ start: 2 * i, end: 2 * i + 1 }));
  const kept = new Set();
  for (let tick = 0; tick < 100; tick++)
    keyframes.add({ tick, instructions: 0, inputs: 0 }, {}, scattered);
  for (let tick = 0; tick < 100; tick++) kept.add(keyframes.before(tick));
  expect(kept.size).toBeGreaterThan(10);
  expect(kept.size).toBeLessThan(20);
});
