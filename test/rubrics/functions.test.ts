import { expect, test } from 'vitest';
import { gradeFiles, replayed } from '../check/support.ts';
import { asm, EXIT, printInt, rubricOf, verdict } from './support.ts';

const call = (check, body, options) => verdict(`call: f, ${check}`, `f: ${body}; jr $ra`, options);

const SIX = 'args: [1, 2, 3, 4, 50, 600], returns: 654';
const sixth = (offset) =>
  `lw $t0, ${offset}($sp); lw $t1, ${offset + 4}($sp); addu $v0, $t0, $t1; addu $v0, $v0, $a3`;
const COPY = 'lb $t0, ($a0); sb $t0, ($a1); addiu $a0, $a0, 1; addiu $a1, $a1, 1; bnez $t0, f';
const PUSH = 'addiu $sp, $sp, -4; sw $ra, ($sp)';
const POP = 'lw $ra, ($sp); addiu $sp, $sp, 4';
const RECURSIVE = `beqz $a0, out; ${PUSH}; addiu $a0, $a0, -1; jal f; ${POP}; out: li $v0, 0`;
const LOOP = 'addiu $a0, $a0, -1; bgtz $a0, f; li $v0, 0';
const DATA = '.data; n: .word 0; m: .word 0; .text';
const STRAY = 'args: [[1, 2], [3]], expect: { arg1: [1, 2] }, strayStores: false';

test.each([
  [SIX, sixth(16), /^passed/],
  [SIX, sixth(0), /^failed: After f\(1, 2, 3, 4, 50, 600\), expected \$v0 to be 654, but it is 4/],
  [`${SIX}, stackOffset: 0`, sixth(0), /^passed/],
  ['args: [0.1, 7, 0.2], returns: 0.3', 'add.s $f0, $f12, $f14', /^passed/],
  ['args: [0.1, 0.2], returns: 0.31', 'add.s $f0, $f12, $f14', /\$f0 to be 0.31, but it is 0.3\./],
  ['args: [0.1, 0.2], returns: 0.31, tolerance: 0.02', 'add.s $f0, $f12, $f14', /^passed/],
  ['args: [{ double: 1.5 }], returns: { double: 3 }', 'add.d $f0, $f12, $f12', /^passed/],
  ['returns: 0.0', 'nop', /^failed/],
  [
    'given: { $f2: 2, $s0: 4 }, expect: { $f4: 4, $v1: 4 }',
    'add.s $f4, $f2, $f2; move $v1, $s0',
    /^passed/,
  ],
  ['returns: 0xffffffff', 'li $v0, -1', /^passed/],
  ['args: [é], returns: 0xe9', 'lbu $v0, ($a0)', /^passed/],
  ['returns: né€', '.data; s: .asciiz "né€"; .text; la $v0, s', /^passed/],
  ['args: [né, { space: 8 }], expect: { arg2: né }', COPY, /^passed/],
  [
    'args: [ab, { space: 8 }], expect: { arg2: ac }',
    COPY,
    /argument 2 to be "ac", but it is "ab"\.$/,
  ],
  [
    'args: [{ space: 8 }], expect: { arg1: A }',
    'li $t0, 65; sb $t0, ($a0)',
    /no zero byte follows "A"/,
  ],
  ['args: [{ zeros: 8 }], expect: { arg1: A }', 'li $t0, 65; sb $t0, ($a0)', /^passed/],
  ['args: [[x, yz]], returns: yz', 'lw $v0, 4($a0)', /^passed/],
  ['args: [{ halves: [1, -2] }], returns: -2', 'lh $v0, 2($a0)', /^passed/],
  ['args: [[1]], returns: { address: arg1 }', 'add $v0, $a0, $a0; srl $v0, $v0, 1', /^passed/],
  ['returns: text', 'li $v0, 3', /^failed: \$v0 should be an address/],
  ['given: { n: 4 }, expect: { m: 4 }', `${DATA}; lw $t0, n; sw $t0, m`, /^passed/],
  ['args: [5], output: 5', `${printInt('$a0')}; ${EXIT}`, /^failed: f\(5\) did not return/],
  ['args: [5], output: 5, mayExit: true', `${printInt('$a0')}; ${EXIT}`, /^passed/],
  ['returns: 10, mayExit: true', EXIT, /^failed/],
  ['exitStatus: 3', 'li $a0, 3; li $v0, 17; syscall', /^passed/],
  ['exitStatus: 3', 'nop', /status 3, but it did not end/],
  [STRAY, 'sw $zero, 8($a0)', /line 1 of a.asm it stores past the end of argument 1/],
  [STRAY, 'sb $zero, ($a1)', /stores into argument 2/],
  [`${STRAY}, mayWrite: arg2`, 'sb $zero, ($a1)', /^passed/],
  [STRAY, 'sw $zero, 16($sp)', /into its caller's stack/],
  [STRAY, `${DATA}; sw $a0, m; sw $a0, ($sp); sw $a0, -400($sp)`, /^passed/],
  [STRAY, 'li $a0, 8; li $v0, 9; syscall; sw $a0, 4($v0)', /^passed/],
  [STRAY, 'li $a0, 8; li $v0, 9; syscall; sw $a0, 8($v0)', /stores at 0x10040008/],
  ['given: { n: 1 }, strayStores: false', `${DATA}; sw $zero, n`, /at byte 0 of n/],
  ['args: [3], returns: 0, recursive: true, convention: true', RECURSIVE, /^passed/],
  ['args: [3], returns: 0, recursive: f', LOOP, /neither f nor any routine/],
  ['args: [3], returns: 0, recursive: false', RECURSIVE, /recursion, which is not allowed/],
  ['returns: 0, convention: true', 'li $s0, 0; li $v0, 0', /^failed: Line 1 .*\$s0/],
  ['args: [3], returns: 0, budget: 8', LOOP, /^passed/],
  ['args: [3], returns: 0, budget: 7', LOOP, /took 8 instructions. The budget is 7/],
  [
    'args: [[4, 5], ab], returns: 5, warnings: false',
    'lb $t0, 2($a1); lw $v0, 4($a0); add $v0, $v0, $t0',
    /^passed/,
  ],
  [
    'returns: 0, warnings: false',
    `${DATA}; la $t1, n; addiu $t1, $t1, 4; sw $zero, ($t1); lw $v0, m`,
    /^failed: Line \d/,
  ],
])('%s, on "%s"', async (check, body, said) => {
  expect(await call(check, body)).toMatch(said);
});

test('results come from the model solution, in the type asked for', async () => {
  const check = `args: [ab, { space: 8 }], returns: solution, expect: { arg2: { solution: string }, arg1: solution }`;
  const options = {
    top: 'solution: s.asm',
    files: { 's.asm': asm(`f: ${COPY}; li $v0, 2; jr $ra`) },
  };
  expect(await call(check, `${COPY}; li $v0, 2`, options)).toBe('passed');
  expect(await call(check, `${COPY}; li $v0, 1`, options)).toMatch(/\$v0 to be 2, but it is 1/);
  expect(await call(check, 'li $v0, 2', options)).toMatch(
    /"ab", but its first byte was not written/,
  );
});

test("a failed function case's replay ends as the case did", async () => {
  const rubric = await rubricOf('checks: { name: c, call: f, args: [[7], 1.5, abc], returns: 1 }');
  const grade = await gradeFiles(rubric, { 'a.asm': asm('f: lw $v0, ($a0); jr $ra') });
  const { machine, whole } = await replayed(grade, grade.checks[0]);
  expect([whole, machine.cpu.registers[2]]).toEqual([true, 7]);
});

test.each([
  ['banned: mul', '# mul $t0, $t0, $t0', /^passed/],
  ['banned: MUL', '.eqv times mul; times $t0, $t0, $t0', /^failed: Line 3 of a.asm: mul is not/],
  ['banned: [div]', 'rem $t0, $t1, $t2', /rem assembles to div/],
  ['banned: [blt]', 'blt $t0, $t1, main', /blt is not allowed/],
  ['banned: [blt]', 'slt $t2, $t0, $t1; bne $t2, $zero, main', /^passed/],
  ['required: [sll, jal]', 'nop; jal main', /must use sll/],
  ['required: [slt, blt]', 'blt $t0, $t1, main', /^passed/],
  ['pseudoInstructions: false', 'addiu $t0, $zero, 1', /^passed/],
  ['pseudoInstructions: false', 'move $t0, $t1', /"move .*" is a pseudo-instruction/],
  ['pseudoInstructions: false', 'addiu $t0, $zero, 100000', /is a pseudo-instruction/],
])('%s, on "%s"', async (check, body, said) => {
  expect(await verdict(check, `main: syscall; ${body}`)).toMatch(said);
});

test('breaches that are too many to list are counted', async () => {
  const rubric = await rubricOf('checks: { name: c, banned: mul }');
  const grade = await gradeFiles(rubric, { 'a.asm': 'mul $t0, $t0, $t0\n'.repeat(40) });
  expect(grade.checks[0].evidence.text).toMatch(/Line 31 of .*\nAnd 9 more\.$/);
});

test.each([
  ['SumAll', ' Did you mean "SumAll"?'],
  ['sumlal', ' Did you mean "sumlal"?'],
  ['total', ''],
])(
  'a function that is called %s and not sumall is pointed out if it is near',
  async (name, hint) => {
    const said = await verdict('call: sumall, returns: 0', `${name}: li $v0, 0; jr $ra`);
    expect(said).toBe(`failed: The program has no label "sumall".${hint}`);
  },
);
