import { type Diagnostic, diagnosticsOf, LoadError } from '../core/diagnostic.ts';
import type { Folder } from '../core/files.ts';
import type { Program } from '../core/program.ts';
import { valuesOf } from '../core/settings.ts';
import { loadFolder } from '../load/index.ts';
import { type Check, type Rubric, rubric as validated } from './rubric.ts';
import { Submission } from './submission.ts';
import { type CheckResult, type Grade, ProgramError, Verdict } from './verdict.ts';

export interface GradeOptions {
  /** The file to start from. Without it, the likeliest in the folder. */
  readonly entry?: string;
  /** Traces what a rubric throws to its file and line. */
  readonly explain?: (error: unknown) => Diagnostic;
}

type Loading = Pick<Grade, 'loaded' | 'diagnostics' | 'settings' | 'source'>;

/**
 * Runs every check of a rubric on the program in a folder. It reads no `dotcade.json` and runs no
 * script. It throws only for an ill-made rubric, such as one with an unknown setting.
 */
export async function grade(
  rubric: Rubric,
  folder: Folder,
  options: GradeOptions = {},
): Promise<Grade> {
  const { entry, explain = (error) => diagnosticsOf(error)[0] } = options;
  validated(rubric);
  let program: Program;
  let loading: Loading;
  try {
    program = await loadFolder(folder, entry);
    loading = describe(program, rubric, folder, entry);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    return gradeUnloaded(rubric, error.diagnostics);
  }
  const submission = new Submission(program, rubric);
  const checks: CheckResult[] = [];
  for (const check of rubric.checks) checks.push(await runCheck(check, submission, explain));
  return total(checks, loading);
}

/** The grade of a submission that holds no program that starts. Every check fails. */
export function gradeUnloaded(rubric: Rubric, diagnostics: readonly Diagnostic[]): Grade {
  const first = diagnostics.find(({ severity }) => severity === 'error');
  const place = first?.line ? ` ${first.file}, line ${first.line}:` : '';
  const message = `The program did not load.${place} ${first?.message ?? ''}`.trim();
  const checks = rubric.checks.map(
    ({ name, points }): CheckResult => ({
      name,
      status: 'failed',
      points: 0,
      maxPoints: points,
      message,
    }),
  );
  return total(checks, { loaded: false, diagnostics, settings: [], source: null });
}

function describe(program: Program, rubric: Rubric, folder: Folder, entry?: string): Loading {
  const settings = program.settings(rubric.set ?? {});
  const values = valuesOf(settings);
  const { diagnostics } = program.start(values, rubric.seed ?? 1);
  const files = new Map<string, Uint8Array>();
  for (const path of program.files?.(values, true) ?? folder.paths()) {
    const bytes = folder.read(path);
    if (bytes) files.set(path, bytes);
  }
  return {
    loaded: true,
    diagnostics,
    settings: settings
      .filter(({ source }) => source !== 'default')
      .map(({ name, value, source, detected }) => ({ name, value, source, detected })),
    source: { files, entry },
  };
}

async function runCheck(
  check: Check,
  submission: Submission,
  explain: (error: unknown) => Diagnostic,
): Promise<CheckResult> {
  const { name, points: maxPoints } = check;
  submission.forgetMachine();
  try {
    const said = await check.run(submission);
    // Passing a student because a rubric returned its comparison would be a silent wrong result.
    if (said === false) throw new Error('The check returned false. Call fail(message) to fail it.');
    const message = typeof said === 'string' ? said : '';
    return { name, status: 'passed', points: maxPoints, maxPoints, message };
  } catch (caught) {
    const thrown =
      caught instanceof ProgramError
        ? new Verdict('failed', caught.message, submission.evidence())
        : caught;
    if (thrown instanceof Verdict) {
      const { status, message, evidence } = thrown;
      return { name, status, points: status === 'failed' ? 0 : null, maxPoints, message, evidence };
    }
    const error = explain(thrown);
    const place = error.file ? ` (${error.file}${error.line ? `, line ${error.line}` : ''})` : '';
    const message = `The rubric has a fault${place}, which is not the student's: ${error.message}`;
    return { name, status: 'review', points: null, maxPoints, message, error };
  }
}

function total(checks: readonly CheckResult[], loading: Loading): Grade {
  const sum = (...statuses: readonly string[]): number => {
    const counted = checks.filter(({ status }) => statuses.includes(status));
    return Number(counted.reduce((all, { maxPoints }) => all + maxPoints, 0).toFixed(6));
  };
  const maxScore = sum('passed', 'failed', 'review');
  return { score: sum('passed'), pending: sum('review'), maxScore, checks, ...loading };
}
