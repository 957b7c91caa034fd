/** What the terminal shows: a line for each of a class, or the whole story of one submission. */
import { styleText } from 'node:util';
import {
  type Detail,
  feedback,
  oneLine,
  plural,
  type Report,
  type ReportRow,
  scoreText,
  type Tally,
  tally,
} from '../../../check/reports/report.ts';
import { formatDiagnostic } from '../../../core/diagnostic.ts';

const MARKS = { passed: ['✓', 'green'], failed: ['✗', 'red'], review: ['?', 'yellow'] } as const;
const STANDINGS = ['failed nothing', 'failed something', 'in doubt', 'did not run'] as const;
const SHOWN = { name: 50, evidenceLines: 14, commonest: 5 };

function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function describeOne(report: Report, detail: Detail): string {
  const [row] = report.rows;
  const totals = tally(report, row);
  const lines = [
    paint('bold', oneLine(`${report.title}: ${row.submission}`)),
    ...row.notes.map(oneLine),
    '',
  ];
  const diagnostics = detail.diagnostics.filter(({ severity }) => severity !== 'info');
  const said = diagnostics.flatMap((each) => formatDiagnostic(each).split('\n').map(oneLine));
  if (said.length > 0) lines.push(...said, '');
  if (
    row.problem &&
    row.outcomes.every(({ comment, remark }) => (comment ?? remark) === undefined)
  ) {
    const cause = said.length > 0 && totals.failed > 0 ? 'The program did not load.' : row.problem;
    lines.push(`${oneLine(cause)} No check was run.`);
  } else lines.push(...row.outcomes.flatMap((_, i) => describeCheck(report, detail, i)));
  const verdict = totals.failed > 0 ? `${plural(totals.failed, 'check')} failed.` : '';
  const waiting =
    totals.reviews > 0 ? `A grader will settle ${plural(totals.reviews, 'check')}.` : '';
  const ending = [verdict, waiting].filter(Boolean).join(' ') || 'Every check passed.';
  return `${[...lines, '', `${paint('bold', `Score: ${scoreText(totals)}.`)} ${ending}`].join('\n')}\n`;
}

function describeCheck(report: Report, detail: Detail, i: number): string[] {
  const outcome = report.rows[0].outcomes[i];
  const { name, points } = report.checks[i];
  const [mark, colour] = MARKS[outcome.status];
  const earned = `${outcome.points ?? '?'}/${points}`.padStart(7);
  const head = `${paint(colour, `${mark} ${earned}`)}  ${oneLine(name)}`;
  if (outcome.status === 'passed' && (outcome.comment ?? outcome.remark) === undefined)
    return [head];
  const text = detail.exhibits[i]?.text?.trimEnd().split('\n') ?? [];
  const more = text.length - SHOWN.evidenceLines;
  const evidence = [
    ...text.slice(0, SHOWN.evidenceLines),
    ...(more > 0 ? [`(${plural(more, 'more line')})`] : []),
  ];
  const reason = feedback(outcome);
  const below = [
    ...(reason ? reason.split('\n').map(oneLine) : []),
    ...evidence.map((line) => paint('dim', `│ ${oneLine(line).slice(0, 200)}`.trimEnd())),
  ];
  return [head, ...below.map((line) => `${' '.repeat(11)}${line}`)];
}

export function describeClass(report: Report): string {
  const { rows, checks } = report;
  const tallies = rows.map((row) => tally(report, row));
  const names = rows.map(({ submission }) => oneLine(submission));
  const scores = tallies.map(scoreText);
  const widest = (texts: string[]): number =>
    texts.reduce((most, { length }) => Math.max(most, length), 0);
  const [nameWidth, scoreWidth] = [Math.min(widest(names), SHOWN.name), widest(scores)];
  const room = process.stdout.isTTY ? process.stdout.columns - nameWidth - scoreWidth - 7 : 200;
  const lines = rows.flatMap((row, i) => {
    const { failed, reviews } = tallies[i];
    const [mark, colour] = MARKS[failed > 0 ? 'failed' : reviews > 0 ? 'review' : 'passed'];
    const head = `${paint(colour, mark)} ${names[i].padEnd(nameWidth)}  ${scores[i].padStart(scoreWidth)}`;
    const remark = clipped(oneLine(remarkOn(report, row)), Math.max(room, 30));
    const notes = row.notes.map((note) => paint('dim', `    ${oneLine(note)}`));
    return [`${head}  ${remark}`.trimEnd(), ...notes];
  });

  const failures = checks
    .map(({ name }, i) => ({
      name,
      count: rows.filter((row) => !row.problem && row.outcomes[i].status === 'failed').length,
    }))
    .filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count)
    .slice(0, SHOWN.commonest)
    .map(({ name, count }) => `${String(count).padStart(5)}  ${oneLine(name)}`);
  const standings = rows.map((row, i) => standingOf(row, tallies[i]));
  const parts = STANDINGS.filter((standing) => standings.includes(standing)).map(
    (standing) => `${standings.filter((each) => each === standing).length} ${standing}`,
  );
  const reviews = tallies.reduce((sum, each) => sum + each.reviews, 0);
  return `${[
    ...lines,
    ...(failures.length > 0 ? ['', 'Failed most often:', ...failures] : []),
    '',
    paint(
      'bold',
      `${oneLine(report.title)}, ${plural(rows.length, 'submission')}: ${parts.join(', ')}.`,
    ),
    ...(reviews > 0 ? [`Pending review: ${plural(reviews, 'check')}.`] : []),
  ].join('\n')}\n`;
}

function standingOf(row: ReportRow, { failed, reviews }: Tally): (typeof STANDINGS)[number] {
  if (row.problem) return 'did not run';
  if (row.isInDoubt && reviews > 0) return 'in doubt';
  return failed > 0 ? 'failed something' : 'failed nothing';
}

function remarkOn({ checks }: Report, { problem, outcomes }: ReportRow): string {
  const failed = checks.filter((_, i) => outcomes[i].status === 'failed').map(({ name }) => name);
  return problem ?? (failed.length > 3 ? `${failed.length} checks: ` : '') + failed.join('; ');
}

function clipped(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}
