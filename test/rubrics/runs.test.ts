/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import runs from '../../src/rubrics/runs.ts';
import { gradeFiles, replayed } from '../check/support.ts';
import { AWAIT_KEY, sleep } from '../support/mips.ts';
import { asm, DOUBLER, printing, READ, rubricOf } from './support.ts';

const BITMAP = { display: 'bitmap', bitmap: '4x4', base: 'gp' };
const paint = (offset) => `li $t2, 0xff0000; sw $t2, ${offset}($gp)`;
const GAME = `${paint(0)}; again: ${AWAIT_KEY.replaceAll('poll', 'play')}; ${paint(4)}; j again`;
/** Only the keys 7 and then ~ get past it, and no comparison names them. */
const MENU = `menu: ${AWAIT_KEY}; sll $s0, $s0, 8; or $s0, $s0, $t1; andi $t3, $s0, 0xffff
  mul $t3, $t3, $t3; li $t4, ${0x377e ** 2}; bne $t3, $t4, menu`;
const BLINKER = `main: lw $t0, ($gp); xori $t0, $t0, 255; sw $t0, ($gp); ${sleep(100)}
  lw $t0, 0xffff0000; beqz $t0, main; lw $t0, 0xffff0004; j main`;

const statuses = ({ checks }) => checks.map(({ status }) => status[0]).join('');
const gradeGame = (source, options, rubric = runs) =>
  gradeFiles({ ...rubric, set: BITMAP }, { 'a.asm': asm(source) }, options);

test.each([
  ['a game', GAME, 'pppp'],
  ['an animation that ignores its keys', BLINKER, 'pppr'],
  ['a game behind a menu that cannot be guessed', `${MENU}; ${GAME}`, 'pprr'],
  ['a game that faults', `${paint(0)}; lw $t0, 1($zero)`, 'pfpf'],
  ['a game that faults on a guessed key', `${paint(0)}; ${AWAIT_KEY}; lw $t0, 1($zero)`, 'prpp'],
  ['a game that does not assemble', 'addd $t0', 'ffff'],
])('%s', async (_, source, expected) => {
  expect(statuses(await gradeGame(source))).toBe(expected);
});

test('console programs draw nothing, and answer typing', async () => {
  expect(statuses(await gradeFiles(runs, { 'a.asm': DOUBLER }))).toBe('ppfp');
  expect(statuses(await gradeFiles(runs, { 'a.asm': printing('hi') }))).toBe('ppff');
});

test.for(['examples/snake-8051/snake.hex', 'examples/snesk-pi/kernel8.img'])(
  '%s passes',
  { tags: ['slow'] },
  async (path) => {
    expect(statuses(await gradeFiles(runs, { [path]: readFileSync(path) }))).toBe('pppp');
  },
);

test("the grader's keys get past a menu, in the game or in the console", async () => {
  const behind = (menu, keys) => gradeGame(`${menu}; ${GAME}`, { correction: { keys } });
  expect(statuses(await behind(MENU, '7 ~'))).toBe('pppp');
  expect(statuses(await behind(`ask: ${READ}; bne $v0, 42, ask`, '4 2 enter'))).toBe('pppp');
  const { checks } = await behind(MENU, 'sideways');
  expect(checks[1]).toMatchObject({ status: 'review' });
  expect(checks[1].message).toMatch(/no key "sideways"/);
});

test("a check's times count from the end of the grader's keys, and its replay has them", async () => {
  const run = ({ start, fail }) => {
    const game = start({ keys: '1s:a' });
    const lit = [game.wait(900).picture(), game.wait(300).picture()].map((it) =>
      it.count(0xff0000),
    );
    fail(`${lit} at ${game.timeMs}`);
  };
  const rubric = { title: 'Timed', checks: [{ name: 'Moves', points: 1, run }] };
  const graded = await gradeGame(`${MENU}; ${GAME}`, { correction: { keys: '7 ~' } }, rubric);
  expect(graded.checks[0]).toMatchObject({ message: '1,2 at 1200', evidence: { timeMs: 4200 } });
  expect((await replayed(graded, graded.checks[0])).whole).toBe(true);
});

test("a correction wins over the rubric's entry and settings, and the class's", async () => {
  const rubric = { ...runs, set: { ...BITMAP, entry: 'a.asm' } };
  const files = { 'a.asm': printing('a'), 'b.asm': asm(`main: li $t0, 0b1; ${GAME}`) };
  const graded = await gradeFiles(rubric, files, {
    classSettings: { dialect: 'mars' },
    correction: { entry: 'b.asm', set: { dialect: 'saturn', bitmap: '8x2' } },
    preview: true,
  });
  expect(statuses(graded)).toBe('pppp');
  expect(graded.preview.picture).toMatchObject({ width: 8, height: 2 });
});

test.each([
  ['prints without end', 'main: li $a0, 7; li $v0, 1; syscall; j main', '7'.repeat(600), false],
  ['loops in silence', 'main: addiu $t0, $t0, 1; addu $t1, $t1, $t0; j main', '', false],
  ['prints late', `main: ${sleep(2500)}; li $a0, 7; li $v0, 1; syscall`, '7', false],
  ['waits for typing', DOUBLER, '', true],
])('the gallery shows what a console program that %s has printed', async (...row) => {
  const [, source, text, isWaiting] = row;
  const loads = { ...runs, checks: runs.checks.slice(0, 1) };
  const { preview } = await gradeFiles(loads, { 'a.asm': asm(source) }, { preview: true });
  expect(preview).toMatchObject({ text, isWaiting, picture: undefined });
});

test.each([
  ['goes on', `again: ${sleep(100)}; j again`],
  ['ends', 'nop'],
])(
  'the gallery shows the text display of a program that writes to it late and %s',
  async (_, end) => {
    const send = `lui $t0, 0xffff; li $t1, 12; sw $t1, 12($t0)
    ready: lw $t1, 8($t0); andi $t1, $t1, 1; beqz $t1, ready; li $t1, 'A'; sw $t1, 12($t0)`;
    const source = `main: ${sleep(500)}; ${send}; ${end}`;
    const loads = { ...runs, checks: runs.checks.slice(0, 1) };
    const { preview } = await gradeFiles(loads, { 'a.asm': asm(source) }, { preview: true });
    expect(new Set(preview.picture?.pixels).size).toBe(2);
  },
);

test('a manual check is pending, whether or not the program loads', async () => {
  const yaml = 'runs: true\nchecks:\n  - { name: Fun, points: 5, manual: Play a round. }';
  const rubric = await rubricOf(`solution: s.asm\nset: { display: bitmap, base: gp }\n${yaml}`, {
    's.asm': asm(GAME),
  });
  expect(await gradeGame(GAME, {}, rubric)).toMatchObject({ score: 4, pending: 5 });
  expect(statuses(await gradeGame('addd $t0', {}, rubric))).toBe('ffffr');
  await expect(rubricOf('checks: [{ name: a, manual: true, output: b }]')).rejects.toThrow(
    /no effect/,
  );
});
