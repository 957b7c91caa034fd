/** Finds each submitter in the class list. Where two students might be meant, it takes neither. */
import { foldName } from '../../../../check/reports/report.ts';
import { groupBy } from '../../../../core/group-by.ts';
import type { Submitter } from '../sites.ts';
import type { Student } from './class-list.ts';

export interface StudentMatch {
  /** Everyone whom the submission may be from. */
  readonly students: readonly Student[];
  /** Why its grade cannot be given to them. */
  readonly problem?: string;
}

type Keys = (person: Submitter) => (string | undefined)[];

const SITE_ID: Keys = ({ siteId }) => [siteId];
const ACCOUNT: Keys = ({ username, email }) => [username, email];
/** A spreadsheet drops leading zeros. */
const NUMBER: Keys = ({ number }) => [number?.replace(/^0+/, '')];
const MAILBOX: Keys = ({ username, email }) => [username, email?.split('@')[0]];
const NAME: Keys = ({ name }) => [sortedWords(name)];

/** Takes the submitters of each submission, and gives a match for each submission. */
export function matchStudents(
  submissions: readonly (readonly Submitter[])[],
  students: readonly Student[],
): StudentMatch[] {
  const [bySiteId, byAccount, byNumber, ...byLikeness] = [
    SITE_ID,
    ACCOUNT,
    NUMBER,
    MAILBOX,
    NAME,
  ].map((keys) => finderBy(keys, students));
  const sites = new Set(students.map(siteOf));
  const sharesNumbers = submissions.flat().some((person) => byNumber(person).length > 0);
  const find = (person: Submitter): readonly Student[] => {
    // A site's own id is final: a namesake with another id is another student.
    if (person.siteId && sites.has(siteOf(person))) return bySiteId(person);
    const owners = byAccount(person);
    if (owners.length > 0) return owners;
    const numbered = byNumber(person);
    const clues = [numbered, ...byLikeness.map((finder) => finder(person))].filter(
      ({ length }) => length > 0,
    );
    // A number may be mistyped, and a mailbox may be at another domain, so the clues must agree.
    const candidates = [...new Set(clues.flat())];
    const agreed = candidates.filter((student) => clues.every((clue) => clue.includes(student)));
    if (agreed.length === 0) return candidates;
    // A namesake with another number is another student, if both sides use the same numbers.
    const isStranger = sharesNumbers && person.number && numbered.length === 0;
    return isStranger ? agreed.filter(({ number }) => !number) : agreed;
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
      const { name, number, email } = submissions[i][unclear];
      const ids = [number, email].filter(Boolean).join(', ');
      const who = ids ? `to match ${name} (${ids})` : `called ${name}`;
      return { students, problem: `The roster has ${count} ${who}.` };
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
