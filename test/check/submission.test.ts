import { expect, test } from 'vitest';
import { grade } from '../../src/check/grade.ts';
import { folderOf } from '../../src/core/files.ts';

test('a graded machine looks for silent mistakes only if its check asks', async () => {
  const source = new TextEncoder().encode('move $a0, $t3\nli $v0, 1\nsyscall');
  const warned = [];
  const run = ({ start }) => {
    for (const set of [{}, { warnings: 'start' }]) {
      warned.push(start({ set }).finish().diagnostics.length > 0);
    }
  };
  const checks = [{ name: 'Runs', points: 1, run }];
  await grade({ title: 'Lab', checks }, folderOf(new Map([['lab.asm', source]])));
  expect(warned).toEqual([false, true]);
});
