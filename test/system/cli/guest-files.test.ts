import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decodeReplay } from '../../../src/load/replay-file.ts';
import { CLI, dotcade, scratch } from '../../support/cli.ts';

const lines = (source) => source.replaceAll(';', '\n');
const read = (...parts) => readFileSync(join(...parts), 'utf8');
const open = (mode) => `li $a1, ${mode}; li $v0, 13; syscall; move $a0, $v0`;
const WRITE = lines(`.data; text: .ascii "new"; .text
  lw $a0, ($a1); ${open(1)}; la $a1, text; li $a2, 3; li $v0, 15; syscall`);
const CAT = lines(`.data; buffer: .space 20; .text; lw $a0, ($a1); ${open(0)}
  la $a1, buffer; li $a2, 9; li $v0, 14; syscall; la $a0, buffer; li $v0, 4; syscall`);

describe('run --write', () => {
  const write = (cwd, path) =>
    dotcade(['run', 'w.asm', '--write', '--set', `arguments=${path}`], { cwd });

  test('makes a new file for a path from another computer, and names it', () => {
    const cwd = scratch({ 'w.asm': WRITE, 'thesis/notes.txt': 'old' });
    expect(write(cwd, 'C:/out/notes.txt').stderr).toContain('Wrote notes.txt, in place of C:/out');
    expect([read(cwd, 'thesis/notes.txt'), read(cwd, 'notes.txt')]).toEqual(['old', 'new']);
  });

  test.each(['notes.txt', 'out/notes.txt'])('never replaces %s on a guess', (path) => {
    const cwd = scratch({ 'w.asm': WRITE, [path]: 'old' });
    const { stderr, status } = write(cwd, 'C:/course/out/notes.txt');
    expect([stderr, status]).toEqual([expect.stringContaining('Did not save'), 1]);
    expect(read(cwd, path)).toBe('old');
  });

  test('replaces a file whose true path is given, and names it', () => {
    const cwd = scratch({ 'w.asm': WRITE, 'a/x.txt': 'old', 'b/x.txt': 'old' });
    expect(write(cwd, 'a/x.txt').stderr).toBe('Wrote a/x.txt.\n');
    expect(write(cwd, join(cwd, 'b/x.txt')).stderr).toBe('Wrote b/x.txt.\n');
    expect([read(cwd, 'a/x.txt'), read(cwd, 'b/x.txt')]).toEqual(['new', 'new']);
  });
});

test.each(['C:/x/in.txt', '/in.txt'])('a replay, like its run, finds %s ambiguous', (path) => {
  const source = lines(`.data; guess: .asciiz "${path}"; exact: .asciiz "in.txt"; .text`);
  const opens = ['guess', 'exact'].map((name) => `la $a0, ${name}; ${open(0)}; li $v0, 1; syscall`);
  const cwd = scratch({
    'a/main.asm': `${source}\n${lines(opens.join(';'))}`,
    'a/in.txt': 'one',
    'a/b/in.txt': 'private',
  });
  expect(dotcade(['run', 'a', '--record', '1.dotplay'], { cwd }).stdout).toBe('-14');
  for (const args of [['1.dotplay', '--record', '2.dotplay'], ['2.dotplay']]) {
    expect(dotcade(['run', ...args], { cwd })).toMatchObject({ stdout: '-14', status: 0 });
  }
  const { files } = decodeReplay(readFileSync(join(cwd, '2.dotplay'))).source;
  expect([...files.keys()]).toEqual(['main.asm', 'in.txt']);
});

test('a replay of 0.1.0 reads the file that it guessed then, also when recorded again', () => {
  const again = join(scratch(), 'a.dotplay');
  for (const args of [
    ['test/stored/replay-1-mips-guessed-path.dotplay', '--record', again],
    [again],
  ]) {
    expect(dotcade(['run', ...args])).toMatchObject({ stdout: 'level one', status: 0 });
  }
});

describe('dotcade mars', () => {
  const FILES = { 'w/cat.asm': CAT, 'w/w.asm': WRITE, 'w/input.txt': 'one', 'd/input.txt': 'two' };
  const mars = (top, ...args) => dotcade(['mars', 'nc', ...args], { cwd: join(top, 'w') });

  test('reads the file that an argument names, and no namesake', () => {
    const top = scratch(FILES);
    expect(mars(top, 'cat.asm', 'pa', join(top, 'd/input.txt')).stdout).toBe('two\n');
    for (const path of [join(top, 'gone/input.txt'), 'C:/w/input.txt', 'test9/input.txt']) {
      const { stdout, stderr } = mars(top, 'cat.asm', 'pa', path);
      expect([stdout, stderr]).toEqual(['\n', expect.stringContaining('could not open')]);
    }
  });

  test('writes where an absolute path leads, or not at all', () => {
    const top = scratch({ ...FILES, 'w/out/keep': '' });
    expect(mars(top, 'w.asm', 'pa', join(top, 'd/input.txt')).stderr).toContain('could not open');
    expect([read(top, 'w/input.txt'), read(top, 'd/input.txt')]).toEqual(['one', 'two']);
    mars(top, 'w.asm', 'pa', join(top, 'w/out/new.txt'));
    expect([read(top, 'w/out/new.txt'), existsSync(join(top, 'w/new.txt'))]).toEqual([
      'new',
      false,
    ]);
  });

  test('includes no namesake', () => {
    const top = scratch({ 'w/a.asm': '.include "/gone/b.asm"', 'w/b.asm': 'nop' });
    expect(mars(top, 'ae1', 'a.asm').status).toBe(1);
  });
});

describe('a replay', () => {
  test('holds the files that the run has read, and lists them', () => {
    const cwd = scratch({
      'main.asm': lines(`.data; .asciiz "notes"; .asciiz "C:/game/save.txt"
        old: .asciiz "hw1.txt"; map: .asciiz "map1.txt"; .text
        la $a0, old; ${open(1)}; la $a0, map; ${open(0)}`),
      ...Object.fromEntries(
        ['notes', 'private/save.txt', 'hw1.txt', 'map1.txt', 'map2.txt'].map((path) => [path, 'x']),
      ),
    });
    const { stderr } = dotcade(['run', '.', '--record', 'a.dotplay'], { cwd });
    expect(stderr).toContain('which holds main.asm, map1.txt.');
    const { source } = decodeReplay(readFileSync(join(cwd, 'a.dotplay')));
    expect([...source.files.keys()]).toEqual(['main.asm', 'map1.txt']);
    expect(dotcade(['run', 'a.dotplay'], { cwd }).status).toBe(0);
  });

  test('plays to its end, however many instructions that takes', () => {
    const cwd = scratch({ 'a.asm': 'a: j a' });
    dotcade(['run', 'a.asm', '--for', '3s', '--record', 'a.dotplay'], { cwd });
    const { stderr, status } = dotcade(['run', 'a.dotplay'], { cwd });
    expect([stderr, status]).toEqual(['Still running at 3 s.\n', 0]);
  });
});

describe('the console', () => {
  const ECHO_KEYS = lines(`li $s0, 4; top: li $v0, 12; syscall; move $a0, $v0; li $v0, 11; syscall
    li $a0, 62; syscall; addiu $s0, $s0, -1; bgtz $s0, top`);

  test('gives call 12 the first character of each of many lines', () => {
    const source = `li $s1, 30000; top: li $v0, 12; syscall; bne $v0, 'x', out; addiu $s1, $s1, -1
      bgtz $s1, top; out: move $a0, $s1; li $v0, 1; syscall`;
    const cwd = scratch({ 'a.asm': lines(source) });
    expect(dotcade(['run', 'a.asm'], { cwd, input: 'xyzzy\n'.repeat(30_000) }).stdout).toBe('0');
  });

  test('reads the same whether the input comes whole or in pieces', async () => {
    const cwd = scratch({ 'a.asm': ECHO_KEYS });
    // Each piece is sent once the program has answered the one before.
    const pieces = ['ab\r', '\n\r\nc', 'd\ne', 'f\n'];
    const child = spawn(process.execPath, [CLI, 'run', 'a.asm'], { cwd });
    let output = '';
    child.stdout.on('data', (text) => {
      output += text;
      if (pieces.length > 0) child.stdin.write(pieces.shift());
    });
    child.stdin.write(pieces.shift());
    await once(child, 'close');
    expect(output).toBe('a>\n>c>e>');
    expect(dotcade(['run', 'a.asm'], { cwd, input: 'ab\r\n\r\ncd\nef\n' }).stdout).toBe(output);
  });

  test('gives call 14 all that it asks for', () => {
    const source = 'li $a1, 0x10010000; li $a2, 200000; li $v0, 14; syscall; move $a0, $v0';
    const cwd = scratch({ 'a.asm': lines(`${source}; li $v0, 1; syscall`) });
    expect(dotcade(['run', 'a.asm'], { cwd, input: 'a\r\n'.repeat(50_000) }).stdout).toBe('150000');
  });

  test('prints 200,000 lines', () => {
    const source = `top: addiu $t0, $t0, 1; move $a0, $t0; li $v0, 1; syscall
      li $a0, 10; li $v0, 11; syscall; blt $t0, 200000, top`;
    const { stdout, status } = dotcade(['run', join(scratch({ 'a.asm': lines(source) }), 'a.asm')]);
    expect([stdout.slice(-8), status]).toEqual(['\n200000\n', 0]);
  });

  test.each([
    [97, /^\na\.asm:4: error/],
    [10, /^a\.asm:4: error/],
  ])('starts a message on a line of its own, after character %i', (code, message) => {
    const cwd = scratch({ 'a.asm': lines(`li $a0, ${code}; li $v0, 11; syscall; break`) });
    expect(dotcade(['run', 'a.asm'], { cwd }).stderr).toMatch(message);
  });
});
