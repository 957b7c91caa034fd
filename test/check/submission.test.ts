import { expect, onTestFinished, test, vi } from 'vitest';
import { grade } from '../../src/check/grade.ts';
import { folderOf } from '../../src/core/files.ts';
import { MipsMachine } from '../../src/machines/mips/machine.ts';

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

test('no machine is started but those that the checks ask for', async () => {
  const disposed = vi.spyOn(MipsMachine.prototype, 'dispose');
  onTestFinished(() => disposed.mockRestore());
  const run = ({ start }) => void start();
  const checks = [
    { name: 'Plain', points: 1, run },
    { name: 'With a file', points: 1, run, files: { 'in.txt': 'a' } },
    { name: 'With a broken file', points: 1, run, files: { 'b.asm': 'addd' }, main: 'b.asm' },
  ];
  const source = new TextEncoder().encode('li $v0, 10\nsyscall');
  const graded = await grade({ title: 'Lab', checks }, folderOf(new Map([['lab.asm', source]])));
  expect(graded.checks.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed']);
  expect(disposed).toHaveBeenCalledTimes(2);
});
