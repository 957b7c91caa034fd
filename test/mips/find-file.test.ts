import { describe, expect, test } from 'vitest';
import { folderOf } from '../../src/core/files.ts';
import { valuesOf } from '../../src/core/settings.ts';
import { findFile, findInclude } from '../../src/machines/mips/find-file.ts';
import { filesOf, mips } from '../support/mips.ts';
import { play } from '../support/play.ts';

const emptyFiles = (paths) => Object.fromEntries(paths.split(' ').map((path) => [path, '']));
const folder = (paths) => folderOf(filesOf(emptyFiles(paths)));
const open = (mode) => `li $a1, ${mode}; li $v0, 13; syscall`;

test.each([
  ['Art/Ship.bin', '', 'art/ship.bin', 'art/ship.bin'],
  ['C:\\me\\game\\map.txt', '', 'map.txt', 'map.txt'],
  ['C:\\me\\game\\art\\x', '', 'art/x old/x x', 'art/x'],
  ['C:\\me\\art\\x', 'v2', 'v1/art/x v2/art/x', 'v2/art/x'],
  ['src/map.txt', 'src', 'src/map.txt', 'src/map.txt'],
  ['game/art/x', '', 'art/x', 'art/x'],
  ['top.txt', 'a', 'top.txt', 'top.txt'],
  ['x.txt', '', 'a/x.txt', undefined],
  ['map.TXT', '', 'Map.txt MAP.txt', undefined],
  ['test9/input.txt', '', 'input.txt', undefined],
  ['test9/input.txt', 'test1', 'test1/input.txt', undefined],
  ['test9/in/a.txt', '', 'in/a.txt test1/in/a.txt', undefined],
  ['../input.txt', '', 'input.txt', undefined],
  ['/data/test9/input.txt', '', 'test1/input.txt', undefined],
  ['/data/test9/input.txt', '', 'input.txt test1/input.txt', undefined],
])('%s, read in "%s" among %s, is %s', (written, from, paths, found) => {
  expect(findFile(folder(paths), written, from)).toBe(found);
});

test('an include is found in a flattened upload, unless two files have its name', () => {
  expect(findInclude(folder('a.asm'), 'lib/a.asm')).toBe('a.asm');
  expect(findInclude(folder('x/a.asm y/a.asm'), '/me/a.asm')).toBeUndefined();
});

test('a disk that ignores case gives a file one name', () => {
  const disk = { paths: () => ['lib.asm'], read: () => new Uint8Array() };
  expect(findFile(disk, 'LIB.asm')).toBe('lib.asm');
});

test('a read says when it has guessed, and only then', () => {
  const warnings = (name) => {
    const program = mips(`.data; n: .asciiz "${name}"; .text; la $a0, n; ${open(0)}`, {
      'a/x': '',
    });
    return play(program)
      .wait(1)
      .machine.diagnostics.map(({ message }) => message);
  };
  expect(warnings('C:/game/a/x')).toEqual(['Took "C:/game/a/x" to mean "a/x".']);
  expect(warnings('./a/x')).toEqual([]);
});

test('each guessed name is told once, and only the first twelve', () => {
  const names = Array.from({ length: 14 }, (_, i) => `x${i}`);
  const data = names.map((name) => `${name}: .asciiz "C:/game/${name}"`).join('; ');
  const opens = names.map(
    (name) => `la $a0, ${name}; ${open(0)}; move $a0, $v0; li $v0, 16; syscall`,
  );
  const source = `.data; ${data}; .text; ${opens.flatMap((each) => [each, each]).join('; ')}`;
  const { diagnostics } = play(mips(source, emptyFiles(names.join(' ')))).wait(1).machine;
  expect(diagnostics.map(({ message }) => message).slice(10)).toEqual([
    'Took "C:/game/x10" to mean "x10".',
    'Took "C:/game/x11" to mean "x11". Further guesses are not listed.',
  ]);
});

describe('with no run to go by, a program needs', () => {
  const DATA =
    '.data; word: .asciiz "notes"; out: .asciiz "out.txt"; map: .asciiz "map1.txt"; .text';
  const OTHERS = `la $a0, word; li $v0, 4; syscall; la $a0, out; ${open(1)}`;

  test.each([
    ['no file that it only writes or prints the name of', '', []],
    ['a file that it reads', `la $a0, map; ${open(0)}`, ['map1.txt']],
    ['one that a routine reads', `la $a0, map; jal load; load: ${open(0)}`, ['map1.txt']],
    [
      'each whose number it can patch in',
      `sb $t0, map+3; la $a0, map; ${open(0)}`,
      ['map1.txt', 'map2.txt'],
    ],
  ])('%s', (_, code, data) => {
    const others = emptyFiles('notes out.txt map1.txt map2.txt map2024.txt');
    const program = mips(`${DATA}; ${OTHERS}; ${code}`, others);
    expect(program.files(valuesOf(program.settings({})), true)).toEqual(['game.asm', ...data]);
  });
});
