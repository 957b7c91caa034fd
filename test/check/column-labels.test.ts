import { expect, test } from 'vitest';
import { columnLabels, LONGEST_LABEL } from '../../src/hosts/report/column-labels.ts';

test('a heading keeps the words that tell it from the others', () => {
  const start = 'The centipede turns round when it meets';
  const labels = columnLabels(['Loads', `${start} a mushroom`, `${start} the edge`]);
  expect(labels[0]).toBe('Loads');
  expect(labels[1]).toMatch(/^The cent.*a mushroom$/);
  expect(labels[2]).toMatch(/^The cent.*the edge$/);
  expect(labels.filter(({ length }) => length > LONGEST_LABEL)).toEqual([]);
});

test('names that differ in two distant places still get different headings', () => {
  const names = ['ints', 'reals'].flatMap((type) =>
    [1, 2].map((n) => `Sorts an array of ${type} that is in reverse order, and has ${n} twins`),
  );
  expect(new Set(columnLabels(names)).size).toBe(4);
});
