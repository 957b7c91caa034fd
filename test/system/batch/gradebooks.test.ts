/** Grades go back to the course site that the class came from. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readClassList } from '../../../src/hosts/cli/check/gradebook/class-list.ts';
import { matchStudents } from '../../../src/hosts/cli/check/gradebook/match.ts';
import { describeInBrowser } from '../../support/page.ts';
import { openReport } from './report-page.ts';
import * as sites from './site-importers.ts';
import { BAD, course, GOOD, RUBRIC, within } from './support.ts';

const FINAL = RUBRIC.replace("(submission) => submission.review('Read it.')", '() => {}');

function grade(files, roster, ...flags) {
  const { cwd, check } = course({ ...within('in', files), 'roster.csv': roster ?? '' }, FINAL);
  const args = ['in', '--class', '--gradebook', 'out.csv', '--csv', 'all.csv', ...flags];
  const run = () => check(...args, ...(roster ? ['--roster', 'roster.csv'] : []));
  const read = (file) => readFileSync(join(cwd, file), 'utf8');
  return { ...run(), cwd, run, read };
}

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),"Lab 1, part 2 (8)",Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,"1,000.00",(read only)
"Doe, Jane",4711,900001,jdoe,A,3.00,,60
"Roe, Zoë",4712,900002,zroe@uni.example,A,4.00,,80
"Lee, Sam",4713,900003,slee,B,,,
"Lee, Sam",4714,900004,slee2,B,,,
"Student, Test",4715,,abc,A,,,
`;
const FROM_CANVAS = { 'doejane_4711_901_a.asm': GOOD, 'leesam_LATE_4714_902_a.asm': BAD };
const FROM_MOODLE = {
  'Jane Doe_11_assignsubmission_file_/a.asm': GOOD,
  'Zoë Roe_12_assignsubmission_file_/a.asm': BAD,
};
const FROM_BLACKBOARD = {
  'HW_2_j_roe_attempt_2027-03-01-23-59-59_a.asm': GOOD,
  'HW_2_a_roe_attempt_2027-03-02-00-00-00_a.asm': BAD,
};
const FROM_BRIGHTSPACE = {
  '11-90 - Jane Doe - Mar 1, 2027 1159 PM - a.asm': GOOD,
  '12-90 - Zoë Roe- Mar 2, 2027 1201 AM - a.asm': BAD,
};
const BRIGHTSPACE = `OrgDefinedId,Username,Last Name,First Name,Greeting Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
#0071,#jdoe,Doe,Jane,,#
#0072,#zroe,Roe,Zoë,,#
`;
const studentIn = (line) => /^("[^"]*"|[^,]*)/.exec(line)[0].replaceAll('"', '');
const lateIn = (csv) =>
  csv.split('\r\n').flatMap((it) => (/in late/.test(it) ? studentIn(it) : []));

describe('with the ids in the download', () => {
  test.each([
    [
      'Canvas',
      sites.canvas,
      FROM_CANVAS,
      { column: 'Greeting', points: '10', grades: { 4711: 10, 4714: 3 } },
    ],
    ['Moodle', sites.moodleWorksheet, FROM_MOODLE, { column: 'Grade', grades: { 11: 10, 12: 3 } }],
    [
      'Blackboard',
      sites.blackboard,
      FROM_BLACKBOARD,
      { column: 'Greeting', grades: { j_roe: 10, a_roe: 3 } },
    ],
  ])('%s imports the file, and a second run replaces it', (_, site, files, expected) => {
    const { read, run } = grade(files);
    expect(run().stderr).toContain('Wrote out.csv');
    expect(site(read('out.csv'))).toEqual(expected);
  });

  test('Brightspace has none, so a roster is asked for before any grading', () => {
    const { status, stdout, stderr } = grade(FROM_BRIGHTSPACE);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain('--roster');
  });

  test('pending work and a stray file get no line, which would erase a grade', () => {
    const { read, stderr } = grade({ ...FROM_CANVAS, 'kim_4720_text.html': 'Hi', 'x.asm': GOOD });
    expect(sites.canvas(read('out.csv')).grades).toEqual({ 4711: 10, 4714: 3 });
    expect(stderr).toMatch(/Not in out.csv:\n +kim: Some checks are pending.\n +x: .*no Canvas id/);
  });
});

describe("with the teacher's exported gradebook", () => {
  test("Canvas keeps its column and that column's points, and the absent are named", () => {
    const { read, stderr } = grade(FROM_CANVAS, CANVAS, '--column', 'lab 1, PART 2');
    expect(sites.canvas(read('out.csv'))).toEqual({
      column: 'Lab 1, part 2 (8)',
      grades: { 4711: 1000, 4714: 300 },
    });
    expect(stderr).toContain('is out of 1000 and the rubric out of 10');
    expect(stderr).toContain('No submission was found for: Roe, Zoë; Lee, Sam.');
    expect(read('all.csv')).toContain('"Roe, Zoë",,,,,,,,No submission was found.,\r\n');
    expect(lateIn(read('all.csv'))).toEqual(['Lee, Sam']);
  });

  test("rows have the roster's names, and namesakes and strangers can be told apart", () => {
    const more = { 'leesam_4713_903_a.asm': GOOD, 'kim_4720_904_a.asm': GOOD };
    const { read } = grade({ ...FROM_CANVAS, ...more }, CANVAS);
    expect(read('all.csv').split('\r\n').slice(1, 5).map(studentIn)).toEqual([
      'Doe, Jane',
      'kim',
      'Lee, Sam (4713)',
      'Lee, Sam (4714)',
    ]);
  });

  test('a column whose points cannot be read is not scaled, and a note says so', () => {
    const { read, stderr } = grade(FROM_CANVAS, CANVAS.replace('5.00', 'n/a'), '--column', 'Quiz');
    expect(sites.canvas(read('out.csv')).grades).toEqual({ 4711: 10, 4714: 3 });
    expect(stderr).toContain('gives no points for "Quiz"');
  });

  test('a mistyped column is refused with the choices', () => {
    const { status, stderr, cwd } = grade(FROM_CANVAS, CANVAS, '--column', 'Lab 2');
    expect([status, existsSync(join(cwd, 'out.csv'))]).toEqual([2, false]);
    expect(stderr).toContain('Use "Quiz" or "Lab 1, part 2".');
  });

  test('plain names are matched by login, number or name, and never by a guess', () => {
    const files = {
      'JDoe-lab1.asm': GOOD,
      'work_900002.asm': BAD,
      'Sam Lee.asm': GOOD,
      'nobody.asm': GOOD,
    };
    const { read, stderr } = grade(files, CANVAS);
    expect(sites.canvas(read('out.csv')).grades).toEqual({ 4711: 10, 4712: 3 });
    expect(stderr).toContain('several students called Sam Lee');
    expect(stderr).toContain('nobody called nobody');
  });

  test("two submissions for one student, and a namesake's id, give no grade", () => {
    const files = { 'jdoe.asm': GOOD, 'Jane Doe.asm': BAD, 'Zoë Roe_99_901_a.asm': GOOD };
    const { read, stderr } = grade(files, CANVAS);
    expect(sites.canvas(read('out.csv')).grades).toEqual({});
    expect(stderr.match(/Another submission may also be Doe, Jane's/g)).toHaveLength(2);
  });

  test("a Gradescope group's grade goes to each member, and its time is kept", () => {
    const metadata = `submission_1:
  :submitters:
  - :name: J. Doe
    :sid: '900001'
  - :name: Z
    :email: zroe@uni.example
  :created_at: &1 2027-03-05 01:00:00.123456000 -08:00
submission_2:
  :submitters:
  - :name: Sam Lee
    :email: slee2@uni.example
  :created_at: 2027-02-20 01:00:00.000000000 Z
`;
    const files = { 'submission_1/a.asm': GOOD, 'submission_2/a.asm': BAD };
    const all = { ...files, 'submission_metadata.yml': metadata };
    const { read } = grade(all, CANVAS, '--due', '2027-03-01');
    expect(sites.canvas(read('out.csv')).grades).toEqual({ 4711: 10, 4712: 10, 4714: 3 });
    expect(lateIn(read('all.csv'))).toEqual(['Doe, Jane & Roe, Zoë']);
  });

  test("Moodle's worksheet gives the maximum and who was late", () => {
    const worksheet = `\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 11","Jane Doe","Submitted for grading -  - ",,"100,00",-,Mine
"Participant 12","Zoë Roe","Submitted for grading - 2 days late -  - ",,"100,00",-,
`;
    const { read } = grade(FROM_MOODLE, worksheet);
    expect(sites.moodleWorksheet(read('out.csv')).grades).toEqual({ 11: 100, 12: 30 });
    expect(lateIn(read('all.csv'))).toEqual(['Zoë Roe']);
  });

  test("Moodle's gradebook export gives e-mail addresses", () => {
    const roster = 'First name,Last name,ID number,Email address\nJane,Doe,,j@u.example\n';
    const { read } = grade(FROM_MOODLE, roster);
    expect(sites.moodle(read('out.csv')).grades).toEqual({ 'j@u.example': 10 });
  });

  test("Blackboard's UTF-16 table gives the column's id", () => {
    const column = 'Greeting [Total Pts: 10 Score] |555';
    const table = `\ufeff"Last Name"\t"First Name"\t"Username"\t"${column}"\r\n"Roe"\t"J"\t"j_roe"\t""\r\n"Roe"\t"A"\t"a_roe"\t""\r\n`;
    const roster = Buffer.from(table, 'utf16le');
    const { read } = grade(FROM_BLACKBOARD, roster, '--due', '2027-03-01T23:59');
    expect(sites.blackboard(read('out.csv'))).toEqual({ column, grades: { j_roe: 10, a_roe: 3 } });
    expect(lateIn(read('all.csv'))).toEqual(['A Roe']);
  });

  test('Brightspace gets its ids, and its export is never overwritten', () => {
    const { read, cwd, run } = grade(FROM_BRIGHTSPACE, BRIGHTSPACE, '--due', '2027-03-01');
    expect(sites.brightspace(read('out.csv'))).toEqual({
      column: 'Greeting Points Grade',
      grades: { '0071 jdoe': 10, '0072 zroe': 3 },
    });
    expect(lateIn(read('all.csv'))).toEqual(['Zoë Roe']);
    expect(run().status).toBe(0);
    writeFileSync(join(cwd, 'out.csv'), BRIGHTSPACE);
    expect([run().status, read('out.csv')]).toEqual([2, BRIGHTSPACE]);
  });
});

describe('a submitter without a site id', () => {
  const { students } = readClassList(Buffer.from(CANVAS), 'r.csv');
  const idsOf = (...people) =>
    matchStudents(
      people.map((person) => [person]),
      students,
    ).map((match) => (match.problem ? null : match.students[0].ids[1]));

  test.each([
    ["a classmate's number", { name: 'Jane Doe', number: '900002' }],
    ["a classmate's login at another domain", { name: 'Zoë Roe', email: 'jdoe@mail.example' }],
  ])('with %s gets no grade', (_, person) => expect(idsOf(person)).toEqual([null]));

  test('is not taken for a namesake with another number', () => {
    const [sam, jane] = [
      { name: 'Sam Lee', number: '0900004' },
      { name: 'Jane Doe', number: '900077' },
    ];
    expect(idsOf(sam, jane)).toEqual(['4714', null]);
  });

  test('is found by name where the two sides number students differently', () => {
    expect(idsOf({ name: 'Jane Doe', number: 'A17' })).toEqual(['4711']);
  });
});

test.each(['10', '10.00', '10.000', '10,000', '10.00000'])("Moodle's maximum %s is ten", (most) => {
  const text = `Identifier,Grade,Maximum Grade\nParticipant 1,,"${most}"\n`;
  expect(readClassList(Buffer.from(text), 'r.csv').columns[0].outOf).toBe(10);
});

test("Blackboard's points may have three decimals", () => {
  const text = 'Last Name,Username,Lab [Total Pts: 12.125 Score] |5\nRoe,roe,\n';
  expect(readClassList(Buffer.from(text), 'r.csv').columns[0].outOf).toBe(12.125);
});

test('a Canvas column with no points in the roster keeps its own', () => {
  const { read } = grade(FROM_CANVAS, CANVAS.replace('5.00', ''), '--column', 'Quiz');
  expect(sites.canvas(read('out.csv')).points).toBeUndefined();
});

describe('a roster as people save it', () => {
  const read = (text) => readClassList(Buffer.from(text), 'r.csv');
  const semicolons = CANVAS.replace(/("[^"]*")|,/g, (_, quoted) => quoted ?? ';');

  test.each([
    ['CRLF and blank lines', `\r\n${CANVAS.replaceAll('\n', '\r\n\r\n')}`],
    ['semicolons and decimal commas', semicolons.replace('1,000.00', '1.000,00')],
    ['points with an exponent', CANVAS.replace('5.00', '5.000E+00')],
    ['a title above the headings', `Grades, spring\n\n${CANVAS}`],
    ['a byte-order mark and lower case', `\ufeff${CANVAS.replace('Student,ID', 'student,id')}`],
  ])('with %s is the same', (_, text) => expect(read(text)).toEqual(read(CANVAS)));

  test.each([
    ['a,b\n1,2\n', 'not a gradebook'],
    ['', 'not a gradebook'],
    ['Student,ID,Section,X\n', 'lists no students'],
    ['Student,ID,Section,X\nA,1,,\n"B,2,,\nC,3,,\n', 'Row 3 has a stray quotation mark'],
  ])('%j is refused', (text, message) => expect(() => read(text)).toThrow(message));
});

describeInBrowser('the report', () => {
  test('exports for the site, with the decisions made so far', async () => {
    const { page, saved } = await openReport(FROM_CANVAS);
    expect(await page.textContent('header')).toContain('leaves out 2 submissions');
    await page.keyboard.press('n');
    await page.keyboard.press('p');
    expect(sites.canvas(String(await saved('Canvas'))).grades).toEqual({ 4711: 10 });
    expect(await page.textContent('header')).toContain('leesam: Some checks are pending.');
  });
});
