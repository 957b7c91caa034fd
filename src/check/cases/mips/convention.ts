import { formatDiagnostic } from '../../../core/diagnostic.ts';
import { ticksToMs } from '../../../core/machine.ts';
import type { ConventionFinding } from '../../../machines/mips/convention/index.ts';
import type { Driver, StartOptions } from '../../driver.ts';
import type { Check } from '../../rubric.ts';
import type { Submission } from '../../submission.ts';
import { Verdict } from '../../verdict.ts';

export interface ConventionOptions extends StartOptions {
  /** Routines that are not judged, such as those that the course hands out. */
  readonly exempt?: readonly string[];
  /** Drives the program. Without it, the program gets no input and runs to its end. */
  readonly play?: (run: Driver) => unknown;
}

const MOST_SHOWN = 30;

/** A check that a MIPS program keeps the calling convention on every path that it takes. */
export function keepsConvention(options: ConventionOptions = {}): Check['run'] {
  const { exempt, play = (run) => run.endInput().finish(), ...start } = options;
  return (submission: Submission) => {
    const run = submission.start(start);
    const findings = inStudentsFiles(
      submission,
      run.mips.convention(() => play(run), exempt).findings,
    );
    if (findings.length > 0) throw breaches(run, findings);
    if (run.trouble)
      submission.review(`No breach was seen, but the run was cut short. ${run.trouble}`);
  };
}

/** Leaves out what the rubric's own files did. */
export function inStudentsFiles(
  { suppliedFiles }: Submission,
  findings: readonly ConventionFinding[],
): ConventionFinding[] {
  return findings.filter(({ diagnostic }) => !suppliedFiles.has(diagnostic.file ?? ''));
}

const moreBreaches = (count: number): string =>
  `${count} more ${count === 1 ? 'line breaks' : 'lines break'} it.`;

/** Fails for the first of these findings, which `run` met, and lists them all. */
export function breaches(
  run: Driver,
  findings: readonly ConventionFinding[],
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
