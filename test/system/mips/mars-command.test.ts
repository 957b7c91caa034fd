import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CASES, RECORDED } from '../../mips/cases.ts';
import { CAN_LINK, CLI, dotcade, scratch } from '../../support/cli.ts';

const HELLO = '.data\ns: .asciiz "Hi!"\n.text\nla $a0, s\nli $v0, 4\nsyscall\n';

/** Runs a command line in a new folder that holds these files. */
function mars(line, files = { 'a.asm': HELLO }, options = {}) {
  const cwd = options.cwd ?? scratch(files);
  const read = (name) => readFileSync(join(cwd, name), 'latin1');
  return { ...dotcade(['mars', ...line.split(' ')], { cwd, ...options }), cwd, read };
}

/** A program that opens a file and prints the descriptor. */
function opening(name, mode = 0) {
  return `.data\nname: .asciiz "${name}"\n.text\nla $a0, name\nli $a1, ${mode}\nli $v0, 13\nsyscall
    move $a0, $v0\nli $v0, 1\nsyscall\n`;
}

describe('the cases that involve the command line, the console or the disk', () => {
  const chosen = RECORDED.filter(
    ({ name, flags, input, args }) =>
      /include$|files|exit|in_macro|macro_body|push_pop|no_global/.test(name) ||
      (!name.startsWith('pitt') && (flags.length > 0 || input || args.length > 0)),
  );
  test.each(chosen)('$name', ({ path, flags, options, args, input, ...recorded }) => {
    const line = [
      '--set',
      `dialect=${options.dialect.name}`,
      'nc',
      'me',
      'ae101',
      'se102',
      ...flags,
    ];
    const { stdout, stderr, status } = dotcade(
      ['mars', ...line, resolve(CASES, path), 'pa', ...args],
      { cwd: scratch(), input },
    );
    expect(stdout).toBe(recorded.output);
    expect(status).toBe({ assemble: 101, runtime: 102 }[recorded.failure] ?? recorded.exit);
    if (recorded.failure) expect(stderr).toMatch(/line [\d>-]+/.exec(recorded.message)[0]);
  });
});

describe('stdout', () => {
  test('has two lines of banner, the output and one more newline', () => {
    const { stdout, stderr, status } = mars('a.asm');
    expect(stdout).toMatch(/^Dotcade .+\n\nHi!\n$/);
    expect([stderr, status]).toEqual(['', 0]);
  });

  test('shows the count, registers and memory', () => {
    expect(mars('NC a.asm ic $a0 2 f2 0x10010000-0x10010010 0-0').stdout).toBe(
      'Hi!\n5\n\n$a0\t0x10010000\n$2\t0x00000004\n$f2\t0x00000000\t0x0000000000000000\n' +
        `Mem[0x10010000]\t0x00216948\t${'0x00000000\t'.repeat(3)}\nMem[0x10010010]\t0x00000000\t\n` +
        'Mem[0x00000000]\tInvalid address: 0\t\n',
    );
    expect(mars('nc b dec a.asm v0 f0 f1').stdout).toBe('Hi!\n4\n0.0\t0.0\n0.0\n');
    expect(mars('nc b ascii a.asm 0x10010000-0x10010000').stdout).toBe('Hi!\n \\0  !  i  H\t\n');
  });

  test('tells of the step limit, which is no error', () => {
    expect(mars('nc se1 100 a.asm', { 'a.asm': 'x: nop\nj x' })).toMatchObject({
      stdout: '\nProgram terminated when maximum step limit 100 reached.\n\n',
      stderr: '',
      status: 0,
    });
  });

  test('frames errors as MARS does, and keeps the explanation of a fault on stderr', () => {
    const refused = mars('nc a.asm', { 'a.asm': '\n frob' });
    expect(refused.stdout).toMatch(
      /^Error in \/.+\/a.asm line 2 column 2: .+\n\nProcessing terminated due to errors.\n$/,
    );
    expect(refused.status).toBe(0);
    const fault = mars('nc a.asm', { 'a.asm': 'jr $ra' });
    expect(fault.stdout).toBe(
      'Error in : invalid program counter value: 0x00000000\n\nProcessing terminated due to errors.\n\n',
    );
    expect(fault.stderr).toMatch(/^a.asm:1: error: /);
  });

  test("carries MARS's own warnings, and only those count for we", () => {
    const theirs = { 'a.asm': '.data\n.byte 200' };
    expect(mars('nc a.asm', theirs).stdout).toMatch(/^Warning in .+ line 2 column 7: .+\n\n\n$/);
    expect(mars('nc we ae3 a.asm', theirs).status).toBe(3);
    expect(mars('nc we ae3 a.asm', { 'a.asm': '.data\nnop' })).toMatchObject({
      stdout: '\n',
      stderr: expect.stringContaining('a.asm:2:1: warning'),
      status: 0,
    });
  });

  test('names a bad argument and runs nothing', () => {
    expect(mars('nc a.asm b.asm').stdout).toBe('Invalid Command Argument: b.asm\n');
    expect(mars('nc a.asm mc Tiny').stdout).toBe('Invalid memory configuration: Tiny\n');
    expect(mars('a.asm --set dialect=spim')).toMatchObject({ stdout: '', status: 2 });
    expect(mars('h').stdout).toMatch('Usage: dotcade mars');
  });

  test('stops at its limit, and keeps what came before', () => {
    const flood = '.data\ns: .byte 65:100000\n.text\nla $a0, s\nli $v0, 4\nx: syscall\nj x';
    const { stdout, stderr, status } = mars('nc me se5 a.asm', { 'a.asm': flood });
    expect([Math.round(stdout.length / 2 ** 20), status]).toEqual([64, 5]);
    expect(stderr).toMatch('limit of 64 MiB');
  });
});

test('dumps in every format', () => {
  const formats = ['AsciiText', 'Binary', 'BinaryText', 'HEX', 'HexText', 'SegmentWindow'];
  const dumps = formats.map((format) => `dump 0x400008-0x400010 ${format} ${format}`).join(' ');
  const { read, stdout } = mars(`nc a a.asm ${dumps} dump .data SegmentWindow data`);
  expect(stdout).toBe('');
  expect(formats.map(read)).toEqual([
    '  $  . \\0  .\n \\0 \\0 \\0 \\f\n',
    '\x04\0\x02\x24\x0c\0\0\0',
    '00100100000000100000000000000100\n00000000000000000000000000001100\n',
    ':0400000024020004D2\n:040004000000000CEC\n:00000001FF\n',
    '24020004\n0000000c\n',
    ' Address    Code        Basic                     Source\n\n' +
      '0x00400008  0x24020004  addiu $2,$0,0x000000045    li $v0, 4\n' +
      '0x0040000c  0x0000000c  syscall               6    syscall\n',
  ]);
  expect(read('data').split('\n')).toHaveLength(129);
});

test('a dump reaches as far as the run has written', () => {
  const files = { 'a.asm': '.data\nx: .space 9000\n.text\nsw $sp, x\nsw $sp, x+4096' };
  expect(mars('nc a a.asm dump .data HexText d', files).stdout).toMatch('nothing to dump');
  const words = mars('nc a.asm dump .data HexText d', files).read('d').trimEnd().split('\n');
  expect([words.length, words[1024]]).toEqual([2048, '7fffeffc']);
});

test('detects nothing: the whole folder, main and the fork must be asked for', () => {
  const files = {
    'my game/b.asm': 'li $v0, 10\nsyscall\n.globl main\nmain: j hello',
    'my game/a.s': `.globl hello\nhello:\n${HELLO}`,
    'my game/.c.asm': 'frob',
  };
  const run = (...flags) =>
    dotcade(['mars', 'nc', 'me', 'ae1', 'my game/b.asm', ...flags], { cwd: scratch(files) });
  expect(run().status).toBe(1);
  expect(run('p')).toMatchObject({ stdout: '', status: 0 });
  expect(run('p', 'sm').stdout).toBe('Hi!');
  expect(run('p', 'sm', 'np').status).toBe(1);
  expect(run('p', '--set=dialect=pitt')).toMatchObject({ stdout: '', status: 0 });
});

test('keeps real time, and draws a fresh seed unless given one', () => {
  const print = 'li $v0, 36\nsyscall\n';
  const random = { 'a.asm': `li $v0, 41\nsyscall\n${print}` };
  expect(mars('nc --seed 42 a.asm', random).stdout).toBe(`${-1170105035 >>> 0}\n`);
  expect(mars('nc a.asm', random).stdout).not.toBe(mars('nc a.asm', random).stdout);

  const before = Date.now();
  const clock = { 'a.asm': `li $a0, 300\nli $v0, 32\nsyscall\nli $v0, 30\nsyscall\n${print}` };
  const elapsed = (Number(mars('nc a.asm', clock).stdout) - before) >>> 0;
  expect(elapsed).toBeGreaterThanOrEqual(300);
  expect(elapsed).toBeLessThanOrEqual(Date.now() - before);
});

test('shows a prompt and saves files before it waits for a line', async () => {
  const echo = 'li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall';
  const cwd = scratch({ 'a.asm': opening('made.txt', 1) + echo });
  const child = spawn(process.execPath, [CLI, 'mars', 'nc', 'me', 'a.asm'], { cwd });
  onTestFinished(() => void child.kill());
  expect(String(await once(child.stdout, 'data'))).toBe('3');
  expect(existsSync(join(cwd, 'made.txt'))).toBe(true);
  child.stdin.write('2');
  child.stdin.write('1\n');
  expect(String(await once(child.stdout, 'data'))).toBe('42');
});

describe.runIf(CAN_LINK)('reach', () => {
  function setUp(program) {
    const root = scratch({
      'secret.asm': 'nop',
      'program/a.asm': program,
      'program/beside.asm': 'nop',
      'work/here.asm': 'nop',
      'work/.hidden.asm': 'nop',
    });
    symlinkSync(join(root, 'secret.asm'), join(root, 'work/link.asm'));
    symlinkSync(root, join(root, 'work/door'));
    return { root, ...mars('nc me ae1 ../program/a.asm', {}, { cwd: join(root, 'work') }) };
  }

  test.each([
    ['work/here.asm', true],
    ['program/beside.asm', true],
    ['secret.asm', false],
    ['work/.hidden.asm', false],
    ['work/link.asm', false],
    ['work/door/secret.asm', false],
  ])('reading and including %s', (path, allowed) => {
    const fromWork = `../${path}`.replace('../work/', '');
    expect(setUp(opening(fromWork)).stdout).toBe(allowed ? '3' : '-1');
    expect(setUp(`.include "../${path}"`).status).toBe(allowed ? 0 : 1);
  });

  test.each(['../secret.asm', 'link.asm', 'door/secret.asm', '.hidden.asm', 'no/such.txt'])(
    'writing %s',
    (path) => {
      const { root, stdout, read } = setUp(opening(path, 1));
      expect(stdout).toBe('-1');
      expect(readFileSync(join(root, 'secret.asm'), 'utf8') + read('.hidden.asm')).toBe('nopnop');
    },
  );
});
