/** What the command says of the grader's decisions. */

import type { AppliedDecisions } from '../../../check/reports/apply-decisions.ts';
import { countDecisions } from '../../../check/reports/decisions.ts';
import { oneLine, plural } from '../../../check/reports/report.ts';
import { oneOf } from '../../../core/diagnostic.ts';

/** Says which decisions to look over, and whose do not count and why. */
export function describeDecisions({ notices, lapsed }: AppliedDecisions): string[] {
  const lines = [...notices];
  if (lapsed.length > 0) {
    const count = countDecisions(lapsed.flatMap(({ decisions }) => decisions));
    lines.push(`Not applied: ${plural(count, 'decision')}.`);
  }
  for (const { submission, reason, decisions } of lapsed) {
    const checks = new Set(decisions.map(({ check, kind }) => check || kind));
    lines.push(`  ${submission} (${[...checks].join('; ')}): ${reason}`);
  }
  return lines.map(oneLine);
}

/** The page keeps its decisions in the browser, where the command cannot read them. */
export function exportHint(files: readonly string[]): string {
  return `Decisions that are only in the page are not in ${oneOf(files)}. Export from the page, or choose "Save decisions" there and add --decisions decisions.json.`;
}
