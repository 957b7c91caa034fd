import { feedback, type Report, tally } from './report.ts';

/** What `dotcade check --json` prints. A score leaves out the checks that are under review. */
export function toJson(report: Report): string {
  const list = report.rows.map((row) => {
    const { score, maxScore } = tally(report, row);
    const checks = row.outcomes.map((outcome, i) => ({
      name: report.checks[i].name,
      status: outcome.status,
      message: feedback(outcome),
    }));
    return { submission: row.submission, score, maxScore, checks };
  });
  // JSON leaves these control characters as they are, and a terminal may obey them.
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(list, null, 2).replace(/[\x7f-\x9f\p{Bidi_C}]/gu, escaped)}\n`;
}
