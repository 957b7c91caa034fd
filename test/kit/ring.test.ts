import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { pickCell, Ring } from '../../src/kit/index.ts';

test('a ring behaves as a queue of fixed capacity', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.integer(), { freq: 2 }), { minLength: 40 }), (steps) => {
      const [ring, queue] = [new Ring(4), []];
      for (const item of steps) {
        if (item === null && queue.length === 0) expect(() => ring.shift()).toThrow(RangeError);
        else if (item === null) expect(ring.shift()).toBe(queue.shift());
        else if (queue.length === 4) expect(() => ring.push(item)).toThrow(RangeError);
        else {
          ring.push(item);
          queue.push(item);
        }
        expect(Array.from({ length: ring.length }, (_, i) => ring.at(i))).toEqual(queue);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('cells are picked evenly from the free ones, and none from a full field', () => {
  const random = new Random(1);
  const cells = Uint8Array.of(1, 1, 1, 1, 0, 0, 1, 0);
  const counts = {};
  for (let i = 0; i < 3000; i++) {
    const cell = pickCell(random, cells, 0);
    counts[cell] = (counts[cell] ?? 0) + 1;
  }
  expect(Object.keys(counts)).toEqual(['4', '5', '7']);
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(900);
  expect(pickCell(random, cells, 0, 0, 4)).toBe(-1);
});
