/** Runs one check, and turns however it ends into a result. */
import type { Diagnostic } from '../core/diagnostic.ts';
import type { Check } from './rubric.ts';
import type { Submission } from './submission.ts';
import type { CheckResult } from './verdict.ts';

export async function runCheck(
  check: Check,
  submission: Submission,
  explain: (error: unknown) => Diagnostic,
): Promise<CheckResult> {
  const { name, points: maxPoints } = check;
  submission.forgetMachine();
  try {
    const said = await check.run(submission);
    if (looksLikeVerdict(said)) {
      const value = typeof said === 'object' && said ? 'an object' : String(said);
      throw new Error(
        `The check returned ${value}. Return nothing to pass it, call fail(message) to fail it, or call partial(share, message).`,
      );
    }
    const message = typeof said === 'string' ? said : '';
    return { name, status: 'passed', points: maxPoints, maxPoints, message };
  } catch (thrown) {
    const verdict = submission.verdictFor(thrown);
    if (verdict) {
      const { status, message, evidence, share } = verdict;
      const points = status === 'failed' ? Number((share * maxPoints).toFixed(2)) : null;
      return { name, status, points, maxPoints, message, evidence };
    }
    const error = explain(thrown);
    const place = error.file ? ` (${error.file}${error.line ? `, line ${error.line}` : ''})` : '';
    const message = `The rubric has a fault${place}, which is not the student's: ${error.message}`;
    return { name, status: 'review', points: null, maxPoints, message, error };
  }
}

/** A check that returns its result, such as false or a score, must not get full marks for returning. */
function looksLikeVerdict(said: unknown): boolean {
  if (said === false || said === null || said instanceof Error) return true;
  if (typeof said === 'object') return Object.getPrototypeOf(said) === Object.prototype;
  return ['number', 'bigint', 'function'].includes(typeof said);
}
