import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { start } from '../machine/start.ts';
import { board } from './twins.ts';

const PLACES = ['0x10010000', '0x10200000', '0x7fffeff0', '0x90000000', '0xffff0100'];
const DIRTY = `loop: addiu $t0, $t0, 3\nmtc1 $t0, $f2\nmult $t0, $t0
  ${PLACES.map((place) => `sw $t0, ${place}\nlw $t1, ${place}`).join('\n')}\nj loop`;
const SUM = `loop: ${PLACES.map(
  (place) => `lw $t1, ${place}\naddu $s0, $s0, $t1\naddiu $t1, $t1, 1\nsw $t1, ${place}`,
).join('\n')}\nj loop`;

const bufferOf = (machine) => machine.cpu.registers.buffer;

test.each(['eager', 'adaptive', 'interpreter'])(
  'a machine that takes over the memory of another runs as a new one does (%s)',
  (engine) => {
    const options = { engine, board: board('bitmap') };
    const fresh = start(SUM, { ...options, engine: 'interpreter' });
    const old = start(DIRTY, options);
    old.run(5000);
    old.save();
    old.run(10_000);
    old.dispose();

    const heir = start(SUM, options);
    expect(bufferOf(heir) === bufferOf(old)).toBe(true);
    for (const until of [0, 5000, 10_000]) {
      for (const machine of [fresh, heir]) machine.run(until);
      expect(isDeepStrictEqual(heir.save(), fresh.save())).toBe(true);
    }
    expect(heir.memory.peek(0x1020_0000)).toBeGreaterThan(100);
  },
);

test('a longer program runs in the memory of one whose picture was compared', () => {
  const old = start(
    'li $t1, -1\nli $t0, 4096\nfill: sw $t1, 0x10010000($t0)\nsub $t0, $t0, 4\nbgez $t0, fill',
  );
  old.run(10_000);
  const picture = old.memory.view(0x1001_0000, 4096);
  old.memory.versionOf(picture);
  old.dispose();

  const heir = start('addiu $t0, $t0, 1\n'.repeat(6000));
  expect(bufferOf(heir) === bufferOf(old)).toBe(true);
  expect(old.memory.versionOf(picture)).toBeUndefined();
  heir.run(10_000);
  expect([heir.status, heir.cpu.registers[8]]).toEqual(['ended', 6000]);
});

test('a machine that has been disposed of cannot run, and is handed on only once', () => {
  const old = start(DIRTY);
  old.dispose();
  old.dispose();
  expect(() => old.run(100)).toThrow('disposed');
  const [first, second] = [start(SUM), start(SUM)].map(bufferOf);
  expect(first === second).toBe(false);
});

test('a machine that has been disposed of cannot write to the memory that it hands on', () => {
  const old = start(DIRTY);
  old.run(5000);
  const saved = old.save();
  old.dispose();
  expect(() => old.restore(saved)).toThrow('disposed');
  expect(() => old.save()).toThrow('disposed');
  expect(start(SUM).memory.peek(0x1020_0000)).toBe(0);
});
