import { describe, expect, test } from 'vitest';
import { prints } from '../../../src/check/cases/prints.ts';
import { gradeFiles } from '../../check/support.ts';
import { BAD, GOOD, MARS_DUMP, printing } from '../batch/support.ts';

const rubricOf = (run, rest = {}) => ({
  title: 'Greeting',
  checks: [{ name: 'Greets', points: 4, run }],
  ...rest,
});
const HELLO = rubricOf(prints('hello'));
/** Of two programs, the longer is the likelier. */
const LONG_BAD = BAD + 'nop\n'.repeat(40);
const naming = (entry) => JSON.stringify({ entry });

describe('the entry file', () => {
  test.each([
    ['a larger draft', { 'sum.asm': GOOD, 'sum_draft.asm': LONG_BAD }],
    ['a memory dump', { 'main.asm': GOOD, 'imem.hex': MARS_DUMP }],
    ['the starter', { 'main.asm': LONG_BAD, 'b.asm': GOOD, 'dotcade.json': naming('b.asm') }],
    [
      'a larger file, in a subfolder',
      { 'README.txt': '', 'p/a.asm': LONG_BAD, 'p/b.asm': GOOD, 'p/dotcade.json': naming('B.ASM') },
    ],
    [
      'firmware',
      { 'a.hex': ':0200000080FE80\n:00000001FF', 'b.asm': GOOD, 'dotcade.json': naming('b.asm') },
    ],
  ])('is not %s', async (_, files) => {
    expect(await gradeFiles(HELLO, files)).toMatchObject({ score: 4, pending: 0 });
  });

  test.each([
    ['a wrong program', { 'a.asm': LONG_BAD }],
    ['one that does not assemble', { 'main.asm': `${LONG_BAD}addd` }],
    ['firmware', { 'a.hex': ':0200000080FE80\n:00000001FF' }],
    ['a wrong one, beside broken settings', { 'a.asm': LONG_BAD, 'dotcade.json': '{' }],
    [
      'a wrong one, beside settings that name no file',
      { 'a.asm': LONG_BAD, 'dotcade.json': naming('c.asm') },
    ],
    [
      'a wrong one, with old settings',
      { 'main.asm': LONG_BAD, 'old/a.asm': BAD, 'old/dotcade.json': naming('a.asm') },
    ],
  ])('leaves points pending where the guess is %s', async (_, files) => {
    const grade = await gradeFiles(
      { ...HELLO, limits: { timeMs: 100 } },
      { ...files, 'b.asm': GOOD },
    );
    expect(grade).toMatchObject({ score: 0, pending: 4, checks: [{ status: 'review' }] });
    expect(grade.doubt).toMatch(/was a guess\. With b\.asm it earns 4 of 4\./);
    expect(grade.checks[0].message).toContain(grade.doubt);
  });

  test.each([
    ['no other earns more', { 'a.asm': LONG_BAD, 'b.asm': printing('hi') }, {}],
    ['the student named it', { 'a.asm': BAD, 'b.asm': GOOD, 'dotcade.json': naming('a.asm') }, {}],
    [
      'the rubric named it',
      { 'a.asm': BAD, 'b.asm': GOOD, 'dotcade.json': naming('b.asm') },
      { set: { entry: 'a.asm' } },
    ],
  ])('costs its points where %s', async (_, files, rest) => {
    expect(await gradeFiles({ ...HELLO, ...rest }, files)).toMatchObject({
      pending: 0,
      checks: [{ status: 'failed' }],
    });
  });

  test('stays in doubt among more files than are tried', async () => {
    const files = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`p${i}.asm`, BAD]));
    expect((await gradeFiles(HELLO, files)).doubt).toMatch(/too many others/);
  });

  test('that was handed in does not keep a check from starting another', async () => {
    const files = { 'a.asm': BAD, 'b.asm': GOOD, 'dotcade.json': naming('a.asm') };
    const rubric = rubricOf(prints('hello', { set: { entry: 'b.asm' } }));
    expect((await gradeFiles(rubric, files)).score).toBe(4);
  });
});

describe("a student's own settings", () => {
  const files = {
    'a.asm': `li $v0, 10\nsyscall\nmain:\n${printing('hello').replace('main:', '')}`,
    'dotcade.json': '{ "startAtMain": true }',
  };

  test('keep points pending that the program earns with them', async () => {
    const grade = await gradeFiles(HELLO, files);
    expect(grade).toMatchObject({ score: 0, pending: 4 });
    expect(grade.doubt).toMatch(/dotcade\.json.*With startAtMain=true it earns 4 of 4/);
  });

  test.each([
    ['the rubric fixes them', { set: { startAtMain: false } }, files['dotcade.json']],
    ['they do not help', {}, '{ "clock": 5000 }'],
    ['they do not exist', {}, '{ "marks": 100 }'],
  ])('change nothing where %s', async (_, rest, settings) => {
    const grade = await gradeFiles({ ...HELLO, ...rest }, { ...files, 'dotcade.json': settings });
    expect(grade).toMatchObject({ score: 0, pending: 0 });
  });
});

describe('a detected setting in doubt', () => {
  /** Prints 2 with delayed branching, and 0 without. */
  const files = {
    'a.asm': [
      'j one',
      'li $a0, 1',
      'one: j two',
      'addi $a0, $a0, 1',
      'two: li $v0, 1',
      'syscall',
    ].join('\n'),
  };

  test.each([
    ['passes where the guess does', '0', {}, 'passed'],
    ['is pending where another value passes', '2', {}, 'review'],
    ['fails where every value does', '7', {}, 'failed'],
    ['fails where the rubric has set it', '2', { delayedBranching: false }, 'failed'],
  ])('%s', async (_, printed, set, status) => {
    const { checks, doubt } = await gradeFiles(rubricOf(prints(printed), { set }), files);
    expect(checks[0].status).toBe(status);
    expect(/With delayedBranching=true it earns 4 of 4/.test(doubt)).toBe(status === 'review');
  });
});

describe('a rubric', () => {
  const grade = (rubric) => gradeFiles(rubric, { 'a.asm': GOOD });

  test.each([2, 0, Number.NaN, null, { points: 2 }, new Error('no')])(
    'whose check returns %o gives no marks',
    async (value) => {
      const { score, pending, checks } = await grade(rubricOf(() => value));
      expect([score, pending, checks[0].error.message]).toEqual([
        0,
        4,
        expect.stringMatching(/The check returned/),
      ]);
    },
  );

  test('whose check returns its machine passes it', async () => {
    expect((await grade(rubricOf(({ start }) => start()))).score).toBe(4);
  });

  test('with an unknown field is refused', async () => {
    const checks = [{ ...HELLO.checks[0], hidden: true }];
    await expect(grade({ ...HELLO, checks })).rejects.toThrow(/"Greets" cannot have "hidden"/);
    await expect(grade({ ...HELLO, limit: {} })).rejects.toThrow(/cannot have "limit"/);
    expect(() => prints('hello', { stdin: '1' })).toThrow(/cannot have "stdin"/);
  });
});
