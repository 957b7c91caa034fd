import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEBOUNCED, EDGE_FLAGS, ONE_PRESS_A_READ } from '../../src/devices/input/key-policies.ts';
import { DOWN, KeyQueue, PRESSED, RELEASED } from '../../src/devices/input/key-queue.ts';

function tap(queue, ...keys) {
  for (const key of keys) for (const down of [true, false]) queue.set(key, down);
  return queue;
}

/** Reads all keys every `period` ms, and gives the mask that each read saw. */
function poll(queue, reads, period = 1) {
  return Array.from({ length: reads }, (_, read) => {
    queue.advance(read * period);
    queue.markAllSeen(read * period);
    return queue.mask(DOWN);
  });
}

test.each([
  ['debounced', DEBOUNCED],
  ['one press a read', ONE_PRESS_A_READ],
])('%s: instant taps are each seen once, in order, however fast the polling', (_, policy) => {
  const taps = fc.array(fc.nat(11), { maxLength: 3 });
  const property = fc.property(taps, fc.integer({ min: 1, max: 500 }), (keys, period) => {
    const masks = poll(tap(new KeyQueue(12, policy, 1000), ...keys), 400, period);
    const presses = masks.map((mask, i) => mask & ~(masks[i - 1] ?? 0)).filter(Boolean);
    expect(presses).toEqual(keys.map((key) => 1 << key));
    expect(masks.at(-1)).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a debounced tap lasts 60 ms from when it is seen, or 1.5 s if it never is', () => {
  expect(poll(tap(new KeyQueue(1, DEBOUNCED, 1000), 0), 100).filter(Boolean)).toHaveLength(60);
  const unread = tap(new KeyQueue(40, DEBOUNCED, 1000), 39);
  const downAt = (now) => {
    unread.advance(now);
    return unread.flags[39] & DOWN;
  };
  expect([0, 1499, 1500].map(downAt)).toEqual([1, 1, 0]);
});

test('a full queue leaves no key stuck', () => {
  for (const policy of [DEBOUNCED, ONE_PRESS_A_READ]) {
    const queue = new KeyQueue(3, policy, 1000);
    queue.set(2, true);
    tap(queue, ...Array(40).fill(1)).set(2, false);
    expect(poll(queue, 100, 50).at(-1)).toBe(0);
  }
});

test('cancelling forgets waiting taps, and releases what the player has let go', () => {
  const queue = tap(new KeyQueue(2, ONE_PRESS_A_READ), 0, 1);
  expect(poll(queue, 1)).toEqual([1]);
  queue.cancel();
  expect(poll(queue, 3)).toEqual([0, 0, 0]);
});

test('edge flags keep a tap that is over until it is seen', () => {
  const queue = tap(new KeyQueue(2, EDGE_FLAGS), 1);
  expect([DOWN, PRESSED, RELEASED].map((flag) => queue.mask(flag))).toEqual([0, 2, 2]);
  queue.markSeen(1);
  expect([...queue.flags]).toEqual([0, 0]);
});
