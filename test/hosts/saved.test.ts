import { expect, test } from 'vitest';
import { NOTHING_SAVED, syncSaved } from '../../src/hosts/storage/saved.ts';

function storeHolding(text) {
  const store = {
    text,
    aside: [],
    read: () => store.text,
    write: (written) => Object.assign(store, { text: written }),
    setAside: (damaged) => store.aside.push(damaged),
  };
  return store;
}

const saved = (best, preferences = {}) => ({ ...NOTHING_SAVED, best, preferences });

test('two copies merge to the higher scores and the later preferences', () => {
  const old = saved({ a: 5, b: 1 }, { x: { value: 'new', at: 9 }, y: { value: 'old', at: 1 } });
  const store = storeHolding(JSON.stringify(old));
  syncSaved(
    store,
    saved({ a: 2, b: 7 }, { x: { value: 'old', at: 1 }, y: { value: 'new', at: 9 } }),
  );
  expect(JSON.parse(store.text)).toEqual(
    saved({ a: 5, b: 7 }, { x: { value: 'new', at: 9 }, y: { value: 'new', at: 9 } }),
  );
});

test.each(['', '{"version":1,"best":{"a', 'null', '{"version":1,"best":{"a":"x"}}'])(
  'damaged data (%s) is set aside, not lost',
  (text) => {
    const store = storeHolding(text);
    expect(syncSaved(store, saved({ a: 1 })).best).toEqual({ a: 1 });
    expect(store.aside).toEqual([text]);
  },
);

test("a newer release's data is left as it is", () => {
  const store = storeHolding('{"version":2}');
  expect(() => syncSaved(store, saved({ a: 1 }))).toThrow('newer Dotcade');
  expect(store).toMatchObject({ text: '{"version":2}', aside: [] });
});
