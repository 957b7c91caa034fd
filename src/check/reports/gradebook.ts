/** Writes the file that a course site's gradebook imports. docs/teachers/gradebooks.md has the rules. */
import { asSpreadsheetText } from './csv.ts';
import { type Gradebook, type Report, tally } from './report.ts';

/** The columns that a site wants after the grade, each with the value of every row. */
const LAST_COLUMNS: Partial<Record<Gradebook['form'], Record<string, string>>> = {
  'Moodle worksheet': { 'Last modified (grade)': '-' },
  Brightspace: { 'End-of-Line Indicator': '#' },
};

export interface GradebookFile {
  readonly text: string;
  /** Who is not in the file, and why. */
  readonly leftOut: readonly string[];
}

/**
 * A student with no final score gets no line, because Canvas takes a blank cell for an order to
 * erase the grade that is there.
 */
export function toGradebook(report: Report, gradebook: Gradebook): GradebookFile {
  const { form, idColumns, column, isNewColumn, outOf, students } = gradebook;
  const last = LAST_COLUMNS[form] ?? {};
  const head = [[...idColumns, column, ...Object.keys(last)]];
  // This line sets an assignment's points, so it must not be written for one that has its own.
  if (form === 'Canvas' && isNewColumn) {
    head.push(['Points Possible', '', '', String(tally(report, report.rows[0]).maxScore)]);
  }
  const leftOut: string[] = [];
  const lines = report.rows.flatMap((row, i) => {
    const { score, maxScore, reviews } = tally(report, row);
    const { ids, problem = reviews > 0 ? 'Some checks are pending.' : undefined } = students[i];
    if (problem) {
      leftOut.push(`${row.student}: ${problem}`);
      return [];
    }
    const grade = outOf && maxScore ? (score * outOf) / maxScore : score;
    return ids.map((each) => [...each, String(Number(grade.toFixed(2))), ...Object.values(last)]);
  });
  // Blackboard wants every cell quoted, and the others accept that.
  const quoted = (cell: string): string =>
    `"${(cell === '-' ? cell : asSpreadsheetText(cell)).replaceAll('"', '""')}"`;
  const text = [...head, ...lines].map((cells) => `${cells.map(quoted).join(',')}\r\n`).join('');
  return { text, leftOut };
}

/** "Moodle" for "Moodle worksheet". */
export function siteOf({ form }: Pick<Gradebook, 'form'>): string {
  return form.split(' ')[0];
}
