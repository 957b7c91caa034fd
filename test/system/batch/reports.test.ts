import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { toCsv } from '../../../src/check/reports/csv.ts';
import { toGradescope, toGradescopeZip } from '../../../src/check/reports/gradescope.ts';
import { toJunit } from '../../../src/check/reports/junit.ts';

const row = (submission, message = 'Too slow, by "half".') => ({
  submission,
  student: submission,
  fingerprints: ['f1'],
  notes: [],
  outcomes: [
    { status: 'passed', points: 0.1, message: '' },
    { status: 'passed', points: 0.2, message: '' },
    { status: 'failed', points: 0, message },
    { status: 'review', points: null, message: 'Look.' },
  ],
});
const checks = Object.entries({ a: 0.1, b: 0.2, c: 5, d: 3 }).map(([name, points]) => ({
  name,
  points,
}));
const reportOf = (...rows) => ({ title: 'Quiz', checks, notes: [], rows });
const REPORT = reportOf(row('José'));

test('the CSV has a byte-order mark, CRLF and "pending" where a review is', () => {
  expect(toCsv(REPORT)).toBe(
    '\ufeffStudent,Submission,Score,Out of,Points so far,Points pending,' +
      'a (0.1),b (0.2),c (5),d (3),Notes,Feedback\r\n' +
      'José,José,pending,8.3,0.3,3,0.1,0.2,0,pending,,"c: Too slow, by ""half"". | d: Look."\r\n',
  );
});

test('no text breaks a CSV line or starts a formula, split at commas or at semicolons', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@,;"\' \t\r\na1') });
  const property = fc.property(text, text, (name, message) => {
    const [, line, ...rest] = toCsv(reportOf(row(name, message))).split(/\r\n|\r|\n/);
    expect(rest).toEqual(['']);
    const cells = Array.from(`${line},`.matchAll(/("(?:[^"]|"")*"|[^",]*),/gy), ([, cell]) => cell);
    expect(cells).toHaveLength(12);
    for (const cell of [...cells, ...line.split(';')]) expect(cell).not.toMatch(/^[\s"]*[=+\-@]/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("Gradescope's results are plain text, and a pending test has no score", () => {
  const results = JSON.parse(toGradescope(REPORT, REPORT.rows[0]));
  expect(results).toMatchObject({
    score: 0.3,
    output: 'Quiz: 0.3 + 3 pending of 8.3.',
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
  });
  expect(results.tests[2]).toMatchObject({ name: 'c', score: 0, max_score: 5, status: 'failed' });
  expect(Object.keys(results.tests[3])).toEqual(['name', 'output', 'tags', 'extra_data']);
  expect(results.tests[3].name).toBe('d (pending)');
});

test("a class's results stay apart, inside their zip", () => {
  const files = unzipSync(toGradescopeZip(reportOf(row('../a'), row('./a'), row('/A'))));
  expect(Object.keys(files)).toEqual(
    ['_a', '_a.2', '_A.3'].map((name) => `dotcade-results/${name}/results.json`),
  );
  expect(strFromU8(Object.values(files)[0])).toBe(toGradescope(REPORT, REPORT.rows[0]));
});

test('JUnit skips what is pending, and holds any text as text', () => {
  const xml = toJunit(reportOf(row('<a>&"', '\0\x1b]]></failure>\ud800')));
  expect(xml).toContain(
    '<testsuites name="Dotcade: Quiz" tests="4" failures="1" errors="0" skipped="1" time="0">',
  );
  expect(xml).toContain('<skipped message="Pending review. Look."/>');
  expect(xml).toContain('<testcase name="a" classname="&#60;a&#62;&#38;&#34;" time="0"/>');
  expect(xml).toContain('">\ufffd\ufffd]]&#62;&#60;/failure&#62;\ufffd</failure>');
});
