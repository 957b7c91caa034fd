import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { dotcade, scratch } from '../../support/cli.ts';

function lab() {
  const cwd = scratch();
  expect(dotcade(['new', 'lab', '.'], { cwd }).status).toBe(0);
  return { cwd, check: (line) => dotcade(['check', ...line.split(' ')], { cwd }) };
}

/** A report's text, with the evidence that a page holds packed. */
function unpacked(file) {
  return readFileSync(file, 'utf8').replace(/(?<=id="row-\d+">)[\w-]+/g, (packed) =>
    inflateRawSync(Buffer.from(packed, 'base64url')),
  );
}

test('the starter grades its samples, from the folder and from the file', () => {
  const { check } = lab();
  const scores = (rubric) =>
    JSON.parse(check(`${rubric} submissions --json`).stdout).map(({ score }) => score);
  expect(scores('tests')).toEqual([3, 2]);
  expect(scores('rubric.yaml')).toEqual([9, 7]);
});

test('a hidden case reaches no file of one student, and only the page of a class', () => {
  const { cwd, check } = lab();
  writeFileSync(join(cwd, 'tests/hidden/negative.in'), '1\n-987654\n');
  writeFileSync(join(cwd, 'tests/hidden/negative.out'), 'Sum: -987654\n');
  const leaks = (line, results) => {
    const files = ['r.html', 'r.csv', 'r.xml', ...(results ? [results] : [])];
    const flags = `--html r.html --csv r.csv --junit r.xml${results ? ` --gradescope ${results}` : ''}`;
    const { stdout, stderr } = check(`tests ${line} ${flags}`);
    const texts = files.map((file) => [file, unpacked(join(cwd, file))]);
    return [['terminal', stdout + stderr], ...texts]
      .filter(([, text]) => text.includes('987654'))
      .map(([name]) => name);
  };
  expect(leaks('submissions/bob.asm', 'r.json')).toEqual([]);
  const { output, tests } = JSON.parse(readFileSync(join(cwd, 'r.json')));
  expect(output).toBe('tests.');
  expect(tests.map(({ visibility }) => visibility)).toEqual([
    undefined,
    undefined,
    'after_published',
  ]);
  expect(leaks('submissions')).toEqual(['r.html']);
  expect(leaks('submissions/bob.asm --show-hidden', 'r.json')).toHaveLength(5);
});

test('a mistake in the file stops the command before it grades', () => {
  const { cwd, check } = lab();
  writeFileSync(join(cwd, 'rubric.yaml'), 'checks:\n  - name: a\n    ouput: 1\n');
  const { status, stdout, stderr } = check('. submissions');
  expect([status, stdout]).toEqual([3, '']);
  expect(stderr).toMatch(/^rubric.yaml:3: error: "ouput"/);
});
