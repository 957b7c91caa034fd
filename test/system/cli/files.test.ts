import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { DiskFolder } from '../../../src/hosts/cli/disk.ts';
import { readTarget } from '../../../src/hosts/cli/target.ts';
import { LIMITS } from '../../../src/load/limits.ts';
import { CAN_LINK, CLI, dotcade, scratch } from '../../support/cli.ts';
import { print } from '../../support/mips.ts';

const lines = (source) => source.replaceAll(';', '\n');
const DOUBLE = lines(`again: li $v0, 5; syscall; beqz $v0, end; add $s0, $v0, $v0; ${print('$s0')}
  j again; end:`);
const writes = (name) =>
  lines(`.data; name: .asciiz "${name}"; .text; la $a0, name; li $a1, 1; li $v0, 13; syscall
    move $a0, $v0; la $a1, name; li $a2, 3; li $v0, 15; syscall`);

describe('a folder on disk', () => {
  function fenced() {
    const top = scratch({ 'secret.txt': 's', 'in/a.txt': 'a', 'in/.env': 'e', 'in/.git/b': 'b' });
    const links = { out: '../secret.txt', up: '..', env: '.env', same: 'a.txt', loose: '../new' };
    for (const [name, to] of Object.entries(links)) symlinkSync(to, join(top, 'in', name));
    return { top, folder: new DiskFolder(join(top, 'in')) };
  }

  test.runIf(CAN_LINK)('reads nothing hidden or outside, by path or by link', () => {
    const { top, folder } = fenced();
    expect(folder.paths()).toEqual(['a.txt', 'same']);
    expect(String(folder.read('same'))).toBe('a');
    const barred = [
      '../secret.txt',
      join(top, 'secret.txt'),
      'out',
      'up/secret.txt',
      '.env',
      'env',
    ];
    for (const path of [...barred, '.git/b', 'a\0b'])
      expect(folder.read(path), path).toBeUndefined();
  });

  test.runIf(CAN_LINK)('writes nothing hidden or outside', () => {
    const { top, folder } = fenced();
    for (const path of ['../new', 'up/new', 'loose', 'out', 'env', '.new']) {
      expect(() => folder.write(path, Buffer.from('x')), path).toThrow(/not written/);
    }
    expect(existsSync(join(top, 'new'))).toBe(false);
    folder.write('saves/one', Buffer.from('x'));
    expect(readFileSync(join(top, 'in/saves/one'), 'utf8')).toBe('x');
  });

  test('is refused if huge, though a file in it still loads, and alone', async () => {
    const junk = Array.from({ length: LIMITS.entries }, (_, i) => [`${i % 100}/${i}.asm`, '?']);
    const top = scratch({ ...Object.fromEntries(junk), 'a.asm': writes('x'), README: 'Private' });
    await expect(readTarget(top)).rejects.toThrow(/more than 10,000 files/);
    expect([...(await readTarget(join(top, 'a.asm'))).source().files.keys()]).toEqual(['a.asm']);
  });
});

describe('dotcade run', () => {
  const run = (files, args, options) => {
    const cwd = scratch(files);
    return { cwd, ...dotcade(['run', ...args], { cwd, ...options }) };
  };

  test('takes a file, a folder or a zip, with standard input as its console', () => {
    const files = { 'p/a b.asm': DOUBLE, 'p.zip': zipSync({ 'p/a.asm': Buffer.from(DOUBLE) }) };
    for (const target of ['p/a b.asm', 'p', 'p.zip']) {
      const result = run(files, [target], { input: '\ufeff4\r\n21\n0' });
      expect(result).toMatchObject({ stdout: '8 42 ', stderr: '', status: 0 });
    }
  });

  test('reports a program that wants more input as waiting', () => {
    const { stdout } = run({ 'a.asm': DOUBLE }, ['a.asm', '--json'], { input: '4\n' });
    expect(JSON.parse(stdout)).toMatchObject({ status: 'waiting', output: '8 ', diagnostics: [] });
  });

  test('tells a program that reads to the end where that is', () => {
    const source = lines(`li $v0, 14; move $a1, $gp; li $a2, 9; syscall; ${print('$v0')}`);
    expect(run({ 'a.asm': source }, ['a.asm'], { input: '' }).stdout).toBe('0 ');
  });

  test('answers line by line, and ends though its input stays open', async () => {
    const child = spawn(process.execPath, [CLI, 'run', join(scratch({ 'a.s': DOUBLE }), 'a.s')]);
    child.stdin.write('5\n');
    expect(String((await once(child.stdout, 'data'))[0])).toBe('10 ');
    child.stdin.write('0\n');
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('saves written files only with --write', () => {
    const files = { 'p/a.asm': writes('out.txt') };
    const dry = run(files, ['p/a.asm']);
    expect(dry.stderr).toContain('--write');
    expect(existsSync(join(dry.cwd, 'p/out.txt'))).toBe(false);
    expect(readFileSync(join(run(files, ['p/a.asm', '--write']).cwd, 'p/out.txt'), 'utf8')).toBe(
      'out',
    );
  });

  test('puts --set over dotcade.json', () => {
    const files = { 'a.asm': 'nop', 'dotcade.json': '{ "clock": 5000, "display": "text" }' };
    const { settings } = JSON.parse(run(files, ['a.asm', '--json', '--set', 'clock=6000']).stdout);
    expect(settings).toMatchObject({ clock: 6000, display: 'text' });
  });

  test.each([
    ['missing.asm', /missing\.asm: error: There is no such file/],
    ['.hidden.asm', /Hidden files/],
    ['bad.asm', /bad\.asm:2:1: error/],
    ['bad.zip', /bad\.zip: error: The zip cannot be read/],
  ])('says why %s does not load', (target, message) => {
    const files = { '.hidden.asm': 'nop', 'bad.asm': 'nop\nwhat', 'bad.zip': 'nop' };
    expect(run(files, [target])).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(message),
    });
  });
});
