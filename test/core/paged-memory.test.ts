import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { PagedMemory } from '../../src/core/paged-memory.ts';
import { Random } from '../../src/core/random.ts';
import { mergeRanges } from '../../src/core/ranges.ts';
import { BLOCK_BYTES } from '../../src/core/written-blocks.ts';

function memoryOf(blocks) {
  const bytes = new Uint8Array(blocks * BLOCK_BYTES);
  const pages = new PagedMemory(bytes);
  const fill = (value, start, end) => {
    pages.markWritten(start, end);
    bytes.fill(value, start, end);
  };
  return { bytes, pages, fill };
}

test('any snapshot restores its bytes, and equal bytes give equal snapshots', () => {
  const random = new Random(1);
  const [{ bytes, pages, fill }, other] = [memoryOf(20), memoryOf(20)];
  const saved = [];
  for (let step = 0; step < 60; step++) {
    const start = random.below(bytes.length - 9000);
    fill(random.below(3), start, start + random.below(9000));
    if (random.below(2)) saved.push([pages.save(), bytes.slice()]);
    if (saved.length === 0 || random.below(3)) continue;
    const [snapshot, wanted] = saved[random.below(saved.length)];
    pages.restore(snapshot);
    expect(Buffer.compare(bytes, wanted)).toBe(0);
    other.fill(0, 0, bytes.length);
    other.bytes.set(wanted);
    expect(isDeepStrictEqual(other.pages.save(), snapshot)).toBe(true);
  }
});

test('a snapshot shares all that was not written with the one before', () => {
  const { pages, fill } = memoryOf(16_384);
  const partsOf = (node) =>
    Array.isArray(node) ? [node, ...node.flatMap(partsOf)] : (node && [node]) || [];
  expect(pages.save()).toBe(null);
  for (let block = 0; block < 16_384; block += 500)
    fill(1, block * BLOCK_BYTES, block * BLOCK_BYTES + 9);
  const first = pages.save();
  expect(pages.save()).toBe(first);
  fill(2, 0, 1);
  const known = new Set(partsOf(first));
  // One page, and the path to it.
  expect(partsOf(pages.save()).filter((part) => !known.has(part))).toHaveLength(6);
});

test('what is written is taken once', () => {
  const { pages, fill } = memoryOf(4);
  const picture = { start: 0, end: 3 * BLOCK_BYTES };
  fill(1, 2 * BLOCK_BYTES - 1, 2 * BLOCK_BYTES + 1);
  const written = { start: BLOCK_BYTES, end: 3 * BLOCK_BYTES };
  expect(pages.writtenAround(2 * BLOCK_BYTES)).toEqual(written);
  pages.save();
  expect([mergeRanges(pages.takeSaved()), pages.takeSaved()]).toEqual([[written], []]);
  expect(pages.isWritten(2 * BLOCK_BYTES)).toBe(false);
  expect([pages.takeWritten(picture), pages.takeWritten(picture)]).toEqual([[written], []]);
});
