/**
 * Works out, before any grading, where each submission's grade will go in the course site's
 * gradebook. The ids come from the teacher's exported gradebook, or else from the download's names.
 */
import { siteOf } from '../../../../check/reports/gradebook.ts';
import { foldName, type Gradebook, type Report } from '../../../../check/reports/report.ts';
import { oneOf, quote, UsageError } from '../../../../core/diagnostic.ts';
import { withRealNames } from '../distinct-names.ts';
import type { StudentWork } from '../hand-ins.ts';
import { markLate } from '../lateness.ts';
import type { Submitter } from '../sites.ts';
import { CANVAS_IDS, type ClassList, type GradeColumn, WORKSHEET_IDS } from './class-list.ts';
import { matchStudents } from './match.ts';

export interface Assignment {
  readonly title: string;
  readonly maxScore: number;
  /** What the user says that the gradebook calls it. */
  readonly column?: string;
}

export interface GradebookPlan<Work> extends Pick<Report, 'gradebook' | 'absent' | 'notes'> {
  /** With the names and the lateness that the roster states. */
  readonly submissions: readonly Work[];
}

export function planGradebook<Work extends StudentWork>(
  submissions: readonly Work[],
  assignment: Assignment,
  roster?: ClassList,
): GradebookPlan<Work> {
  const submitters = submissions.map((each) => each.submitters);
  const list = roster ?? listFromDownload(submitters.flat());
  if (!list) return { submissions, notes: [] };

  const matches = matchStudents(submitters, list.students);
  const claimed = new Set(matches.flatMap(({ students }) => students));
  const known = findColumn(list, assignment);
  const name = assignment.column ?? assignment.title;
  const gradebook: Gradebook = {
    form: list.form,
    idColumns: list.idColumns,
    column: known?.heading ?? (list.form === 'Brightspace' ? `${name} Points Grade` : name),
    isNewColumn: !known,
    outOf: known?.outOf,
    students: matches.map(({ students, problem }) => ({
      ids: students.map(({ ids }) => ids),
      problem: problem && (roster ? problem : `Its name has no ${siteOf(list)} id of its own.`),
    })),
  };
  const realNames = matches.map(({ students, problem }) =>
    problem ? '' : students.map(({ name }) => name.trim()).join(' & '),
  );
  return {
    gradebook,
    absent: list.students.filter((student) => !claimed.has(student)).map(({ name }) => name),
    notes: roster ? notesOn(roster, assignment, known) : [],
    submissions: (roster ? withRealNames(submissions, realNames) : submissions).map((each, i) => {
      const { students, problem } = matches[i];
      return !problem && students.some(({ isLate }) => isLate) ? markLate(each) : each;
    }),
  };
}

/** Canvas, Moodle and Blackboard put the id that their import needs into each file's name. */
function listFromDownload(submitters: readonly Submitter[]): ClassList | undefined {
  const from = (site: string, ids: (person: Submitter, id: string) => string[]) =>
    submitters.flatMap((person) => {
      const [, id] = person.siteId?.match(`^${site} (.+)`) ?? [];
      return id ? [{ ...person, ids: ids(person, id) }] : [];
    });
  const lists: ClassList[] = [
    {
      form: 'Canvas',
      idColumns: CANVAS_IDS,
      students: from('canvas', ({ name }, id) => [name, id, '']),
      columns: [],
    },
    {
      form: 'Moodle worksheet',
      idColumns: WORKSHEET_IDS,
      students: from('moodle', ({ name }, id) => [`Participant ${id}`, name]),
      columns: [{ name: 'Grade', heading: 'Grade' }],
    },
    {
      form: 'Blackboard',
      idColumns: ['Username'],
      students: from('blackboard', (_, username) => [username]),
      columns: [],
    },
  ];
  const [largest] = lists.sort((a, b) => b.students.length - a.students.length);
  return largest.students.length > 0 ? largest : undefined;
}

function findColumn(list: ClassList, { title, column }: Assignment): GradeColumn | undefined {
  if (list.form === 'Moodle worksheet') return list.columns[0];
  const wanted = foldName(column ?? title);
  const fitting = list.columns.filter(({ name, heading }) =>
    [name, heading].some((each) => foldName(each) === wanted),
  );
  if (fitting.length === 1) return fitting[0];
  if (column === undefined || list.columns.length === 0) return undefined;
  const choices = fitting.length > 1 ? fitting.map(({ heading }) => heading) : undefined;
  const names = oneOf((choices ?? list.columns.map(({ name }) => name)).map(quote));
  throw new UsageError(`--column ${quote(column)} is not one column of the roster. Use ${names}.`);
}

function notesOn(list: ClassList, { title, maxScore }: Assignment, known?: GradeColumn): string[] {
  if (known?.outOf && known.outOf !== maxScore) {
    const scale = `${quote(known.name)} is out of ${known.outOf} and the rubric out of ${maxScore}`;
    return [`${scale}, so the scores for ${siteOf(list)} are scaled.`];
  }
  if (known && known.outOf === undefined) {
    return [
      `The roster gives no points for ${quote(known.name)}, so the scores for ${siteOf(list)} are out of the rubric's ${maxScore}.`,
    ];
  }
  if (known || list.columns.length === 0) return [];
  return [
    `No one column of the roster is called ${quote(title)}, so ${siteOf(list)} will be offered a new one. To fill an existing column, name it with --column.`,
  ];
}
