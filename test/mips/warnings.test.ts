import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasNoWarnings } from '../../src/check/cases/warnings.ts';
import { Driver } from '../../src/check/driver.ts';
import { grade } from '../../src/check/grade.ts';
import { folderOf } from '../../src/core/files.ts';
import { hashEnd } from '../../src/load/replay.ts';
import { CHECKED_AT_START } from '../../src/machines/mips/checks/index.ts';
import { loadMips } from '../../src/machines/mips/program.ts';
import { EXIT, filesOf, mips } from '../support/mips.ts';

const silent = (name) =>
  loadMips(folderOf(filesOf({ 'a.asm': readFileSync(`test/mips/cases/silent/${name}.asm`) })));

function run(program, set = {}) {
  const driver = new Driver(program, { set: { clock: 1_000_000, ...set } });
  return driver.type('2.500000\n').wait(20);
}

const warningsOf = ({ diagnostics }) =>
  diagnostics
    .filter(({ severity }) => severity === 'warning')
    .map(({ line, message, remedy }) => `${line}: ${message} ${remedy}`);

/** Each statement is a line. */
const warnings = (source, set) => warningsOf(run(mips(source), set));
const matching = (patterns) => patterns.map((each) => expect.stringMatching(each));
const PRINT = 'li $v0, 1; syscall';
const DATA = '.data; a: .word 1, 2, 3; n: .word 3; .text; lw $t9, n';

describe('a silent mistake gets one warning, with its line and cause, and changes no result', () => {
  test.each([
    ['array-overrun', /^7: This store goes past the end of "arr" and into "n": .* offset 12/],
    ['digital-lab-sim', /^5: 0xffff0011 belongs to MARS's Digital Lab Sim/],
    ['divide-by-zero', /^3: This divides by zero/],
    ['falls-into-function', /^6: The program goes on from here into "dbl" without calling it/],
    ['float-argument-unset', /^7: \$f12 is used here, but it was never set/],
    ['la-for-lw', /^7: \$a0 .* the address of "n", from "la \$a0,n" on line 5/],
    ['lost-temporary', /^4: \$t0 .* "jal f" on line 3 changed it, with "li \$t0,99" on line 9/],
    ['small-buffer', /^9: This input runs past the end of "b" \(4 bytes\) and into "n"/],
    ['unset-register', /^3: \$t1 is used here, but it was never set/],
    ['unterminated', /^8: This string runs past the end of "a" and into "b".*\.asciiz/],
    ['uses-at', /^3: \$zero cannot change/, /^6: \$at .* "blt \$t0,9,x" on line 5 overwrote it/],
  ])('%s', (name, ...expected) => {
    const program = silent(name);
    const [checked, unchecked] = [run(program), run(program, { warnings: 'off' })];
    expect(warningsOf(checked)).toEqual(matching(expected));
    expect(warningsOf(unchecked)).toEqual([]);
    expect(hashEnd(checked.machine)).toBe(hashEnd(unchecked.machine));
    expect(checked.trouble).toBe(unchecked.trouble);
  });

  test('interrupt-not-enabled', () => {
    const driver = run(silent('interrupt-not-enabled')).wait(200).press('a').press('b');
    expect(warningsOf(driver)).toEqual(
      matching([/^8: A key was pressed.* never told to interrupt/]),
    );
  });

  test.each([
    [
      `move $t1, $s3; move $a0, $t1; ${PRINT}`,
      /^4: \$a0 .* from \$s3, .* "move \$t1, \$s3" on line 1/,
    ],
    ['mflo $t0; addi $t0, $t0, 1', /^2: \$t0 .* from LO/],
    [
      'addi $sp, $sp, -8; sw $0, 0($sp); lw $t0, 4($sp); beqz $t0, x; x: nop',
      /^4: .* line 3 .* never set/,
    ],
    [
      `jal f; addi $sp, $sp, -4; lw $a0, ($sp); ${PRINT}; ${EXIT}; f: sw $0, -4($sp); jr $ra`,
      /^5: .* what the call "jal f" on line 1 left/,
    ],
    [
      `sw $0, -4($sp); jal f; lw $a0, -4($sp); ${PRINT}; ${EXIT}; f: sw $ra, -4($sp); jr $ra`,
      /^5: .* stack word that the call "jal f" on line 2 changed/,
    ],
    [
      `li $t0, 0; l: bgt $t0, 9, x; jal f; addi $t0, $t0, 1; j l; x: ${EXIT}; f: li $t0, 20; move $v0, $t0; jr $ra`,
      /^4: \$t0 .* "jal f" on line 3 changed it/,
    ],
    [
      `${DATA}; la $t0, a; lw $t1, 12($t0)`,
      /^7: This load .* "a" and into "n".* "la \$t0, a" on line 6/,
    ],
    [
      `${DATA}; la $t0, n; lw $t1, a; addi $t0, $t0, -4; sw $0, ($t0)`,
      /^9: .* before the start of "n"/,
    ],
    [
      `${DATA}; la $t0, a; sw $t0, ($sp); li $t1, 12; lw $t2, ($sp); add $t2, $t1, $t2; sw $0, ($t2)`,
      /^11: This store .* into "n"/,
    ],
    [
      '.data; a: .space 8; p: .word a, p; .text; li $t1, 4; lw $t0, p($t1); sw $0, -4($t0)',
      /^7: .* start of "p"/,
    ],
    ['.data; a: .word 1, 2; .text; li $t0, 8; lw $t1, a($t0)', /^5: .* "a" and out of the data/],
    [`${DATA}; la $t0, a; la $t1, n; add $t2, $t0, $t1`, /^8: \$t0 .* the address of "a"/],
    ['li $t1, 0; li $t0, 1; divu $t0, $t1', /^3: .* \$t1 is 0, from "li \$t1, 0" on line 1/],
    [
      `.macro get(%l); lw $t0, %l+12; .end_macro; ${DATA}; get(a)`,
      /^2: .* into "n".* used on line 9/,
    ],
  ])('%s', (source, expected) => {
    expect(warnings(source)).toEqual(matching([expected]));
  });

  test('with delayed branching and in a compact layout', () => {
    const source = `li $t0, 5; jal f; nop; move $a0, $t0; ${EXIT}; f: jr $ra; li $t0, 9`;
    expect(warnings(source, { delayedBranching: true })).toEqual(matching([/^4: \$t0/]));
    const overrun = `${DATA}; la $t0, a; sw $0, 12($t0)`;
    expect(warnings(overrun, { layout: 'CompactDataAtZero' })).toEqual(
      matching([/^7: This store/]),
    );
  });

  test('ahead of the fault that it leads to', () => {
    const { diagnostics } = run(mips('li $t0, 1; lw $t1, ($t2)'));
    expect(diagnostics.map(({ severity }) => severity)).toEqual(['warning', 'error']);
  });
});

test.each([
  [
    'a saved register',
    `jal f; ${EXIT}; f: sw $s0, -4($sp); move $t0, $s1; lw $s0, -4($sp); jr $ra`,
  ],
  [
    'a cleared register',
    'xor $t0, $t0, $t0; sub.s $f2, $f2, $f2; add.s $f4, $f2, $f2; add $t1, $t0, $t0',
  ],
  ['a count of arguments', 'blt $a0, 2, x; x: beqz $a0, y; y: nop'],
  ['ways of writing nop', 'nop; add $0, $0, $0; sll $0, $0, 0'],
  [
    'a result in any register',
    `li $t0, 1; move $a0, $t0; jal f; move $a0, $t0; ${EXIT}; f: li $t0, 2; jr $ra`,
  ],
  [
    'a variable in a register',
    `li $s0, 1; jal f; move $a0, $s0; ${EXIT}; f: addi $s0, $s0, 1; jr $ra`,
  ],
  [
    'a variable below $sp',
    `jal f; lw $a0, -60($sp); ${PRINT}; ${EXIT}; f: sw $0, -60($sp); jr $ra`,
  ],
  ['a record', '.data; x: .word 1; y: .word 2; .text; la $t0, x; lw $t1, 4($t0); lw $t1, y'],
  ['named rows', '.data; row0: .word 1, 2; row1: .word 3, 4; .text; li $t0, 8; lw $t1, row0($t0)'],
  [
    'an end marker',
    '.data; a: .word 1, 2; a_end: .word 0; .text; la $t1, a_end; la $t0, a; lw $t1, 8($t0)',
  ],
  [
    'a walk back from an end',
    '.data; a: .word 1, 2; e:; b: .word 0; .text; la $t1, a; la $t0, e; lw $t1, -4($t0)',
  ],
  [
    'counting from 1',
    '.data; n: .word 0; a: .word 1, 2; .text; li $t0, 4; lw $t1, n; lw $t1, a+-4($t0)',
  ],
  [
    'a table in parts',
    '.data; all_font: .word 1:16; digit_font: .word 2:4; .text; la $t1, digit_font; li $t0, 64; lw $t1, all_font($t0)',
  ],
  ['a distance', `${DATA}; la $t0, a; la $t1, n; sub $a0, $t1, $t0; ${PRINT}`],
  [
    'a string that fits',
    '.data; b: .space 12; n: .word 0; .text; lw $t0, n; la $a0, b; li $a1, 99; li $v0, 8; syscall',
  ],
  ['a fall from one function into the next', `jal g; jal f; ${EXIT}; f: li $a0, 1; g: jr $ra`],
])('%s gets no warning', (_, source) => {
  expect(warnings(source)).toEqual([]);
});

test.each([
  ['RISC-V', readFileSync('test/mips/cases/silent/risc-v.asm', 'utf8')],
  ['ARM', 'main: mov r0, #1; bx lr'],
  ['x86', 'main: mov eax, 1; int 0x80'],
])('%s assembly gets one message', (name, source) => {
  expect(() => run(mips(source))).toThrow(
    new RegExp(`^[^\\n]*This is ${name} assembly, not MIPS.*\\n.*$`),
  );
});

test('warnings rewind, and do not depend on how a run is sliced', () => {
  const start = () => new Driver(silent('uses-at')).machine;
  const [whole, sliced] = [start(), start()];
  const atStart = whole.save();
  whole.run(100);
  for (let tick = 1; tick <= 100; tick++) sliced.run(tick);
  expect(sliced.save()).toEqual(whole.save());
  whole.restore(atStart);
  expect(warningsOf(whole)).toEqual([]);
  whole.run(100);
  expect(warningsOf(whole)).toHaveLength(2);
});

const LATE = `li $t0, ${CHECKED_AT_START / 2}; l: addi $t0, $t0, -1; bnez $t0, l; add $t0, $t0, $t1`;

test('a late mistake is found only when the whole run is checked', () => {
  const late = (set) => warningsOf(new Driver(mips(LATE), { set }).finish());
  expect(late({})).toEqual([]);
  expect(late({ warnings: 'all' })).toEqual(matching([/^4: \$t1/]));
});

test.each([
  [LATE, /^failed: Line 4 of a.asm: \$t1 is used here, but it was never set/],
  [EXIT, /^passed/],
])('a rubric can require that a whole run has no warning', async (source, verdict) => {
  const folder = folderOf(filesOf({ 'a.asm': source.replaceAll(';', '\n') }));
  const rubric = { title: 'T', checks: [{ name: 'clean', points: 1, run: hasNoWarnings() }] };
  const [{ status, message }] = (await grade(rubric, folder)).checks;
  expect(`${status}: ${message}`).toMatch(verdict);
});

test('what one run has stored does not count as set in the next, which takes over its memory', () => {
  const unset = `addiu $sp, $sp, -8; lw $a0, ($sp); ${PRINT}`;
  const before = warnings(unset);
  const earlier = run(mips('addiu $sp, $sp, -8; sw $zero, ($sp)'));
  earlier.machine.save();
  earlier.machine.dispose();
  expect(before).toHaveLength(1);
  expect(warnings(unset)).toEqual(before);
});
