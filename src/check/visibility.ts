/** Keeps what a hidden check did out of all that a student may be shown. */
import type { CheckResult } from './verdict.ts';

/** Gradescope's values. A check with any but the first is hidden. */
export const VISIBILITIES = ['visible', 'hidden', 'after_due_date', 'after_published'] as const;

export type Visibility = (typeof VISIBILITIES)[number];

/**
 * What a grade says of a hidden check. With `evidence`, the reason is only in the evidence, which
 * is for a grader and goes into no feedback.
 */
export type Disclosure = 'nothing' | 'evidence' | 'all';

const WITHHELD = 'The details of this check are hidden from students.';

export function isHidden({ visibility = 'visible' }: { visibility?: Visibility }): boolean {
  return visibility !== 'visible';
}

export function withheld(result: CheckResult, disclosure: Disclosure): CheckResult {
  if (disclosure === 'all') return result;
  const { name, status, points, maxPoints, message, evidence, error } = result;
  const verdict = { name, status, points, maxPoints, message: status === 'passed' ? '' : WITHHELD };
  if (disclosure === 'nothing') {
    const fault = error && { ...error, message: `The hidden check "${name}" threw an error.` };
    return fault ? { ...verdict, error: fault } : verdict;
  }
  if (!message && !evidence) return verdict;
  const text = ['This text and its replay are for graders only.', message, evidence?.text];
  return { ...verdict, error, evidence: { ...evidence, text: text.filter(Boolean).join('\n\n') } };
}

/** The reason for a verdict as a grader may see it. `withheld` moves it into the evidence. */
export function reasonForGrader(message: string, evidence = ''): string {
  return (message === WITHHELD && evidence.split('\n\n', 2).join(' ')) || message;
}
