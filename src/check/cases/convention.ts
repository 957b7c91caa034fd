import { formatDiagnostic } from '../../core/diagnostic.ts';
import { ticksToMs } from '../../core/machine.ts';
import type { TargetChecks, TimedFinding } from '../../debug/checks.ts';
import type { Driver, StartOptions } from '../driver.ts';
import type { Check } from '../rubric.ts';
import type { Submission } from '../submission.ts';
import { ProgramError, Verdict } from '../verdict.ts';

export interface ConventionOptions extends StartOptions {
  /** Routines that are not judged, such as those that the course hands out. */
  readonly exempt?: readonly string[];
  /** Drives the program. Without it, the program gets no input and runs to its end. */
  readonly play?: (run: Driver) => unknown;
}

const MOST_SHOWN = 30;

/** A check that a program keeps the calling convention on every path that it takes. */
export function keepsConvention(options: ConventionOptions = {}): Check['run'] {
  const { exempt, play = (run) => run.endInput().finish(), ...start } = options;
  return (submission: Submission) => {
    const run = submission.start(start);
    const watch = checksOf(run).watchConvention(exempt);
    try {
      play(run);
    } finally {
      watch.stop();
    }
    const findings = inStudentsFiles(submission, watch.findings);
    if (findings.length > 0) throw breaches(run, findings);
    if (run.trouble)
      submission.review(`No breach was seen, but the run was cut short. ${run.trouble}`);
  };
}

/** Throws a ProgramError for a machine whose debug target has no checks. */
export function checksOf({ debugTarget }: Driver): TargetChecks {
  if (debugTarget.checks) return debugTarget.checks;
  throw new ProgramError('Calls and silent mistakes cannot be checked in this kind of program.');
}

/** Leaves out what the rubric's own files did. */
export function inStudentsFiles(
  { suppliedFiles }: Submission,
  findings: readonly TimedFinding[],
): TimedFinding[] {
  return findings.filter(({ diagnostic }) => !suppliedFiles.has(diagnostic.file ?? ''));
}

const moreBreaches = (count: number): string =>
  `${count} more ${count === 1 ? 'line breaks' : 'lines break'} it.`;

/** Fails for the first of these findings, which `run` met, and lists them all. */
export function breaches(
  run: Driver,
  findings: readonly TimedFinding[],
  more = moreBreaches,
): Verdict {
  const [{ diagnostic, tick }] = findings;
  const places = [
    ...new Map(
      findings.map(({ diagnostic: each }) => [`${each.file}:${each.line}`, each]),
    ).values(),
  ];
  const others = places.length - 1;
  const rest = others > 0 ? ` ${more(others)}` : '';
  const message = `Line ${diagnostic.line} of ${diagnostic.file}: ${diagnostic.message}${rest}`;
  const text = places.slice(0, MOST_SHOWN).map(formatDiagnostic).join('\n');
  return new Verdict('failed', message, {
    ...run.evidence(),
    text,
    timeMs: ticksToMs(run.machine, tick),
  });
}
