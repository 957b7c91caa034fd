/** Checks that are made of several cases. */
import type { Check } from '../rubric.ts';
import type { Submission } from '../submission.ts';
import { Verdict } from '../verdict.ts';

type Case = Check['run'];

/** A case that shares no machine with any other. */
export function standalone(run: (submission: Submission) => void): Case {
  return (submission) => submission.runAlone(run);
}

/** A check that passes if every case does. The first that fails gives the reason. */
export function allOf(cases: readonly Case[]): Case {
  return (submission) => {
    for (const each of cases) {
      const verdict = verdictOf(each, submission);
      if (verdict) throw verdict;
    }
  };
}

/** A check in which each case that passes earns an equal share of the points. */
export function inProportion(cases: readonly Case[]): Case {
  return (submission) => {
    const lost = cases.flatMap((each, i) => {
      const verdict = verdictOf(each, submission);
      return verdict ? [{ verdict, text: `Case ${i + 1}: ${verdict.message}` }] : [];
    });
    if (lost.length === 0) return;
    const shown = lost.find(({ verdict }) => verdict.status === 'review') ?? lost[0];
    const { status, evidence } = shown.verdict;
    const passed = cases.length - lost.length;
    const shares = lost.reduce((sum, { verdict }) => sum + verdict.share, passed);
    const others = lost.filter((each) => each !== shown).map(({ text }) => text);
    throw new Verdict(
      status,
      `${passed} of ${cases.length} cases passed. ${shown.text}`,
      {
        ...evidence,
        text: [evidence.text, others.join('\n')].filter(Boolean).join('\n\n') || undefined,
      },
      shares / cases.length,
    );
  };
}

function verdictOf(run: Case, submission: Submission): Verdict | undefined {
  submission.forgetMachine();
  let said: unknown;
  try {
    said = run(submission);
  } catch (error) {
    const verdict = submission.verdictFor(error);
    if (!verdict) throw error;
    return verdict;
  }
  if (said === undefined || typeof said === 'string') return undefined;
  throw new Error('A case in a group returns nothing, and cannot be async. Call fail to fail it.');
}
