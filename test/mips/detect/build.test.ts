import { describe, expect, test } from 'vitest';
import { LoadError } from '../../../src/core/diagnostic.ts';
import { folderOf } from '../../../src/core/files.ts';
import { startProgram } from '../../../src/core/program.ts';
import { valuesOf } from '../../../src/core/settings.ts';
import { loadMips } from '../../../src/machines/mips/program.ts';
import { observe } from '../../support/contract.ts';
import { AWAIT_KEY, detected, EXIT, filesOf, mips, print } from '../../support/mips.ts';
import { play } from '../../support/play.ts';

const output = (program, set) => play(program, { set }).wait(1).machine.output;
const needs = (program) => program.files(valuesOf(program.settings({}))).toSorted();

function errorsOf(program, choices) {
  try {
    startProgram(program, choices);
  } catch (error) {
    if (error instanceof LoadError) return error.diagnostics;
    throw error;
  }
  return [];
}

describe('the dialect', () => {
  const RANDOM = 'li a1, 9; li v0, 42; syscall';
  const SHARED = 'first: j _shared; second: li t0, 1; _shared: li t1, 2; li t2, 3';

  test.each([
    [undefined, 'li $t0, 1; la $t0, 0xffff'],
    [undefined, '.data; s1: .word 0; s2: .word 0; .text; sw $0, s1; sw $0, s2; lw $t0, s1'],
    ['pitt', 'li t0, 1; push t0; pop t1'],
    ['pitt', 'li $t0, 1; push $t0; push $ra'],
    ['pitt', 'li $t0, 0b101; push $t0'],
    ['pitt', `${RANDOM}; move t0, v0`],
    ['pitt-2020', 'li t0, 1; li t1, 1; andi t0, 1'],
    ['pitt-2019', `${SHARED}; ${RANDOM}; move t0, v0`],
    ['pitt-2018', `${RANDOM}; move t0, a0`],
    ['pitt-2018', `${RANDOM}; li v0, 1; syscall`],
    ['pitt', 'li $t0, 0xffff0008; sb $t0, ($t0); sw $0, 0xffff0000'],
  ])('is %s for: %s', (dialect, source) => {
    expect(detected(mips(source)).dialect).toBe(dialect);
    expect(errorsOf(mips(source))).toEqual([]);
  });

  test.each(['li $t0, 1; push $t0; pop $t0', 'li $t0, 1; li $t1, 0b101'])(
    'is not changed by the one slip in: %s',
    (source) => {
      const [{ line, remedy }] = errorsOf(mips(source));
      expect([line, remedy]).toEqual([2, expect.stringContaining('dialect=pitt')]);
    },
  );

  test.each(['li t1, 2', 'add t1, t0, t0', 'li t1, 0b11', 'push t0; pop t0'])(
    'is not changed by the forgotten $ in: %s',
    (slip) => {
      expect(errorsOf(mips(`li $t0, 1; ${slip}; li $v0, 10`))[0]).toMatchObject({ line: 2 });
    },
  );

  test("gives an old Pitt program's own error, and none that a newer build would add", () => {
    expect(errorsOf(mips(`${SHARED}; j nowhere`))).toMatchObject([{ line: 5 }]);
  });

  test('can be overruled', () => {
    expect(errorsOf(mips('li t0, 1'), { dialect: 'mars' })).toMatchObject([{ severity: 'error' }]);
  });

  test('stays stock for a result read from the wrong register, which is warned of', () => {
    const machine = startProgram(mips('li $a1, 9; li $v0, 42; syscall; move $t0, $v0'));
    expect(machine.diagnostics).toMatchObject([{ severity: 'warning', line: 3 }]);
  });
});

describe('the start', () => {
  const MAIN = `.globl main; main: ${print('$s0')}; ${EXIT}`;

  test('is main when a routine comes first', () => {
    const program = mips(`helper: li $s0, 1; jr $ra; ${MAIN}`);
    expect(output(program)).toBe('0 ');
    expect(play(program, { set: { startAtMain: false } }).wait(1).machine.status).toBe('fault');
  });

  test.each(['li $s0, 1', 'init: li $s0, 1', 'init: li $s0, 1; j main; helper: jr $ra'])(
    'is the top for: %s',
    (top) => expect(output(mips(`${top}; ${MAIN}`))).toBe('1 '),
  );

  test('may be a main that is not global, with a warning that MARS needs it to be', () => {
    const { machine } = play(mips(`helper: jr $ra; main: ${EXIT}`)).wait(1);
    expect(machine.status).toBe('ended');
    expect(machine.diagnostics.at(-1)).toMatchObject({ line: 2, remedy: 'Add ".globl main".' });
  });
});

describe('the files', () => {
  const CALLER = `.globl main; main: jal seven; ${print('$v0')}; ${EXIT}`;
  const BESIDE = {
    'seven.asm': '.globl seven; seven: j deep',
    'seven (1).asm': '.globl seven; seven: li $v0, 1; jr $ra',
    'deep.s': '.include "lib/value.inc"; deep: .globl deep; li $v0, VALUE; jr $ra',
    'lib/value.inc': '.eqv VALUE 7',
    'another.asm': '.globl main, seven; main: seven: jr $ra',
    'broken.asm': 'not MIPS at all',
  };

  test('are those whose labels it needs, with no copies or other programs', () => {
    const program = mips(CALLER, BESIDE);
    expect(output(program)).toBe('7 ');
    expect(needs(program)).toEqual(['deep.s', 'game.asm', 'lib/value.inc', 'seven.asm']);
  });

  test('can be the entry alone or the whole folder', () => {
    expect(errorsOf(mips(CALLER, BESIDE), { assemble: 'file' })[0].message).toContain('seven');
    const files = errorsOf(mips(CALLER, BESIDE), { assemble: 'folder' }).map(({ file }) => file);
    expect(files).toContain('broken.asm');
  });

  test('of a program that stands alone are found without a look at the folder', () => {
    const read = (path) => (path === 'a.asm' ? filesOf({ a: 'nop' }).get('a') : expect.fail(path));
    expect(needs(loadMips({ paths: () => expect.fail('listed'), read }, 'a.asm'))).toEqual([
      'a.asm',
    ]);
  });

  test('take in a handler that it waits for', () => {
    const handler = { 'trap.asm': `.ktext 0x80000180; lw $s0, 0xffff0004; ${print('$s0')}; eret` };
    const program = mips('li $t0, 2; sw $t0, 0xffff0000; idle: j idle', handler);
    expect(play(program, { keys: '1ms:a' }).wait(5).machine.output).toBe('97 ');
    expect(needs(mips('nop', handler))).toEqual(['game.asm']);
  });

  test('include the data that it names, and none that only shares a name', () => {
    const names = ['C:\\\\me\\\\Art\\\\hero.bin', 'level1.txt', '/me/notes.txt', 'Hello'];
    const data = `.data; ${names.map((name) => `.asciiz "${name}"`).join(';')}; .text`;
    const others = ['art/hero.bin', 'level1.txt', 'level2.txt', 'private/notes.txt', 'tax.txt'];
    const folder = Object.fromEntries([...others, 'README.md'].map((path) => [path, '']));
    expect(needs(mips(`${data}; li $v0, 13; syscall`, folder))).toEqual([
      'art/hero.bin',
      'game.asm',
      'level1.txt',
    ]);
    expect(needs(mips(data, folder))).toEqual(['game.asm']);
  });
});

describe("a folder's entry", () => {
  const GAME = 'main: lw $t0, 0xffff0004\njal draw\n';
  const entryOf = (texts) => detected(loadMips(folderOf(filesOf(texts)))).entry;

  test.each([
    ['z.asm', { 'z.asm': `${GAME}.include "a.asm"`, 'a.asm': 'draw: syscall\njr $ra' }],
    ['z.asm', { 'z.asm': GAME, 'a.asm': `.globl draw\nmain:\ndraw: ${GAME.slice(6).repeat(9)}` }],
    [
      'z.asm',
      {
        'z.asm': '.globl main, lose\nmain: jal draw\nlose:',
        'a.asm': `.globl draw\ndraw: jal lose\n${GAME.slice(6)}`,
        'b.asm': 'syscall',
      },
    ],
    ['p2/game.asm', { 'p2/game.asm': GAME, 'hello.asm': `main:${'\nsyscall'.repeat(9)}` }],
    ['game.asm', { 'game copy.asm': GAME, 'game (1).asm': GAME, 'game.asm': GAME }],
    ['b.asm', { 'a.asm': GAME, 'b.asm': GAME, README: 'Open b.asm.' }],
  ])('is %s', (entry, texts) => expect(entryOf(texts)).toBe(entry));

  test('is kept when it has an error, and can be overruled', () => {
    const texts = { 'game.asm': GAME, 'hello.asm': 'li $v0, 1\nsyscall' };
    const program = loadMips(folderOf(filesOf(texts)));
    expect(errorsOf(program)).toMatchObject([{ file: 'game.asm', line: 2 }]);
    expect(output(program, { entry: 'hello.asm' })).toBe('0');
  });
});

test('with its settings fixed, a program needs fewer files and runs the same', () => {
  const game = `.data; n: .asciiz "../art/tint.bin"; .text; la $a0, n; li $v0, 13; syscall; move $a0, $v0
    move $a1, $sp; li $a2, 4; li $v0, 14; syscall; lw $t0, ($sp); jal fill
    ${AWAIT_KEY}; beq $t1, 'j', poll; j poll`;
  const files = filesOf({
    'p/game.asm': `main: ${game.replaceAll(';', '\n')}`,
    'p/fill.asm': `.globl fill\nfill: ${[0, 4, 8, 12].map((at) => `sw $t0, ${at}($gp)\n`).join('')}jr $ra`,
    'art/tint.bin': 'rgb',
    'hello.asm': 'syscall',
    'README.md': 'Pixel size 4x4, bitmap size 64x64',
  });
  const whole = loadMips(folderOf(files));
  const settings = valuesOf(whole.settings({}));
  expect(whole.files(settings).toSorted()).toEqual([...files.keys()].sort());
  const needed = whole.files(settings, true);
  expect(needed).toEqual(['p/game.asm', 'p/fill.asm', 'art/tint.bin']);

  const narrowed = loadMips(folderOf(new Map(needed.map((path) => [path, files.get(path)]))));
  const [a, b] = [whole, narrowed].map((each) => play(each, { set: settings }).wait(20).machine);
  expect(a.screen()).toMatchObject({ width: 16, pixels: expect.objectContaining({ 3: 0x626772 }) });
  expect(observe(b)).toEqual(observe(a));
  expect(b.controls).toEqual(a.controls);
});

describe('the other settings', () => {
  test('delay slots are found, and dead code is not taken for them', () => {
    const slots = `# delay slots; j one; li $s0, 1; one: j two; addi $s0, $s0, 1; two: ${print('$s0')}`;
    expect(output(mips(slots))).toBe('2 ');
    expect(detected(mips(`one: j two; ${EXIT}; two: j one; ${EXIT}`))).toEqual({});
  });

  test('a compact layout is found', () => {
    expect(detected(mips('.data 0; .word 1; .text 0x3000; nop')).layout).toBe('CompactDataAtZero');
    expect(detected(mips('.data 0x2000; .word 1; .text 0; nop')).layout).toBe('CompactTextAtZero');
  });

  test('arguments and self-modifying code reach the machine', () => {
    expect(output(mips(print('$a0')), { arguments: ' one  two ' })).toBe('2 ');
    const program = mips(`here: nop; lw $s0, here; ${print('$s0')}`);
    expect([output(program), output(program, { selfModifying: true })]).toEqual(['', '0 ']);
  });
});
