/** Reads the gradebook that a teacher exported from a course site: who is in the class, and its columns. */

import Papa from 'papaparse';
import type { Gradebook } from '../../../../check/reports/report.ts';
import { refuse } from '../../../../core/diagnostic.ts';
import { decodeText } from '../../../../core/files.ts';
import { checkSize } from '../../../../load/limits.ts';
import type { Submitter } from '../sites.ts';

export interface Student extends Submitter {
  /** The cells under the class list's `idColumns`. */
  readonly ids: readonly string[];
  readonly isLate?: boolean;
}

export interface GradeColumn {
  /** What the teacher calls the assignment. */
  readonly name: string;
  /** The heading that makes an import go to this column. */
  readonly heading: string;
  readonly outOf?: number;
}

export interface ClassList extends Pick<Gradebook, 'form' | 'idColumns'> {
  readonly students: readonly Student[];
  readonly columns: readonly GradeColumn[];
}

/** One line of the table. It gives the cell under a heading, in any letter case, or ''. */
type Line = (heading: string) => string;

interface Table {
  readonly headings: readonly string[];
  readonly lines: readonly Line[];
  has(heading: string): boolean;
}

/** Someone may have typed a title above the headings, and Excel may have changed the delimiter. */
const MOST_TITLE_ROWS = 5;
const DELIMITERS = [',', ';', '\t'];

export function readClassList(bytes: Uint8Array, file: string): ClassList {
  checkSize(file, bytes.length);
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const remedy = 'Export it again as CSV, in English, with the names and ids of the students.';
  for (const delimiter of DELIMITERS) {
    const { data, errors } = Papa.parse<string[]>(text, {
      delimiter,
      transform: (it) => it.trim(),
    });
    const rows = data.filter((cells) => cells.some(Boolean));
    for (let top = 0; top < Math.min(rows.length, MOST_TITLE_ROWS); top++) {
      const table = tableOf(rows.slice(top));
      const list = READERS.find(({ needs }) => needs(table))?.read(table);
      if (!list) continue;
      // An open quotation mark swallows the students below it.
      const broken = errors.find(({ type }) => type === 'Quotes');
      if (broken) refuse(file, `Row ${(broken.row ?? 0) + 1} has a stray quotation mark.`, remedy);
      return list.students.length > 0 ? list : refuse(file, 'It lists no students.', remedy);
    }
  }
  return refuse(
    file,
    'It is not a gradebook of Canvas, Moodle, Blackboard or Brightspace.',
    remedy,
  );
}

function tableOf([headings, ...rows]: readonly string[][]): Table {
  const indexOf = (heading: string): number =>
    headings.findIndex((each) => each.toLowerCase() === heading.toLowerCase());
  return {
    headings,
    lines: rows.map((cells) => (heading) => cells[indexOf(heading)] ?? ''),
    has: (heading) => indexOf(heading) >= 0,
  };
}

const READERS: readonly { needs(table: Table): boolean; read(table: Table): ClassList }[] = [
  { needs: ({ has }) => has('ID') && has('Section'), read: readCanvas },
  { needs: ({ has }) => has('Identifier') && has('Grade'), read: readMoodleWorksheet },
  { needs: ({ has }) => has('End-of-Line Indicator'), read: readBrightspace },
  { needs: ({ has }) => has('Email address'), read: readMoodleGrades },
  { needs: ({ has }) => has('Username') && has('Last Name'), read: readBlackboard },
];

function readCanvas({ headings, lines }: Table): ClassList {
  const nameOf = (line: Line): string =>
    line('Student') || [line('LastName'), line('FirstName')].filter(Boolean).join(', ');
  const points = lines.find((line) => /^points possible$/i.test(nameOf(line)));
  const students = lines
    .filter((line) => line('ID') !== '' && nameOf(line) !== 'Student, Test')
    .map((line) => ({
      name: nameOf(line),
      siteId: `canvas ${line('ID')}`,
      username: line('SIS Login ID'),
      number: line('SIS User ID'),
      ids: [nameOf(line), line('ID'), line('Section')],
    }));
  const columns = columnsOf(headings, /^(?<name>.+) \(\d+\)$/).map((column) => ({
    ...column,
    outOf: numberOf(points?.(column.heading)),
  }));
  return { form: 'Canvas', idColumns: CANVAS_IDS, students, columns };
}

export const CANVAS_IDS = ['Student', 'ID', 'Section'];
export const WORKSHEET_IDS = ['Identifier', 'Full name'];

function readMoodleWorksheet({ lines }: Table): ClassList {
  const students = lines.map((line) => ({
    name: line('Full name') || line('Identifier'),
    siteId: `moodle ${line('Identifier').replace(/^\D+/, '')}`,
    number: line('ID number'),
    email: line('Email address'),
    ids: WORKSHEET_IDS.map(line),
    isLate: /\blate\b/.test(line('Status')),
  }));
  // Moodle shows up to five decimal places and never groups thousands, so 10.000 is ten.
  const outOf = Number.parseFloat(lines[0]?.('Maximum Grade').replace(',', '.')) || undefined;
  const columns = [{ name: 'Grade', heading: 'Grade', outOf }];
  return { form: 'Moodle worksheet', idColumns: WORKSHEET_IDS, students, columns };
}

/** Moodle asks which grade item each column is for, so the export's own columns do not matter. */
function readMoodleGrades({ lines }: Table): ClassList {
  const students = lines.map((line) => ({
    name: `${line('First name')} ${line('Last name') || line('Surname')}`,
    username: line('Username'),
    number: line('ID number'),
    email: line('Email address'),
    ids: [line('Email address')],
  }));
  return { form: 'Moodle', idColumns: ['Email address'], students, columns: [] };
}

function readBlackboard({ headings, lines }: Table): ClassList {
  const students = lines.map((line) => ({
    name: `${line('First Name')} ${line('Last Name')}`,
    username: line('Username'),
    number: line('Student ID'),
    ids: [line('Username')],
  }));
  const graded = /^(?<name>.+?) \[Total Pts: (?<outOf>[\d.,]+)[^\]]*\] ?\|\d+$/;
  const columns = columnsOf(headings, graded);
  return { form: 'Blackboard', idColumns: ['Username'], students, columns };
}

function readBrightspace({ headings, lines, has }: Table): ClassList {
  const idColumns = ['OrgDefinedId', 'Username'].filter(has);
  const students = lines.map((line) => {
    // The export puts a # ahead of each id, so that a spreadsheet keeps its leading zeros.
    const id = (heading: string): string => line(heading).replace(/^#/, '');
    const name = `${line('First Name')} ${line('Last Name')}`.trim();
    return {
      name: name || id('Username') || id('OrgDefinedId'),
      username: id('Username'),
      number: id('OrgDefinedId'),
      email: line('Email'),
      ids: idColumns.map(id),
    };
  });
  const graded = /^(?<name>.+) Points Grade <Numeric MaxPoints:(?<outOf>[\d.,]+)/;
  const columns = columnsOf(headings, graded).map((column) => ({
    ...column,
    heading: `${column.name} Points Grade`,
  }));
  return { form: 'Brightspace', idColumns, students: idColumns.length ? students : [], columns };
}

function columnsOf(headings: readonly string[], pattern: RegExp): GradeColumn[] {
  return headings.flatMap((heading) => {
    const groups = pattern.exec(heading)?.groups;
    return groups ? [{ name: groups.name, heading, outOf: numberOf(groups.outOf) }] : [];
  });
}

/** Reads 1,000.5 and 1.000,5 alike. 1,000 is a thousand, and a lone point is a decimal one. */
function numberOf(text = ''): number | undefined {
  const ungrouped = text.replace(/[.,](?=\d{3}[.,])|,(?=\d{3}$)/g, '');
  const value = Number.parseFloat(ungrouped.replace(',', '.'));
  return Number.isNaN(value) ? undefined : value;
}
