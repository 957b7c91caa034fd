/** Finds each submitter in the class list. Where two students might be meant, it takes neither. */
import { foldName } from '../../../../check/reports/report.ts';
import { groupBy } from '../../../../core/group-by.ts';
import type { Submitter } from '../sites.ts';
import type { Student } from './class-list.ts';

export interface Match {
  /** Everyone whom the submission may be from. */
  readonly students: readonly Student[];
  /** Why its grade cannot be given to them. */
  readonly problem?: string;
}

type Keys = (person: Submitter) => (string | undefined)[];

/** From the surest kind of key to the least sure. The first kind that finds anyone decides. */
const KEYS: readonly Keys[] = [
  ({ siteId }) => [siteId],
  ({ username, email }) => [username, email],
  ({ number }) => [number],
  ({ username, email }) => [username, email?.split('@')[0]],
  ({ name }) => [sortedWords(name)],
];

/** Takes the submitters of each submission, and gives a match for each submission. */
export function matchStudents(
  submissions: readonly (readonly Submitter[])[],
  students: readonly Student[],
): Match[] {
  const finders = KEYS.map((keys) => finderBy(keys, students));
  const sites = new Set(students.map(siteOf));
  const find = (person: Submitter): readonly Student[] => {
    // A site's own id is final: a namesake with another id is another student.
    const usable = person.siteId && sites.has(siteOf(person)) ? finders.slice(0, 1) : finders;
    return usable.map((finder) => finder(person)).find((found) => found.length > 0) ?? [];
  };
  const found = submissions.map((submitters) => submitters.map(find));
  const claims = groupBy(
    found.flatMap((each) => [...new Set(each.flat())]),
    (student) => student,
  );
  return found.map((each, i) => {
    const [students, unclear] = [each.flat(), each.findIndex(({ length }) => length !== 1)];
    if (unclear >= 0) {
      const count = each[unclear].length === 0 ? 'nobody' : 'several students';
      return {
        students,
        problem: `The roster has ${count} called ${submissions[i][unclear].name}.`,
      };
    }
    const shared = students.find((student) => claims.get(student)?.length !== 1);
    return { students, problem: shared && `Another submission may also be ${shared.name}'s.` };
  });
}

function finderBy(keys: Keys, students: readonly Student[]): (person: Submitter) => Student[] {
  const folded = (person: Submitter): string[] =>
    keys(person).flatMap((key) => (key ? [foldName(key)] : []));
  const entries = students.flatMap((student) => folded(student).map((key) => ({ key, student })));
  const index = groupBy(entries, ({ key }) => key);
  return (person) => [
    ...new Set(
      folded(person).flatMap((key) => index.get(key)?.map(({ student }) => student) ?? []),
    ),
  ];
}

function siteOf({ siteId }: Submitter): string | undefined {
  return siteId?.split(' ')[0];
}

/** The same for "Doe, Jane", "Jane Doe" and "jane_doe". */
function sortedWords(name: string): string {
  return (foldName(name).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).sort().join(' ');
}
