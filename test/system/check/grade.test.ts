import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importScript } from '../../../src/hosts/cli/bundle.ts';
import * as library from '../../../src/hosts/library/index.ts';
import { gradeFiles, named, replayed } from '../../check/support.ts';
import { dotcade, scratch } from '../../support/cli.ts';
import { AWAIT_KEY, EXIT, print, sleep } from '../../support/mips.ts';

const { keepsConvention, prints, rubric } = library;
const DOUBLE = `li $v0, 5; syscall; addu $t0, $v0, $v0; ${print('$t0')}; ${EXIT}`;

function gradeSource(source, runs, fields = {}, others = {}) {
  const checks = runs.map((run, i) => ({ name: `check ${i}`, points: i + 1, run }));
  const files = { 'a.asm': source.replaceAll(';', '\n'), ...others };
  return gradeFiles({ title: 'Test', checks, ...fields }, files);
}

test('compares output, and says where it differs', async () => {
  const grade = await gradeSource(DOUBLE, [
    prints('42\n', { input: '21' }),
    prints(/^-?8\b/, { input: '4\n' }),
    prints('42', { input: '21', exact: true }),
    prints('42\n43', { input: '21' }),
    prints(/x/, { input: '1' }),
    prints('0'),
    ({ review }) => review('Look.', { text: 'here' }),
  ]);
  expect(grade.checks.map(({ status, points, message }) => [status, points, message])).toEqual([
    ['passed', 1, ''],
    ['passed', 2, ''],
    ['failed', 0, 'On line 1 of the output, expected "42" but saw "42 ".'],
    ['failed', 0, 'On line 2 of the output, expected "43" but saw the end of the output.'],
    ['failed', 0, 'Expected output that matches /x/, but saw "2 ".'],
    ['failed', 0, expect.stringContaining('stopped at line 2 of a.asm')],
    ['review', null, 'Look.'],
  ]);
  expect(grade).toMatchObject({ score: 3, pending: 7, maxScore: 28, loaded: true });
  expect(grade.checks[3].evidence.text).toContain('Input:\n21');
  expect(grade.checks[6].evidence).toEqual({ text: 'here' });
  expect((await replayed(grade, grade.checks[3])).machine.output).toBe('42 ');
  expect(structuredClone(grade)).toEqual(grade);
});

test.each([
  ['a: addiu $t0, $t0, 1; j a', { instructions: 5000 }, '5,000 instructions'],
  [`a: ${sleep(1000)}; j a`, { timeMs: 4000 }, '4 seconds'],
  [`a: ${print('$t0')}; j a`, { output: 100 }, '100 characters'],
  [
    'li $t0, 9999; a: addiu $t0, $t0, -1; bnez $t0, a',
    { instructions: 5000 },
    '5,000 instructions',
  ],
  ['a: addiu $t0, $t0, 1; j a', {}, '100,000,000 instructions'],
])('stops %s at its limit, the same way twice', async (source, limits, words) => {
  const [first, second] = await Promise.all(
    [1, 2].map(() => gradeSource(source, [prints('')], { limits })),
  );
  expect(first.checks[0]).toMatchObject({
    status: 'failed',
    message: expect.stringContaining(words),
  });
  expect(second).toEqual(first);
  expect((await replayed(first, first.checks[0])).whole).toBe(true);
});

test('forks each check from one played moment, with its replay whole', async () => {
  let plays = 0;
  const begun = ({ start }) => {
    plays++;
    return start().wait(100).press('a');
  };
  const pressing =
    (key) =>
    ({ from, fail }) =>
      fail(from(begun).press(key).output);
  const grade = await gradeSource(`again: ${AWAIT_KEY}; ${print('$t1')}; j again`, [
    pressing('b'),
    pressing('c'),
  ]);
  expect([plays, ...grade.checks.map(({ message }) => message)]).toEqual([1, '97 98 ', '97 99 ']);
  const { machine, whole } = await replayed(grade, grade.checks[1]);
  expect([machine.output, whole, grade.checks[1].evidence.timeMs]).toEqual(['97 99 ', true, 260]);
});

test("takes settings and seed from the rubric, and never from the submission's files", async () => {
  const report = ({ start }) => {
    const { settings, seed } = start();
    return `${settings.clock} ${settings.delayedBranching} ${seed}`;
  };
  const others = {
    'dotcade.json': '{"set": {"delayedBranching": true}, "delayedBranching": true}',
    'game.js': 'throw 1',
  };
  const grade = await gradeSource(DOUBLE, [report], { set: { clock: 5000 }, seed: 9 }, others);
  expect(grade.checks[0].message).toBe('5000 false 9');
  expect(grade.settings).toMatchObject([{ name: 'clock', value: 5000, source: 'user' }]);
  expect([...grade.source.files.keys()]).toEqual(['a.asm']);
  expect(
    (await gradeFiles({ title: 'T', checks: [{ name: 'a', points: 1, run() {} }] }, others)).loaded,
  ).toBe(false);
});

test('fails every check of a program that does not assemble', async () => {
  const grade = await gradeSource('nop; addd $t0, $t0, $t0', [() => {}, () => {}]);
  expect(grade).toMatchObject({ loaded: false, score: 0, maxScore: 3, diagnostics: [{ line: 2 }] });
  expect(grade.checks[1].message).toContain('a.asm, line 2');
});

test('fails a program for what it lacks', async () => {
  const grade = await gradeSource(DOUBLE, [
    ({ start }) => start().mips.call('twice'),
    ({ start }) => start().settledPicture(),
    ({ start }) => start().press('up'),
  ]);
  expect(named(grade, 'failed')).toHaveLength(3);
});

test('checks the convention, with exemptions', async () => {
  const source = `jal f; ${EXIT}; f: li $s0, 1; jr $ra`;
  const grade = await gradeSource(source, [keepsConvention(), keepsConvention({ exempt: ['f'] })]);
  expect(grade.checks).toMatchObject([
    { status: 'failed', message: expect.stringMatching(/^Line \d of a.asm: .*\$s0/) },
    { status: 'passed' },
  ]);
});

test("shows a rubric's own fault with its line, and gives no zero for it", async () => {
  const folder = scratch({
    'rubric.ts': `import { rubric } from 'dotcade';
      export default rubric({ title: 'T', checks: [
        { name: 'throws', points: 1, run: ({ start }) => start().standing.score },
        { name: 'misuses', points: 1, run: async ({ start }) => start().wait(-1) },
        { name: 'compares', points: 1, run: ({ start }) => start().output === 'x' },
        { name: 'fine', points: 1, run() {} },
      ] });`,
  });
  const { exports, compiled } = await importScript(join(folder, 'rubric.ts'), { dotcade: library });
  const explain = (error) => compiled.explain(error);
  const grade = await gradeFiles(exports.default, { 'a.asm': 'nop' }, { explain });
  expect(grade).toMatchObject({ score: 1, pending: 3 });
  expect(grade.checks.map(({ error }) => error?.line)).toEqual([3, 4, undefined, undefined]);
  expect(grade.checks[0].message).toContain('(rubric.ts, line 3)');
});

test.each([
  [{ checks: [] }, /needs a title and some checks/],
  [{ limits: { time: 5 } }, /no limit "time"/],
  [{ checks: [{ name: 'a', run() {} }] }, /"a" needs points/],
  [{ checks: [0, 1].map(() => ({ name: 'a', points: 1, run() {} })) }, /Two checks are called "a"/],
])('refuses an ill-made rubric: %j', (fields, message) => {
  const checks = [{ name: 'a', points: 1, run() {} }];
  expect(() => rubric({ title: 'T', checks, ...fields })).toThrow(message);
});

test('the starter gives its sample full marks, and a wrong one fewer', async () => {
  const folder = join(scratch(), 'sum');
  expect(dotcade(['new', 'rubric', folder]).status).toBe(0);
  const { exports } = await importScript(join(folder, 'rubric.ts'), { dotcade: library });
  const right = readFileSync(join(folder, 'samples/right.asm'), 'utf8');
  expect(await gradeFiles(exports.default, { 'a.asm': right })).toMatchObject({
    score: 10,
    maxScore: 10,
  });
  const wrong = await gradeFiles(exports.default, { 'a.asm': right.replace('addu ', 'subu ') });
  expect(named(wrong, 'failed')).toEqual(['Adds three numbers', 'sum adds the words of an array']);
});

test('the examples in the manual are rubrics', async () => {
  const examples = [
    ...readFileSync('docs/teachers/rubrics.md', 'utf8').matchAll(/```ts\n(.*?)```/gs),
  ];
  const grades = [];
  const sources = [
    'starters/rubric/samples/right.asm',
    'examples/centipede.asm',
    'examples/centipede.asm',
  ];
  for (const [i, [, code]] of examples.entries()) {
    const { exports } = await importScript(join(scratch({ 'r.ts': code }), 'r.ts'), {
      dotcade: library,
    });
    grades.push((await gradeFiles(exports.default, { 'a.asm': readFileSync(sources[i]) })).score);
  }
  expect(grades).toEqual([5, 4, 91]);
});
