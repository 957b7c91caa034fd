import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRubric } from '../../src/hosts/library/open.ts';
import { gradeFiles, named } from '../check/support.ts';
import { scratch } from '../support/cli.ts';
import { DOUBLER, printing, rubricOf, verdict } from './support.ts';

const SAVED_AS = {
  plain: (text) => text,
  'CRLF and a BOM': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  CR: (text) => text.replaceAll('\n', '\r'),
  'UTF-16': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'no last line end': (text) => text.trimEnd(),
};

test.each(Object.entries(SAVED_AS))('files saved with %s grade alike', async (_, save) => {
  const cases = {
    'Tests/10.IN': save('21\n'),
    'Tests/10.out.txt': save('42\n'),
    'Tests/2.in': save('1\n'),
    'Tests/2.out': save('3\n'),
    'Tests/Hidden/x.in': save('4\n'),
    'Tests/Hidden/X.out': save('8\n'),
  };
  const yaml = save('Checks:\n  - FOLDER: .\\tests\n    match: Exact\n');
  const folder = scratch({ 'Rubric.yml': yaml, ...cases });
  for (const path of [folder, join(folder, 'Tests')]) {
    const rubric = await readRubric(path);
    const grade = await gradeFiles(rubric, { 'a.asm': DOUBLER });
    expect([named(grade, 'passed'), named(grade, 'failed')]).toEqual([['10', 'hidden/x'], ['2']]);
    expect(rubric.checks.at(-1).visibility).toBe('after_published');
  }
});

test.each([
  ['outptu: 1', /:3: error: "outptu" is not a key.*\n.*Did you mean "output"/],
  ['output: Sum: 7', /:3:\d+: error: This is not valid YAML.*\n.*quotes/],
  ['output:\n      1\n      2', /:3: error: The lines of output would be joined/],
  ['output: Item #1', /:3: error: output is cut short/],
  ['output: “1”', /:3: error: output has curly quotes/],
  ['output:', /:3: error: output has no value/],
  ['output: 1\n    points: 2,5', /:4: error: points cannot be "2,5"/],
  ['output: 1\n    returns: 2', /:4: error: returns has no effect here/],
  ['output: 1\n    contains: 1', /:4: error: contains cannot go with output/],
  ['output: 1\n  - name: a\n    output: 2', /:4: error: Two checks are called "a"/],
  ['input: 1', /:2: error: This case expects nothing/],
  ['points: 1', /:2: error: This check has nothing to check/],
  ['call: f', /:2: error: This case expects nothing/],
  ['contains: ""', /:2: error: .* any output would pass/],
  ['pattern: "("', /:3: error: Invalid regular expression/],
  ['output: solution', /:3: error: The rubric has no model solution/],
  ['outputFile: gone.txt', /:3: error: There is no file or folder "gone.txt"/],
  ['outputFile: latin.txt', /latin.txt:2: error: This line is not text in UTF-8/],
  ['picture: latin.txt', /:3: error: The expected picture is not a PNG/],
  ['folder: lone', /a.in: error: There is no a.out/],
  ['banned: [mull]', /:3: error: There is no instruction "mull". Did you mean "mul"/],
  ['picture: changes\n    keys: 1s:lefft', /:4: error: There is no key "lefft"/],
  ['picture: changes\n    keys: 100:a', /:4: error: "100" is not a duration/],
  ['output: 1\n    set: { clok: 5 }', /:4: error: There is no setting "clok".*\n.*"clock"/],
  ['output: 1\ndialect: marz', /:4: error: dialect cannot be "marz"/],
  ['call: f\n    expect: { $x9: 1 }', /:4: error: There is no register "\$x9"/],
  ['call: f\n    expect: { v0: 1 }', /:4: error: A register needs its \$/],
  ['call: f\n    args: [1]\n    expect: { arg1: 1 }', /:5: error: There is no array/],
  ['call: f\n    returns: 5000000000', /:4: error: "5000000000" does not fit/],
  ['call: f\n    returns: &a [*a]', /:4: error: .* nests them over 20 deep/],
  ['input: 2\n    output: 5\nsolution: s.asm', /:2: error: The model solution does not pass "a"/],
  ['input: x\nsolution: s.asm', /:2: error: The model solution does not pass.*\n.*no result/],
  ['input: 1\nsolution: bad.asm', /:4: error: The model solution does not load.*\nbad.asm:1/],
])('the mistake in %j is named with its line', async (text, said) => {
  const files = {
    'latin.txt': Buffer.from('a\ncafé', 'latin1'),
    'lone/a.in': '1',
    's.asm': DOUBLER,
    'bad.asm': 'addd $t0',
  };
  await expect(rubricOf(`checks:\n  - name: a\n    ${text}`, files)).rejects.toThrow(said);
});

test('a long list of mistakes says that it was cut short', async () => {
  const checks = Array.from(
    { length: 25 },
    (_, i) => `  - { name: c${i}, call: f, returns: 5000000000 }`,
  );
  await expect(rubricOf(`checks:\n${checks.join('\n')}`)).rejects.toThrow(
    /first 20 of 25 mistakes/,
  );
});

test.each([
  ['output: 007', '7', false],
  ['output: 1.50', '1.50', true],
  ['output: [a, b]', 'a \\nb\\n\\n', true],
  ['output: [a, b], match: exact', 'a \\nb', false],
  ['output: "Sum: 3", match: loose', 'SUM:\\n3.0', true],
  ['output: "1 23", match: loose', '12 3', false],
  ['output: "3 -4", match: numbers', 'First? 3, then -4.', true],
  ['output: "3 4", match: numbers', '3 -4', false],
  ['output: "3", match: numbers', '3 4', false],
  ['output: 0.5, match: numbers, tolerance: 0.01', '0.51', true],
  ['output: 9007199254740993, match: numbers', '9007199254740992', false],
  ['contains: [7, done]', 'It is 7, done', true],
  ['contains: [7, done]', 'done 7', false],
  ['contains: 7', '17', false],
  ['pattern: "^b+$"', 'a\\nbb\\nc', true],
])('with %s, printing "%s" passes: %s', async (check, text, passes) => {
  expect(await verdict(check, printing(text))).toMatch(passes ? /^passed/ : /^failed/);
});

test('each case earns its share, unless partial credit is off', async () => {
  const cases = '[{ input: 1, output: 2 }, { input: 2, output: 5 }, { input: 3 }]';
  const rubric = await rubricOf(
    `solution: s.asm\ndefaults: { points: 4 }\nchecks:
  - { name: a, cases: ${cases.replace('5', '4')} }
  - { name: b, cases: ${cases.replace('5', '4')}, partial: no }
  - { name: c, cases: ${cases.replace('5', '4')}, banned: mul }`,
    { 's.asm': DOUBLER },
  );
  const squarer = DOUBLER.replace('addu', 'mul');
  const { score, checks } = await gradeFiles(rubric, { 'a.asm': squarer });
  expect([score, ...checks.map(({ points }) => points)]).toEqual([1.33, 1.33, 0, 0]);
  expect(checks[0].message).toMatch(/^1 of 3 cases passed. Case 1: .*expected "2" but saw "1"/);
  expect(checks[0].evidence.text).toMatch(/Case 3: .*expected "6" but saw "9"/);
});
