import { strToU8, zipSync } from 'fflate';
import { isHidden } from '../visibility.ts';
import { feedback, foldName, type Report, type ReportRow, scoreText, tally } from './report.ts';

export const RESULTS_FOLDER = 'dotcade-results';
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)\d)$/i;

/** Gradescope has no pending verdict, so such a test has no score and no status, and says why. */
export function toGradescope(report: Report, row: ReportRow): string {
  const totals = tally(report, row);
  const tests = row.outcomes.map((outcome, i) => {
    const { name, points: max_score, visibility } = report.checks[i];
    const output = feedback(outcome);
    if (outcome.points !== null) {
      return { name, score: outcome.points, max_score, status: outcome.status, output, visibility };
    }
    return {
      name: `${name} (pending)`,
      output: `A grader will settle this check, which is worth ${max_score}. ${output}`.trim(),
      visibility,
      tags: ['pending'],
      extra_data: { pending: max_score },
    };
  });
  // Gradescope shows this text at once, so it must not give away what the hidden checks earned.
  const score = report.checks.some(isHidden) ? '' : `: ${scoreText(totals)}`;
  const results = {
    extra_data: { grader: 'dotcade', pending: totals.pending, max_score: totals.maxScore },
    score: totals.score,
    output: [`${report.title}${score}.`, row.problem, ...row.notes].filter(Boolean).join('\n'),
    // Gradescope would otherwise read some of these as HTML.
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    tests,
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}

/** A results.json holds one submission, so a class is a zip with a folder for each. */
export function toGradescopeZip(report: Report): Uint8Array {
  const taken = new Set<string>();
  const files = report.rows.map((row, i): [string, Uint8Array] => {
    const plain = row.submission
      .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_')
      .replace(WINDOWS_DEVICE, '$&_');
    const folder = taken.has(foldName(plain)) ? `${plain}.${i + 1}` : plain;
    taken.add(foldName(folder));
    return [`${RESULTS_FOLDER}/${folder}/results.json`, strToU8(toGradescope(report, row))];
  });
  // A fixed date keeps two runs' files alike.
  return zipSync(Object.fromEntries(files), { mtime: '2000-01-01T12:00' });
}
