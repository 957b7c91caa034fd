import { feedback, oneLine, type Report, type ReportRow, tally } from './report.ts';

const PENDING = 'pending';
/** Excel holds 32,767 characters in a cell. */
const LONGEST = 30_000;

/** One line a submission. The byte-order mark makes Excel read it as UTF-8. */
export function toCsv(report: Report): string {
  const head = [
    ...['Student', 'Submission', 'Score', 'Out of', 'Points so far', 'Points pending'],
    ...report.checks.map(({ name, points }) => `${name} (${points})`),
    ...['Notes', 'Feedback'],
  ];
  const lines = report.rows.map((row) => {
    const { score, pending, maxScore, reviews } = tally(report, row);
    return [
      ...[row.student, row.submission, reviews > 0 ? PENDING : score, maxScore, score, pending],
      ...row.outcomes.map(({ points }) => points ?? PENDING),
      ...[row.notes.join(' '), feedbackOn(report, row)],
    ];
  });
  const absent = (report.absent ?? []).map((student) => [
    student,
    ...Array(head.length - 3).fill(''),
    ...['No submission was found.', ''],
  ]);
  return `\ufeff${[head, ...lines, ...absent].map((cells) => `${cells.map(cell).join(',')}\r\n`).join('')}`;
}

function feedbackOn(report: Report, row: ReportRow): string {
  const remarks = row.outcomes.flatMap((outcome, i) => {
    const isNews =
      (outcome.comment ?? outcome.remark) !== undefined ||
      (outcome.status !== 'passed' && !row.problem);
    const text = isNews && feedback(outcome);
    return text ? [`${report.checks[i].name}: ${text}`] : [];
  });
  return [...(row.problem ? [row.problem] : []), ...remarks].join(' | ');
}

function cell(value: string | number): string {
  if (typeof value === 'number') return String(value);
  const text = asSpreadsheetText(value);
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** An apostrophe stops a formula. Some spreadsheets start a cell after a semicolon too. */
export function asSpreadsheetText(text: string): string {
  return oneLine(text.slice(0, LONGEST)).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
}
