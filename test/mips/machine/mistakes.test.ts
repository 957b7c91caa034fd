import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { call, run } from './start.ts';

const mistake = (name) => readFileSync(`test/mips/cases/mistakes/${name}.s`, 'utf8');
const said = ({ message, remedy }) => `${message} ${remedy}`;

describe('a fault names its line, its cause and a remedy', () => {
  test.each([
    ['lw for li', mistake('load-constant'), 4, /li \$t0, 64/],
    ['lw for li, with a wide number', 'lw $t3, 0x00ff00ff', 1, /li \$t3, 0x00ff00ff/],
    ['a return from main', mistake('return-from-main'), 4, /\$ra is 0.*li \$v0, 10/],
    ['a lost $ra', mistake('lost-ra'), 7, /call on line 6 replaced \$ra.*Save \$ra/],
    [
      'a lost $ra with work after it',
      'jal f\nf: jal g\nnop\njr $ra\ng: jr $ra',
      4,
      /line 2 replaced/,
    ],
    [
      'a lost $ra that pops',
      'f: jal g\nlw $s0, ($sp)\naddi $sp, $sp, 4\njr $ra\ng: jr $ra',
      3,
      /replaced \$ra.*jr \$ra on line 4/,
    ],
    [
      'a misaligned .space',
      mistake('unaligned-space'),
      7,
      /\.space.*\.align 2 before "queue" on line 5/,
    ],
    [
      'an unscaled index',
      '.data\na: .word 0:9\n.text\nli $t0, 3\nlw $t1, a($t0)',
      5,
      /3 past "a".*by 4/,
    ],
    ['a null pointer', 'lw $t0, 8($s1)', 1, /\$s1 holds 0.*la \$s1/],
    [
      'a wild index',
      '.data\na: .word 0\n.text\nla $t0, a\nlw $t1, a($t0)',
      5,
      /\$t0 holds 0x10010000/,
    ],
    ['endless recursion', 'f: subi $sp, $sp, 4\nsw $ra, ($sp)\njal f', 2, /stack, which is full/],
    ['too many pops', 'top: addi $sp, $sp, 4\nlw $t0, ($sp)\nj top', 1, /taken off the stack/],
    [
      'running off an array',
      'lui $t0, 0x1001\ntop: sw $0, ($t0)\naddi $t0, $t0, 4\nj top',
      2,
      /end of an array/,
    ],
    ['a negative coordinate', 'lui $t0, 0xffff\nsb $0, -8($t0)', 2, /coordinate/],
    ['a negative x', 'li $a0, -1\nsrl $t0, $a0, 2\nlbu $t1, 0xffff0008($t0)', 3, /coordinate/],
    ['printing a number as a string', call(4, 42), 3, /print string.*address 42.*use call 1/],
    ['overflow', 'lui $t0, 0x7000\nadd $t1, $t0, $t0', 2, /1879048192 \+ 1879048192.*addu/],
    ['division by zero', 'top: div $t0, $t1, $t2', 1, /divides by zero/],
    ['a wrong restore of $ra', 'li $ra, 12\njr $ra', 2, /returns to 12/],
    ['a jump to data', '.data\nx: .word 0\n.text\nla $t0, x\njr $t0', 5, /"x", which is data/],
    ['an unknown call', call(99), 2, /no system call 99/],
    ['a negative sleep', call(32, -4), 3, /-4 ms/],
    ['a full heap', call(9, 4_000_000), 3, /4000000 bytes of heap, but only 3932156/],
    [
      'a fault in a macro',
      '.macro get\nlw $t0, ($t1)\n.end_macro\nget',
      2,
      /macro, used on line 4/,
    ],
  ])('%s', (_, source, line, words) => {
    const machine = run(source);
    expect(machine.status).toBe('fault');
    expect(machine.diagnostics).toMatchObject([{ severity: 'error', file: 'main.asm', line }]);
    expect(said(machine.diagnostics[0])).toMatch(words);
  });

  test('in an included file, with the output so far kept', () => {
    const files = { 'lib.asm': '\n\njr $ra' };
    const machine = run(`${call(1, 5)}.include "lib.asm"`, { files });
    expect([machine.output, machine.diagnostics]).toMatchObject([
      '5',
      [{ file: 'lib.asm', line: 3 }],
    ]);
  });

  test('blames the jump and not its delay slot', () => {
    expect(run('jr $ra\nnop', { delayedBranching: true }).diagnostics[0].line).toBe(1);
  });
});

describe('a runaway is explained, and explaining it changes nothing', () => {
  test.each([
    [
      'li $t0, 1\nloop: addiu $t0, $t0, 2\nbne $t0, 10, loop',
      3,
      /"loop", from line 2.*line 3.*\$t0 = \d+/,
    ],
    [
      'top: beqz $sp, out\njal f\nj top\nf: beqz $0, r\nr: jr $ra\nout: nop',
      3,
      /"top".*branch on line 1/,
    ],
    // The turns of the inner loop are not all traced, but what follows them is.
    ['top: li $t0, 5000\nin: subi $t0, $t0, 1\nbnez $t0, in\nbeqz $t1, top', 4, /"top"/],
    ['f: jal g\nli $t0, 5000\nin: subi $t0, $t0, 1\nbnez $t0, in\ng: jr $ra', 5, /replaced \$ra/],
    ['end: b end', 1, /no branch leads out/],
    ['lui $t0, 0xffff\npoll: lw $t1, ($t0)\nbeqz $t1, poll', 3, /waiting for a key/],
    ['f: jal g\nbeqz $t0, out\nnop\nout: jr $ra\ng: jr $ra', 4, /line 1 replaced \$ra/],
    [`${call(32, 1000)}`.replace('li', 'top: li').concat('j top'), 4, /"top"/],
  ])('%j', (source, line, words) => {
    const machine = run(source, { seconds: 0.1 });
    const before = machine.save();
    const diagnostic = machine.explainLimit();
    expect(diagnostic.line).toBe(line);
    expect(said(diagnostic)).toMatch(words);
    expect([machine.status, machine.save()]).toEqual(['running', before]);
  });

  test('a long recursion is not called a loop', () => {
    const source = readFileSync('bench/mips/fib.asm', 'utf8');
    const machine = run(source, { input: '40\n', seconds: 1 });
    expect(said(machine.explainLimit())).toMatch(/recursion/);
  });
});

describe('output', () => {
  test('that floods meets its limit, and is kept', () => {
    const machine = run(mistake('print-flood'), { outputLimit: 1_000_000 });
    expect([machine.status, machine.diagnostics[0].line]).toEqual(['limit', 5]);
    expect(machine.output).toMatch(/^x{1000000,1300000}$/);
  });

  test('of a line in every frame can go on for an hour', () => {
    const source = `.data\nline: .asciiz "Score: 100 Lives: 3\\n"\n.text
      top: ${call(4, 'line')}${call(32, 16)}j top`;
    const machine = run(source, { seconds: 3600 });
    expect(machine.status).toBe('running');
    expect(machine.output.length).toBeGreaterThan(4_000_000);
  });
});

test('sleeps add up on the clock', () => {
  expect(run(mistake('sleep-clock')).output).toBe('5000');
});
