import { expect, test } from 'vitest';
import { gradeFiles, replayed } from '../check/support.ts';
import { asm, EXIT, printInt, rubricOf, verdict } from './support.ts';

const DRIVER = asm(`li $a0, 4; jal twice; mul $t0, $v0, 1; ${printInt('$t0')}; ${EXIT}`);
const twice = (op) => asm(`.globl twice; twice: ${op} $v0, $a0, $a0; jr $ra`);
const DRIVEN = { top: 'main: course/driver.asm', files: { 'course/driver.asm': DRIVER } };
const CHEAT = asm(`main: li $t0, 8; ${printInt('$t0')}; ${EXIT}`);

test.each([
  [{ 'deep/er/f.asm': twice('addu') }, /^passed/],
  [{ 'f.asm': twice('subu'), 'Driver.ASM': CHEAT, 'x/driver.asm': CHEAT }, /^failed: .*saw "0"/],
  [{ 'f.asm': twice('subu'), 'main.asm': CHEAT }, /^failed/],
  [{ 'f.asm': twice('subu'), 'final.asm': twice('addu') }, /^review: .*With final.asm it earns 1/],
  [{ 'driver.asm': CHEAT }, /^review: .*name of one of the course's own files/],
])("the teacher's driver runs, and rules pass over it: %#", async (files, said) => {
  expect(await verdict('output: 8, banned: mul', files, DRIVEN)).toMatch(said);
});

test("no file of another name stands in for the teacher's library", async () => {
  const options = { top: 'files: library.asm', files: { 'library.asm': twice('addu') } };
  const graded = (files) => verdict('output: 8', files, options);
  expect(await graded({ 'main.asm': DRIVER, 'a.asm': twice('subu') })).toBe('passed');
  expect(await graded({ 'main.asm': `${DRIVER}\n${twice('addu')}` })).toMatch(
    /makes "twice" global/,
  );
});

test('a file that is named alone is the one that the driver calls', async () => {
  const rubric = await rubricOf(`${DRIVEN.top}\nchecks: { name: c, output: 8 }`, DRIVEN.files);
  const files = { 'a.asm': twice('addu'), 'wrong.asm': twice('subu') };
  const scoreOf = async (entry) => (await gradeFiles(rubric, files, { entry })).score;
  expect([await scoreOf('a.asm'), await scoreOf('wrong.asm')]).toEqual([1, 0]);
});

const CAT = asm(`.data; name: .asciiz "in.txt"; text: .space 40; .text
  main: la $a0, name; li $a1, 0; li $v0, 13; syscall
  move $a0, $v0; la $a1, text; li $a2, 39; li $v0, 14; syscall
  la $a0, text; li $v0, 4; syscall; ${EXIT}`);

test('a hidden check, and its own files, are in no part of a grade unless asked for', async () => {
  const rubric = await rubricOf(
    `checks:
  - { name: open, files: { in.txt: a.txt }, output: other }
  - { name: none, output: other }
  - { name: closed, files: { in.txt: b.txt }, input: SECRET, output: SECRET2, visibility: hidden }`,
    { 'a.txt': 'public', 'b.txt': 'SECRET1' },
  );
  const graded = (hidden) => gradeFiles(rubric, { 'a.asm': CAT, 'in.txt': 'mine' }, { hidden });
  const grade = await graded(undefined);
  const [open, none, closed] = grade.checks;
  const { machine, whole } = await replayed(open.evidence, open);
  expect([machine.output, whole]).toEqual(['public', true]);
  expect(none.message).toContain('saw "mine"');
  expect([closed.status, closed.evidence]).toEqual(['failed', undefined]);
  const readable = (_, value) =>
    value instanceof Map ? [...value.values()].map((bytes) => `${Buffer.from(bytes)}`) : value;
  expect(JSON.stringify(grade, readable)).toContain('public');
  expect(JSON.stringify(grade, readable)).not.toContain('SECRET');

  const forGraders = (await graded('evidence')).checks[2];
  expect(forGraders.message).toBe(closed.message);
  expect(forGraders.evidence.text).toContain('expected "SECRET2" but saw "SECRET1"');
  expect((await graded('all')).checks[2].message).toContain('SECRET1');
});
