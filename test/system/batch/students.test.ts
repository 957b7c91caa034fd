/** Every student gets one row, and no two students share one. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { toGradescopeZip } from '../../../src/check/reports/gradescope.ts';
import { discover } from '../../../src/hosts/cli/check/discover.ts';
import { partsOf } from '../../../src/hosts/cli/check/job.ts';
import { scratch } from '../../support/cli.ts';
import { legacyZip } from '../../support/legacy-zip.ts';
import { BAD, course, GOOD, within, zip } from './support.ts';

const find = (paths, as) => discover(paths, { as, own: new Set() }).submissions;
const inFolder = (files, as) => find([join(scratch(within('in', files)), 'in')], as);
const programs = (...names) => Object.fromEntries(names.map((name) => [name, GOOD]));
const distinct = (names) => new Set(names).size;

describe('whatever students are called', () => {
  const ATTEMPT = 'attempt_2025-03-01-23-59-01';
  /** The paths of a student's two files. */
  const LAYOUTS = {
    folders: (name) => [`${name}/a.asm`, `${name}/b.asm`],
    Canvas: (name, id) => [`${name}_${id}_901_a.asm`, `${name}_${id}_902_b.asm`],
    'anonymous Canvas': (_, id) => [`anon_aB${id}_901_a.asm`, `anon_aB${id}_902_b.asm`],
    Moodle: (name, id) =>
      ['a', 'b'].map((file) => `${name}_${id}_assignsubmission_file_/${file}.asm`),
    Blackboard: (name) => ['a', 'b'].map((file) => `HW_2_${name}_${ATTEMPT}_${file}.asm`),
    Brightspace: (name, id) =>
      ['a', 'b'].map((file) => `${id}-90 - ${name}- Mar 1, 2025 900 PM - ${file}.asm`),
    Gradescope: (_, id) => [`submission_${id}/a.asm`, `submission_${id}/b.asm`],
  };
  const classOf = (units) =>
    fc.uniqueArray(fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 2 }), {
      minLength: 2,
      maxLength: 8,
    });

  function expectOneRowEach(path, count, as) {
    const rows = find([path], as);
    const owners = rows.map((row) =>
      partsOf(row).map(({ bytes }) => /#(\d+)/.exec(Buffer.from(bytes))[1]),
    );
    expect(owners.sort()).toEqual(Array.from({ length: count }, (_, i) => [`${i}`, `${i}`]));
    expect(distinct(rows.map(({ name }) => name.normalize()))).toBe(count);
    expect(distinct(rows.map(({ student }) => student.normalize()))).toBe(count);
    const report = {
      title: 'T',
      checks: [],
      rows: rows.map(({ name }) => ({ submission: name, notes: [], outcomes: [] })),
    };
    const written = Object.keys(unzipSync(toGradescopeZip(report)));
    expect(distinct(written.map((file) => file.normalize().toUpperCase()))).toBe(count);
  }

  const assertForZips = (names, layouts, pack) => {
    const path = join(scratch(), 'download.zip');
    const as = fc.constantFrom(undefined, 'class');
    const property = fc.property(names, fc.constantFrom(...layouts), as, (students, layout, as) => {
      const files = students.flatMap((name, i) =>
        layout(name, 100 + i).map((file) => [file, `#${i}\n${GOOD}`]),
      );
      writeFileSync(path, pack(Object.fromEntries(files)));
      expectOneRowEach(path, students.length, as);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  };

  test('in any letter case or Unicode form, under any site', () => {
    const units = ['roe', 'Roe', 'j_', 'é', 'e\u0301', 'ß', 'ss', '张', '李', 'a-b', 'ı', 'i'];
    assertForZips(classOf(units), Object.values(LAYOUTS), zip);
  });

  test('in any code page', () => {
    const units = [
      '\xd5\xc5',
      '\xc0\xee',
      '\x95\\',
      '\x94\\',
      '\x81',
      '\x94',
      '\xc3\xa9',
      '\x82',
      '\xff\xfe',
      'a',
    ];
    const names = classOf(units).filter((all) => all.some((name) => /^\x95/.test(name)));
    assertForZips(names, [LAYOUTS.folders, LAYOUTS.Moodle], legacyZip);
  });
});

test('a garbled name comes with the ways to read it', () => {
  const cwd = scratch({
    'a.zip': legacyZip(programs('\xd5\xc5\xc8\xfd/a.asm', 'M\x81ller/a.asm')),
  });
  expect(find([join(cwd, 'a.zip')]).flatMap(({ notes }) => notes)).toEqual([
    expect.stringContaining('张三 (GBK)'),
  ]);
});

test.each([
  ['lab3_01_20231234_s01.asm', 'lab3_01_20231235_s02.asm', 'lab3_02_20231237_s04.asm'],
  ['lab3_11_20231234_s01.asm', 'lab3_12_20231235_s02.asm'],
  ['cs447_2025_123456_ann.asm', 'cs447_2025_123457_bob.asm'],
  ['mon_11_1001_ann.asm', 'mon_11_1002_bob.asm', 'tue_12_1003_cat.asm', 'tue_12_1004_dan.asm'],
  ['mon_11_1001_main.asm', 'mon_11_1002_main.asm', 'tue_12_1003_main.asm'],
  ['cs447-hw2-ann.asm', 'cs447-hw2-bob.asm'],
])("a teacher's own scheme merges nobody: %s", (...names) => {
  const zipped = join(scratch({ 'a.zip': zip(programs(...names)) }), 'a.zip');
  for (const rows of [inFolder(programs(...names)), find([zipped], 'class')]) {
    expect(rows.map(({ name }) => name)).toEqual(names);
    expect(distinct(rows.map(({ student }) => student))).toBe(names.length);
  }
});

test.each([
  [2, "students' numbers", ['sum_20231234.asm', 'sum_20231235.asm']],
  [1, 'dates', ['sum_20250301.asm', 'sum_20250302.asm']],
])('a small zip gives %i rows where its names differ by %s', (count, _, names) => {
  expect(find([join(scratch({ 'a.zip': zip(programs(...names)) }), 'a.zip')])).toHaveLength(count);
});

test('a small zip of loose programs names them all, and keeps lost points pending', () => {
  const zipped = join(scratch({ 'a.zip': zip(programs('ann.asm', 'bob.asm')) }), 'a.zip');
  const named = expect.stringContaining('ann.asm, bob.asm');
  expect(find([zipped])).toMatchObject([{ doubt: named }]);
  expect(find([zipped], 'single')[0].doubt).toBeUndefined();
  expect(find([zipped], 'class')).toHaveLength(2);
});

test.each([
  [['doejane'], ['doejane_4711_90210_sum.asm', 'doejane_4711_90211_try.asm']],
  [
    ['doejane', 'roebo'],
    [
      'doejane_4711_901_a.asm',
      'doejane_4711_902_b.asm',
      'roebo_4712_903_c.asm',
      'roebo_4712_904_d.asm',
    ],
  ],
])('Canvas students with two programs get one row each: %s', (students, names) => {
  expect(inFolder(programs(...names)).map(({ student }) => student)).toEqual(students);
});

test("Gradescope's rows have their submitters' names", () => {
  const metadata = `---
submission_101:
  :submitters:
  - :name: Jane Doe
    :sid: '1'
  - :name: 'Bo O''Roe: Jr'
  :history:
  - :submitters:
    - :name: Former Partner
submission_102:
  :submitters:
  - :name: Zoë
`;
  const files = programs('submission_101/a.asm', 'submission_102/a.asm', 'submission_103/a.asm');
  for (const text of [metadata, metadata.replaceAll('\n', '\r\n')]) {
    const rows = inFolder({ ...files, 'submission_metadata.yml': text });
    expect(rows.map(({ student }) => student)).toEqual([
      "Jane Doe & Bo O'Roe: Jr",
      'Zoë',
      'submission_103',
    ]);
  }
});

test("a download's files that a shell has listed are still sorted by student", () => {
  const files = programs('ann_11_901_a.asm', 'ann_11_902_b.asm', 'bob_12_903_a.asm');
  const cwd = scratch(files);
  const rows = find(Object.keys(files).map((name) => join(cwd, name)));
  expect(rows.map(({ student }) => student)).toEqual(['ann', 'bob']);
});

test('--class looks through a wrapper, and keeps the folder of a lone student', () => {
  const wrapped = { 'all.zip': zip(programs('ann/a.asm', 'bob/a.asm')) };
  expect(inFolder(wrapped, 'class').map(({ name }) => name)).toEqual(['ann', 'bob']);
  const lone = zip(within('Ann_47_assignsubmission_file_', programs('a.asm', 'b.asm')));
  const rows = find([join(scratch({ 'a.zip': lone }), 'a.zip')], 'class');
  expect(rows.map(({ student }) => student)).toEqual(['Ann']);
});

const statuses = (verdicts) => Object.values(verdicts).map(({ status }) => status);

test('of several attempts the latest is graded, and is final unless it lacks a file', () => {
  const { verdicts } = course(
    within('class', {
      'P2_ann_attempt_2025-03-01-09-00-00.txt': 'Name: Ann (ann)',
      'P2_ann_attempt_2025-03-01-09-00-00_a.asm': GOOD,
      'P2_ann_attempt_2025-03-01-10-00-00.txt': 'Name: Ann (ann)',
      'P2_ann_attempt_2025-03-01-10-00-00_a.asm': BAD,
      'P2_bob_attempt_2025-03-01-09-00-00_a.asm': GOOD,
      'P2_bob_attempt_2025-03-01-10-00-00_lib.asm': BAD,
      '47-90 - Cat - Mar 1, 2025 1159 AM/a.asm': BAD,
      '47-90 - Cat - Mar 1, 2025 100 PM/a.asm': GOOD,
      '47-90 - Cat - Feb 28, 2025 1159 PM/a.asm': BAD,
    }),
  );
  expect(statuses(verdicts('class'))).toEqual(['passed', 'failed', 'review']);
});

test('a file that cannot be graded is a pending row', () => {
  const { check } = course(
    within('class', {
      'ann.asm': GOOD,
      'ann-report.pdf': '',
      'bob.pdf': '',
      'bob.txt': GOOD,
      cat: GOOD,
      'dan/main.c': 'int main() {}',
      'eve_11_text.html': GOOD,
      'fay.asm': GOOD,
      'roster.csv': '',
    }),
  );
  const { stdout, stderr } = check('class', '--json');
  expect(
    JSON.parse(stdout).map(({ submission, checks }) => `${submission} ${checks[0].status}`),
  ).toEqual([
    'ann.asm passed',
    'bob.pdf review',
    'cat review',
    'dan review',
    'eve_11_text.html review',
    'fay.asm passed',
  ]);
  expect(stderr).toMatch(/Left out.*: roster\.csv\.$/m);
});

test("a loose source that needs the course's library beside it is no zero", () => {
  const files = {
    'ann.asm': `.include "macros.asm"\n${GOOD}`,
    'bob.asm': GOOD,
    'macros.asm': '.eqv A 1',
  };
  expect(course(within('class', files)).verdicts('class')['ann.asm']).toMatchObject({
    status: 'review',
    message: expect.stringMatching(/It includes macros\.asm/),
  });
});

test('every report says why a guess left points pending, and CI does not pass it', () => {
  const { cwd, check } = course({ 'work/main.asm': BAD, 'work/b.asm': GOOD });
  const files = { csv: 'g.csv', junit: 'j.xml', gradescope: 'r.json' };
  const flags = Object.entries(files).flatMap(([format, file]) => [`--${format}`, file]);
  const { stdout, status } = check('work', '--single', ...flags);
  const written = Object.values(files).map((file) => readFileSync(join(cwd, file), 'utf8'));
  for (const text of [stdout, check('work', '--single', '--json').stdout, ...written]) {
    expect(text).toContain('main.asm was a guess. With b.asm it earns 7 + 3 pending of 10.');
  }
  expect(status).toBe(5);
  expect(check('work', 'work/b.asm', '--single').stdout).toContain('1 failed nothing, 1 in doubt.');
});

test("a failure in a student's repository is final, though it holds Dotcade's package", () => {
  const { check } = course({ 'work/main.asm': BAD, 'work/tools/dotcade-0.1.0.tgz': '' });
  expect(check('work', '--single').status).toBe(1);
});
