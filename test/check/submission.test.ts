import { expect, onTestFinished, test, vi } from 'vitest';
import { grade } from '../../src/check/grade.ts';
import { folderOf } from '../../src/core/files.ts';
import { MipsMachine } from '../../src/machines/mips/machine.ts';
import { PiMachine } from '../../src/machines/pi/machine.ts';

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

test('a machine that has written all over RAM is neither held on to nor reused', async () => {
  // mov x0, 1 << 20; loop: str x0, [x0]; add x0, x0, 1 << 16; tbz x0, 26, loop; b .
  const words = Uint32Array.of(0xd2a0_0200, 0xf900_0000, 0x9140_4000, 0x36d7_ffc0, 0x1400_0000);
  const folder = folderOf(new Map([['kernel8.img', new Uint8Array(words.buffer)]]));
  const disposed = vi.spyOn(PiMachine.prototype, 'dispose');
  onTestFinished(() => disposed.mockRestore());
  const machines = [];
  const run = ({ start }) => {
    const driver = start();
    machines.push(driver.machine);
    driver.wait(10);
  };
  const checks = ['First', 'Second'].map((name) => ({ name, points: 1, run }));
  for (let i = 0; i < 2; i++) await grade({ title: 'Lab', checks }, folder);
  const wasHeld = machines.map((machine) => disposed.mock.contexts.includes(machine));
  expect(wasHeld).toEqual([false, true, false, true]);
  expect(new Set(machines.map(({ cpu }) => cpu.engine.registerFile.buffer)).size).toBe(4);
});
