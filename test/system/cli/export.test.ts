import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dotcade, scratch } from '../../support/cli.ts';

test('a program that does not assemble is not exported', () => {
  const cwd = scratch({ 'a.asm': 'frobnicate $t0' });
  const { stderr, status } = dotcade(['export', 'a.asm', 'a.html'], { cwd });
  expect([stderr, status]).toEqual([expect.stringContaining('a.asm:1'), 3]);
  expect(readdirSync(cwd)).toEqual(['a.asm']);
});

test('only a page is ever written', () => {
  const cwd = scratch({ 'a.asm': 'nop' });
  expect(dotcade(['export', 'snake', 'a.asm'], { cwd }).status).toBe(2);
  expect(readFileSync(join(cwd, 'a.asm'), 'utf8')).toBe('nop');
});
