import { expect, test } from 'vitest';
import { restoreState, saveState } from '../../src/core/state.ts';
import { intercept } from '../../src/debug/intercept.ts';

class Counter {
  count = 0;

  add(step) {
    this.count += step;
    return this.count;
  }
}

function watched() {
  const counter = new Counter();
  const heard = [];
  const [first, second] = ['first', 'second'].map((name) =>
    intercept(counter, 'add', (add) => (step) => {
      heard.push(name);
      return add(step);
    }),
  );
  const hearers = () => {
    expect(counter.count + 2).toBe(counter.add(2));
    return heard.splice(0).toSorted();
  };
  return { counter, hearers, undo: { first, second } };
}

test.each([
  ['first', 'second'],
  ['second', 'first'],
])('of two wrappers on one method, removing the %s leaves the %s', (removed, left) => {
  const { counter, hearers, undo } = watched();
  expect(hearers()).toEqual(['first', 'second']);
  undo[removed]();
  undo[removed]();
  expect(hearers()).toEqual([left]);
  undo[left]();
  expect(hearers()).toEqual([]);
  expect(counter.add).toBe(Counter.prototype.add);
});

test('wrappers are not saved, and outlast a restore', () => {
  const { counter, hearers } = watched();
  const saved = saveState(counter);
  hearers();
  restoreState(counter, saved);
  expect([saved, counter.count]).toEqual([{ count: 0 }, 0]);
  expect(hearers()).toEqual(['first', 'second']);
});
