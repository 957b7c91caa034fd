/** The grader's decisions. Each has its own place in the browser's storage, so tabs never clash. */
import { computed, signal } from '@preact/signals';
import {
  type Decision,
  keyOf,
  latest,
  readDecisions,
  settle,
  subjectOf,
  writeDecisions,
} from '../../check/reports/decisions.ts';
import { page } from './data.ts';

const PREFIX = 'dotcade.decision.';
const names = new Set(page.report.rows.map(({ submission }) => submission));

/** A decision was made that the browser would not keep, and it is in no saved file either. */
export const atRisk = signal(false);
export const decisions = signal(latest([...page.decisions, ...stored()]));
export const report = computed(() => settle(page.report, decisions.value));

addEventListener('storage', () => {
  decisions.value = latest([...decisions.value.values(), ...stored()]);
});
addEventListener('beforeunload', (event) => atRisk.value && event.preventDefault());

export function decisionOn(row: number, check: number): Decision | undefined {
  const decision = decisions.value.get(keyOf(subjectOf(page.report, page.report.rows[row], check)));
  return decision?.status === 'automatic' ? undefined : decision;
}

export function decide(
  rows: readonly number[],
  check: number,
  change: Partial<Pick<Decision, 'status' | 'points' | 'comment'>>,
): void {
  adopt(
    rows.map((row) => {
      const subject = subjectOf(page.report, page.report.rows[row], check);
      const { status } = page.report.rows[row].outcomes[check];
      // It must come after the last, though a colleague's clock may be ahead.
      const at = Math.max(Date.now(), (decisions.value.get(keyOf(subject))?.at ?? 0) + 1);
      return {
        ...subject,
        status,
        points: 0,
        comment: '',
        ...decisionOn(row, check),
        ...change,
        at,
      };
    }),
  );
}

/** Adds decisions. Where there are two on one check, the later stands. */
export function adopt(more: readonly Decision[]): void {
  const merged = latest([...decisions.value.values(), ...more]);
  decisions.value = merged;
  try {
    for (const each of more.filter((each) => merged.get(keyOf(each)) === each)) {
      localStorage.setItem(PREFIX + keyOf(each), writeDecisions([each]));
    }
  } catch {
    atRisk.value = true;
  }
}

function stored(): Decision[] {
  const keys = attempt(() => Object.keys(localStorage)).filter((key) => key.startsWith(PREFIX));
  return keys
    .flatMap((key) => attempt(() => readDecisions(localStorage.getItem(key) ?? '', key)))
    .filter(({ rubric, submission }) => rubric === page.report.title && names.has(submission));
}

/** Storage may be switched off, or hold what a newer Dotcade wrote, which is left alone. */
function attempt<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}
