import type { Driver, StartOptions } from '../driver.ts';
import type { Check } from '../rubric.ts';
import type { Submission } from '../submission.ts';
import { breaches, checksOf, inStudentsFiles } from './convention.ts';

export interface WarningOptions extends StartOptions {
  /** Drives the program. Without it, the program gets no input and runs to its end. */
  readonly play?: (run: Driver) => unknown;
}

export const ALL_WARNINGS = { warnings: 'all' };

/** A check that a program makes no silent mistake in the whole of its run. */
export function hasNoWarnings(options: WarningOptions = {}): Check['run'] {
  const { play = (run) => run.endInput().finish(), set, ...start } = options;
  return (submission: Submission) => {
    const run = submission.start({ ...start, set: { ...set, ...ALL_WARNINGS } });
    play(run);
    requireNoWarnings(submission, run);
    if (run.trouble) {
      submission.review(`There was no warning, but the run was cut short. ${run.trouble}`);
    }
  };
}

/** Fails for what a run with `ALL_WARNINGS` has met. */
export function requireNoWarnings(submission: Submission, run: Driver): void {
  const findings = inStudentsFiles(submission, checksOf(run).mistakes());
  const more = (count: number): string =>
    `${count} more ${count === 1 ? 'line has' : 'lines have'} a warning.`;
  if (findings.length > 0) throw breaches(run, findings, more);
}
