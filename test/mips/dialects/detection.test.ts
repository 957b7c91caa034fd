import { describe, expect, test } from 'vitest';
import { prints } from '../../../src/check/cases/prints.ts';
import { classSettings } from '../../../src/check/class-settings.ts';
import { grade } from '../../../src/check/grade.ts';
import { folderOf } from '../../../src/core/files.ts';
import { MIPS_ANALYSIS } from '../../../src/machines/mips/editor/analysis.ts';
import { filesOf } from '../../support/mips.ts';
import { call, load, run } from './support.ts';

const EXIT = call(10);

// biome-ignore format: a table reads best with a row to a line
test.each([
  ['spim', 3, 'main: nop / nop / jr $ra'],
  ['spim', 4, `main: sw $ra, ($sp) / jal f / lw $ra, ($sp) / jr $ra / f: beqz $t0, out / ${EXIT} / out: jr $ra`],
  ['spim', 6, '.data / t: .word a / .text / main: lw $t0, t / jr $t0 / a: jr $ra'],
  ['spim', 1, `main: add $t0, 1 / add $t1, 2 / ${EXIT}`],
  ['spim', 2, `# For QtSpim / main: add $t0, 1 / ${EXIT}`],
  ['mipsy', 1, 'N = 3 / main: li $t0, N / jr $ra'],
  ['mipsy', 1, 'main: push $ra / pop $ra / jr $ra'],
  ['mipsy', 2, 'main: nop / main__end: jr $ra'],
  ['saturn', 4, '.data / ADDR_DSPL: .word 0x10008000 / .text / slt $t0, $t0, 5'],
  ['saturn', 2, '# CSC258 / li $t0, 0b11'],
])('%s is detected, with line %i as the one that MARS cannot run: %s', (dialect, line, source) => {
  const { diagnostics, ...rest } = run(source);
  expect(rest).toMatchObject({ dialect, status: 'ended' });
  expect(diagnostics).toContainEqual(expect.objectContaining({ line, message: expect.stringMatching(/read as.*MARS/) }));
});

// biome-ignore format: a table reads best with a row to a line
test.each([
  ['valid there, whatever its comments say', 'ended', `# For QtSpim / main: li $t0, 010 / ${EXIT}`],
  ['with start-up code that calls main', 'ended', `jal main / ${EXIT} / main: jr $ra`],
  ['that branches into a function', 'fault', `main: beqz $t0, f / ${EXIT} / f: jr $ra`],
  ['that calls through a table by hand', 'ended', '.data / t: .word f / .text / main: lw $t0, t / la $ra, out / jr $t0 / f: jr $ra / out: nop'],
  ['with one operand too few', 'refused', `main: add $t0, 1 / ${EXIT}`],
  ['with one constant, used twice', 'refused', `N = 3 / main: li $t0, N / li $t1, N / ${EXIT}`],
  ['with a macro and a return from main', 'fault', '.macro m / .end_macro / main: jr $ra'],
])('a program %s stays with MARS', (_, status, source) => {
  expect(run(source)).toMatchObject({ dialect: 'mars', status });
});

test('after one slip, the tool that would take it is named', () => {
  expect(run(`main: add $t0, 1 / ${EXIT}`).diagnostics.at(-1).remedy).toMatch(/dialect=spim/);
});

test('where SPIM and mipsy both take a program, the note names the other', () => {
  const remedy = (source) => run(source).diagnostics.at(-1).remedy;
  expect(remedy('N = 3 / main: li $t0, N / jr $ra')).toMatch(/dialect=mars.*dialect=spim/);
  expect(remedy('main: push $ra / pop $ra / jr $ra')).not.toMatch('dialect=spim');
});

test("a course's folder is a sign", () => {
  expect(run(load('main: jr $ra', 'COMP1521/lab02/a.s')).dialect).toBe('mipsy');
});

test('a typo in a mipsy program is the one error, in a run and in the editor', () => {
  const source = 'N = 3 / M = N + 1 / main: li $t0, N / pusj $t0 / jr $ra';
  const errors = run(source).diagnostics.filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ line: 4, remedy: expect.stringContaining('push') }]);

  const folder = folderOf(filesOf({ 'a.s': source.replaceAll(' / ', '\n') }));
  const found = MIPS_ANALYSIS.analyse(
    folder,
    MIPS_ANALYSIS.detect({ folder, entry: 'a.s', choices: {} }),
  );
  expect(found).toMatchObject({ dialect: 'mipsy', diagnostics: [{ line: 4 }] });
  expect(found.names.map(({ name }) => name)).toEqual(['main', 'N', 'M']);
});

describe('a class', () => {
  const checks = [{ name: 'Prints 3', points: 1, run: prints('3') }];
  const folder = folderOf(filesOf({ 'a.s': 'N = 3\nmain: li $a0, N\nli $v0, 1\nsyscall\njr $ra' }));

  test('has the dialect that suits most of it, and none on a tie', () => {
    const of = (...lists) => classSettings(lists.map((dialect) => ({ dialect }))).dialect;
    expect(of(['spim', 'mipsy'], ['spim', 'mipsy'], ['mipsy'], ['mars'])).toBe('mipsy');
    expect(of(['mars'], ['mars', 'spim'], ['spim', 'mipsy'])).toBe('mars');
    expect(of(['mars'], ['mipsy'])).toBeUndefined();
  });

  test("leaves pending a submission that needs another, but a rubric's dialect is final", async () => {
    const set = { dialect: 'mars' };
    expect(await grade({ title: 'T', checks }, folder)).toMatchObject({ score: 1 });
    expect(await grade({ title: 'T', checks }, folder, { classSettings: set })).toMatchObject({
      score: 0,
      pending: 1,
    });
    expect(await grade({ title: 'T', checks, set }, folder)).toMatchObject({
      score: 0,
      pending: 0,
    });
  });
});
