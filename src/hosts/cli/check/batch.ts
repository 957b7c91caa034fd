import { SingleBar } from 'cli-progress';
import { classSettings, type FittingValues } from '../../../check/class-settings.ts';
import { type Correction, describeCorrection } from '../../../check/correction.ts';
import type { Detail, ReportRow } from '../../../check/reports/report.ts';
import type { Rubric } from '../../../check/rubric.ts';
import { LoadError } from '../../../core/diagnostic.ts';
import type { SettingValues } from '../../../core/settings.ts';
import type { NamedSubmission } from './discover.ts';
import { type Job, partsOf, type Result, ungraded } from './job.ts';
import { NO_OVERVIEW } from './overview.ts';
import type { Pool } from './pool.ts';
import { notOpened } from './unpack.ts';

export interface BatchOptions extends Pick<Job, 'rubric' | 'own' | 'evidence' | 'hidden'> {
  readonly pool: Pool;
  readonly jobs: number;
  /** The wall-clock backstop for one submission, in seconds. */
  readonly timeout: number;
  /**
   * The grader's corrections, by row. They can be matched to rows only once the class has been
   * read.
   */
  correctionsOf(rows: readonly ReportRow[]): ReadonlyMap<number, Correction>;
  /** Takes each submission's evidence as it comes, since only verdicts stay in memory. */
  keep(index: number, detail: Detail): void;
}

export interface Graded {
  /** In the order of the submissions. */
  readonly rows: readonly ReportRow[];
  /** What was settled for the whole class. */
  readonly notes: readonly string[];
  /** What the rubric itself did wrong. */
  readonly faults: readonly string[];
}

export async function gradeBatch(
  rubric: Rubric,
  submissions: readonly NamedSubmission[],
  options: BatchOptions,
): Promise<Graded> {
  const { pool } = options;
  pool.expect(Math.min(options.jobs, submissions.length));
  const rows: ReportRow[] = [];
  const faults: (string | undefined)[] = [];
  const misfits: (string | undefined)[] = [];
  // It draws nothing unless stderr is a terminal.
  const bar = new SingleBar({
    format: 'Grading {bar} {value}/{total}  {eta_formatted} left',
    barCompleteChar: '●',
    barIncompleteChar: '·',
    barsize: 30,
    etaBuffer: 40,
    clearOnComplete: true,
    linewrap: true,
  });
  const stop = (signal: NodeJS.Signals): void => {
    pool.close();
    bar.stop();
    process.kill(process.pid, signal);
  };
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const signal of signals) process.once(signal, stop);

  const fitting: FittingValues[] = [];
  let corrections: ReadonlyMap<number, Correction> = new Map();
  const gradeEach = async (indices: readonly number[], ofClass?: SettingValues): Promise<void> => {
    const queue = indices.values();
    const lane = async (): Promise<void> => {
      for (const i of queue) {
        const correction = corrections.get(i);
        const ofItsKind = Object.entries(ofClass ?? {}).filter(([name]) => name in fitting[i]);
        const overrides = { classSettings: Object.fromEntries(ofItsKind), correction };
        const result = await gradeOne(rubric, submissions[i], options, overrides);
        const { detail, fault, misfit, classWide = {}, ...row } = result;
        const { name, student, handedInAs, notes } = submissions[i];
        const graded = {
          submission: name,
          student,
          handedInAs,
          ...row,
          notes: [...notes, ...row.notes],
        };
        rows[i] = correction ? corrected(rows[i], graded, correction) : graded;
        faults[i] = fault;
        misfits[i] = misfit ? row.problem : undefined;
        fitting[i] ??= classWide;
        options.keep(i, detail);
        bar.increment();
      }
    };
    try {
      await Promise.all(Array.from({ length: options.jobs }, lane));
    } finally {
      // If one worker's loop has failed, the others must find nothing more to do.
      Array.from(queue);
    }
  };
  const notes: string[] = [];
  if (submissions.length > 1) bar.start(submissions.length, 0);
  try {
    await gradeEach([...submissions.keys()]);
    // Only now is it known what the class uses, so the few that differ are graded again.
    const ofClass = classSettings(fitting.filter((_, i) => !rows[i].problem));
    for (const [name, value] of Object.entries(ofClass)) {
      const differing = [...fitting.keys()].filter(
        (i) => (fitting[i][name]?.[0] ?? value) !== value,
      );
      if (differing.length === 0) continue;
      notes.push(
        `The class was graded with ${name}=${value}, which most of it uses. A rubric can set another.`,
      );
      bar.setTotal(bar.getTotal() + differing.length);
      await gradeEach(differing, ofClass);
    }
    corrections = options.correctionsOf(rows);
    bar.setTotal(bar.getTotal() + corrections.size);
    await gradeEach([...corrections.keys()], ofClass);
  } finally {
    pool.close();
    bar.stop();
    for (const signal of signals) process.off(signal, stop);
  }
  const all = rows.every(({ problem }) => problem) ? misfits : faults;
  return { rows, notes, faults: [...new Set(all.filter((fault) => fault !== undefined))] };
}

/**
 * A decision must find its row with or without the correction, which may change the files that are
 * graded. So the row keeps its earlier fingerprints, led by those that both gradings gave.
 */
function corrected(before: ReportRow, after: ReportRow, correction: Correction): ReportRow {
  const common = after.fingerprints.filter((each) => before.fingerprints.includes(each));
  return {
    ...after,
    correction,
    fingerprints: [...new Set([...common, ...before.fingerprints, ...after.fingerprints])],
    notes: [
      ...after.notes,
      `Graded with the grader's correction: ${describeCorrection(correction)}.`,
    ],
  };
}

async function gradeOne(
  rubric: Rubric,
  submission: NamedSubmission,
  { pool, rubric: source, own, evidence, hidden, timeout }: BatchOptions,
  overrides: Pick<Job, 'classSettings' | 'correction'>,
): Promise<Result> {
  const checks = rubric.checks.length;
  let parts: Job['parts'];
  try {
    parts = partsOf(submission);
  } catch (error) {
    const problem = error instanceof LoadError ? notOpened(error) : (error as Error).message;
    return ungraded(checks, problem, NO_OVERVIEW);
  }
  const { alone = false, doubt } = submission;
  const outcome = await pool.run({
    rubric: source,
    parts,
    alone,
    doubt,
    own,
    evidence,
    hidden,
    ...overrides,
  });
  if (!('lost' in outcome)) return outcome;
  // These depend on the computer, so they pass and fail nothing.
  const problem = {
    time: `Grading was stopped after ${timeout} s. Look at it, or try a longer --timeout.`,
    memory: 'Grading ran out of memory, so a person must look at it.',
    crash: 'The process that was grading it ended, so a person must look at it.',
  }[outcome.lost];
  return ungraded(checks, problem, outcome.overview ?? NO_OVERVIEW);
}
