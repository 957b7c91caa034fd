import { expect, test } from 'vitest';
import { restoreState, saveState } from '../../src/core/state.ts';

test('state is restored in place, so views and methods keep working', () => {
  class Counter {
    count = 1;
    next() {
      return ++this.count;
    }
  }
  const memory = Int32Array.of(1, 2, 3);
  const view = memory.subarray(1);
  const state = { memory, counters: [new Counter()], log: Object.freeze(['a']), name: null };
  const snapshot = saveState(state);

  memory.fill(9);
  state.counters[0].next();
  Object.assign(state, { log: Object.freeze(['a', 'b']), name: 'changed' });
  restoreState(state, snapshot);

  expect([...view]).toEqual([2, 3]);
  expect(state.counters[0].next()).toBe(2);
  expect(state).toMatchObject({ log: ['a'], name: null });
});

test('a field that cannot be saved is named', () => {
  expect(() => saveState({ game: { seen: new Set() } })).toThrow('state.game.seen cannot be saved');
  expect(() => saveState({ onHit() {} })).toThrow('state.onHit cannot be saved');
});

test('a field that has changed shape is refused by name, not half restored', () => {
  const changes = [(game) => game.shots.push(2), (game) => Object.assign(game, { shots: null })];
  for (const change of changes) {
    const game = { shots: [1] };
    const snapshot = saveState(game);
    change(game);
    expect(() => restoreState(game, snapshot)).toThrow('shots cannot be restored');
  }
});
