/**
 * Stand-ins for the course sites' importers. Each takes a file's text, refuses what the site
 * refuses, and gives the heading that was graded and each id's grade.
 */
import Papa from 'papaparse';
import { expect } from 'vitest';

function parse(text) {
  const { data, errors } = Papa.parse(text, { delimiter: ',', skipEmptyLines: true });
  expect(errors).toEqual([]);
  for (const row of data) expect(row).toHaveLength(data[0].length);
  return data;
}

function gradesOf(rows, idOf, at) {
  for (const row of rows) expect(row[at]).toMatch(/^\d+(\.\d+)?$/);
  expect(new Set(rows.map(idOf)).size).toBe(rows.length);
  return Object.fromEntries(rows.map((row) => [idOf(row), Number(row[at])]));
}

/** From lib/gradebook_importer.rb. A blank grade would erase one, so it is refused here. */
export function canvas(text) {
  const [head, ...rows] = parse(text);
  expect(head.length).toBeGreaterThan(3);
  expect([head[0], head[1], head[2]]).toEqual(['Student', 'ID', 'Section']);
  const points = rows.find(([name]) => name.includes('Points Possible'));
  const students = rows.filter((row) => row !== points);
  for (const [, id] of students) expect(id).toMatch(/^\d+$/);
  return { column: head[3], points: points?.[3], grades: gradesOf(students, (row) => row[1], 3) };
}

/** From mod/assign/feedback/offline/importgradeslib.php, which finds its columns by heading. */
export function moodleWorksheet(text) {
  const [head, ...rows] = parse(text);
  expect(head).toEqual(expect.arrayContaining(['Identifier', 'Grade', 'Last modified (grade)']));
  // A blank comment would replace the teacher's own.
  expect(head).not.toContain('Feedback comments');
  const idOf = (row) => row[head.indexOf('Identifier')].slice('Participant '.length);
  for (const row of rows) expect(idOf(row)).toMatch(/^\d+$/);
  return { column: 'Grade', grades: gradesOf(rows, idOf, head.indexOf('Grade')) };
}

/** The gradebook's CSV import maps one column to an id or an e-mail address. */
export function moodle(text) {
  const [head, ...rows] = parse(text);
  expect(head[0]).toBe('Email address');
  return { column: head[1], grades: gradesOf(rows, (row) => row[0], 1) };
}

/** From "Uploading External Grade Center Items": usernames, and every cell in quotation marks. */
export function blackboard(text) {
  expect(text).toMatch(/^(("([^"]|"")*",)*"([^"]|"")*"\r\n)+$/);
  const [head, ...rows] = parse(text);
  expect(head[0]).toBe('Username');
  return { column: head[1], grades: gradesOf(rows, (row) => row[0], 1) };
}

/** From D2L's "Importing grades": ids, "ITEM Points Grade", a last column of #, and no others. */
export function brightspace(text) {
  const [head, ...rows] = parse(text);
  expect(head.join()).toMatch(
    /^(OrgDefinedId,Username|OrgDefinedId|Username),[^<]+ Points Grade,End-of-Line Indicator$/,
  );
  for (const row of rows) expect(row.at(-1)).toBe('#');
  const idOf = (row) => row.slice(0, -2).join(' ');
  return { column: head.at(-2), grades: gradesOf(rows, idOf, head.length - 2) };
}
