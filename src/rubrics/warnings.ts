import type { Driver, StartOptions } from '../check/driver.ts';
import type { Check } from '../check/rubric.ts';
import type { Submission } from '../check/submission.ts';
import { breaches } from './convention.ts';

export interface WarningOptions extends StartOptions {
  /** Drives the program. Without it, the program gets no input and runs to its end. */
  readonly play?: (run: Driver) => unknown;
}

/** A check that a MIPS program makes no silent mistake in the whole of its run. */
export function hasNoWarnings(options: WarningOptions = {}): Check['run'] {
  const { play = (run) => run.endInput().finish(), set, ...start } = options;
  return (submission: Submission) => {
    const run = submission.start({ ...start, set: { ...set, warnings: 'all' } });
    const { checker } = run.mips.machine;
    play(run);
    const findings = checker?.findings ?? [];
    const more = (count: number): string =>
      `${count} more ${count === 1 ? 'line has' : 'lines have'} a warning.`;
    if (findings.length > 0) throw breaches(run, findings, more);
    if (run.trouble) {
      submission.review(`There was no warning, but the run was cut short. ${run.trouble}`);
    }
  };
}
