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

test('a page carries the licences of what it holds', () => {
  const cwd = scratch();
  dotcade(['export', 'snake', 'a.html'], { cwd });
  const [notices] = /id="licences">.*?<\/script>/s.exec(readFileSync(join(cwd, 'a.html'), 'utf8'));
  for (const name of ['# Dotcade', 'preact', 'watr', 'gifenc', 'nrf-intel-hex', 'Sony Corp']) {
    expect(notices).toContain(name);
  }
});
