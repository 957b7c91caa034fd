/**
 * Grading, for any kind of machine. This file runs a rubric on one submission.
 *
 * A rubric (`rubric.ts`) is a list of checks. Each check gets a `Submission`, starts a `Driver`
 * from it, plays the program and looks at what it shows. `interpretations.ts` lists the other ways
 * in which the files could be run, so that a wrong guess costs no points. `reports/` writes a
 * class's results. Finding a class's submissions on disk is the command's job: hosts/cli/check.
 */
import { type Diagnostic, diagnosticsOf, LoadError, UsageError } from '../core/diagnostic.ts';
import type { Folder } from '../core/files.ts';
import { diagnosticsAtStart } from '../core/program.ts';
import { type SettingValues, valuesOf } from '../core/settings.ts';
import { classWideSettings } from './class-settings.ts';
import { type Correction, parseStartKeys, type StartKey, withoutCorrected } from './correction.ts';
import {
  describeInterpretation,
  type Interpretation,
  Interpretations,
  type Loaded,
} from './interpretations.ts';
import { previewOf } from './preview.ts';
import { type Check, type ManualCheck, type Rubric, rubric as validated } from './rubric.ts';
import { runCheck } from './run-check.ts';
import { solutionFor } from './solution.ts';
import { Submission } from './submission.ts';
import { hasOwnFiles, suppliedTo } from './supplied-files.ts';
import type { CheckResult, Grade } from './verdict.ts';
import { type Disclosure, isHidden, withheld } from './visibility.ts';

export interface GradeOptions {
  /** The file to start from. Without it, the one that `dotcade.json` names, or the likeliest. */
  readonly entry?: string;
  /** What most of the class uses, for the settings that a course has in common. */
  readonly classSettings?: SettingValues;
  /** Traces what a rubric throws to its file and line. */
  readonly explain?: (error: unknown) => Diagnostic;
  /** What the grade says of why a hidden check failed. Nothing, unless given. */
  readonly hidden?: Disclosure;
  /** A grader's correction for this submission. It wins over the rubric and the other options. */
  readonly correction?: Correction;
  /** Also gather what a report needs to show the program and to correct it. */
  readonly preview?: boolean;
}

type Loading = Omit<Grade, 'score' | 'pending' | 'maxScore' | 'checks'>;

interface Attempt {
  readonly grade: Grade;
  readonly loaded?: Loaded;
}

/** How many other interpretations of one submission are graded. If there are more, its failed checks are left for review. */
const MOST_ALTERNATIVES = 16;

/**
 * Runs every check of a rubric on the program in a folder. Only the `entry` of a student's
 * `dotcade.json` is obeyed, and no script is run. Points that may have been lost to a guess are left for review.
 * It throws only for an ill-made rubric, such as one with an unknown setting.
 */
export async function grade(
  rubric: Rubric,
  folder: Folder,
  options: GradeOptions = {},
): Promise<Grade> {
  const {
    correction = {},
    explain = (error) => diagnosticsOf(error)[0],
    hidden = 'nothing',
  } = options;
  validated(rubric);
  const interpretations = new Interpretations(
    folder,
    { ...rubric, set: { ...withoutCorrected(rubric.set ?? {}, correction), ...correction.set } },
    correction.entry ?? options.entry,
    withoutCorrected(options.classSettings ?? {}, correction),
  );
  const startKeys = parseStartKeys(correction.keys);
  const runWithOwnFiles = async (check: Check, as: Interpretation): Promise<CheckResult> => {
    try {
      const loaded = await interpretations.load(as, suppliedTo(check, rubric));
      const { source } = describe(loaded, rubric);
      const submission = await submissionOf(loaded, rubric, startKeys, check);
      const { evidence, ...result } = await runCheck(check, submission, explain);
      submission.dispose();
      return evidence ? { ...result, evidence: { ...evidence, source } } : result;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      return gradeUnloaded({ ...rubric, checks: [check] }, error.diagnostics).checks[0];
    }
  };
  const attempt = async (interpretation: Interpretation): Promise<Attempt> => {
    let loaded: Loaded | undefined;
    let loading: Loading;
    try {
      loaded = await interpretations.load(interpretation);
      loading = describe(loaded, rubric);
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      return { grade: gradeUnloaded(rubric, error.diagnostics), loaded };
    }
    const submission = await submissionOf(loaded, rubric, startKeys);
    const checks: CheckResult[] = [];
    for (const check of rubric.checks) {
      if (!check.run) {
        checks.push(unmarked(check));
        continue;
      }
      const result = hasOwnFiles(check)
        ? await runWithOwnFiles(check, interpretation)
        : await runCheck(check, submission, explain);
      checks.push(isHidden(check) ? withheld(result, hidden) : result);
    }
    const isPreviewed = options.preview && interpretation === interpretations.first;
    const preview = isPreviewed && { preview: previewOf(submission) };
    submission.dispose();
    return { grade: total(checks, { ...loading, ...preview }), loaded };
  };
  const first = await attempt(interpretations.first);
  const settings = first.loaded?.settings ?? [];
  const correctable = settings.filter(({ name }) => name !== 'entry');
  const graded = {
    ...first.grade,
    classWide: classWideSettings(settings),
    ...(options.preview && { correctable }),
  };
  if (!graded.checks.some(({ status }) => status === 'failed')) return graded;
  const doubt = await findDoubt(interpretations, first, attempt, rubric.checks.some(isHidden));
  return doubt === undefined ? graded : withDoubt(graded, doubt);
}

async function submissionOf(
  loaded: Loaded,
  rubric: Rubric,
  startKeys: readonly StartKey[],
  check?: Check,
): Promise<Submission> {
  const { program, set, suppliedFiles } = loaded;
  const solution = await solutionFor(rubric, check);
  return new Submission(program, { ...rubric, set }, { suppliedFiles, solution, startKeys });
}

function unmarked({ name, points }: ManualCheck, message = ''): CheckResult {
  return { name, status: 'review', points: null, maxPoints: points, message };
}

/** Grades the other interpretations. A guess has cost nothing unless one of them earns more. */
async function findDoubt(
  interpretations: Interpretations,
  first: Attempt,
  attempt: (interpretation: Interpretation) => Promise<Attempt>,
  isScoreHidden: boolean,
): Promise<string | undefined> {
  const { score, pending, maxScore } = first.grade;
  const queue = interpretations.alternatives(interpretations.first, first.loaded);
  const tried = new Set<string>();
  for (const { interpretation, reason, isOwn } of queue) {
    if (!interpretation) return reason;
    const key = JSON.stringify([interpretation.entry, Object.entries(interpretation.set).sort()]);
    if (tried.has(key)) continue;
    if (tried.size === MOST_ALTERNATIVES) return `${reason} There are too many others to try.`;
    tried.add(key);
    const other = await attempt(interpretation).catch((error) => {
      // The rubric's settings do not suit a program of this kind, so it is not the one meant.
      if (!(error instanceof UsageError)) throw error;
    });
    if (!other) continue;
    const { grade } = other;
    const needsIt = isOwn && grade.loaded && !first.grade.loaded;
    if (needsIt || grade.score > score || grade.score + grade.pending > score + pending) {
      const earned = `${grade.score}${grade.pending > 0 ? ` + ${grade.pending} pending` : ''}`;
      return `${reason} With ${describeInterpretation(interpretation)} it earns ${isScoreHidden ? 'more' : `${earned} of ${maxScore}`}.`;
    }
    const further = interpretations.alternatives(interpretation, other.loaded);
    queue.push(...further.map((each) => ({ ...each, reason })));
  }
  return undefined;
}

/** Leaves every failed check for review, with the reason. */
export function withDoubt(grade: Grade, doubt: string): Grade {
  if (!grade.checks.some(({ status }) => status === 'failed')) return grade;
  const { score, pending, maxScore, checks, ...loading } = grade;
  const reviewed = checks.map((check): CheckResult => {
    if (check.status !== 'failed') return check;
    const message = `${doubt} As graded: ${check.message}`;
    return { ...check, status: 'review', points: null, message };
  });
  return total(reviewed, { ...loading, doubt });
}

/** The grade of a submission that holds no program that starts. Every automatic check fails. */
function gradeUnloaded(rubric: Rubric, diagnostics: readonly Diagnostic[]): Grade {
  const first = diagnostics.find(({ severity }) => severity === 'error');
  const place = first?.line ? ` ${first.file}, line ${first.line}:` : '';
  const message = `The program did not load.${place} ${first?.message ?? ''}`.trim();
  const checks = rubric.checks.map(
    (check): CheckResult =>
      check.run
        ? { name: check.name, status: 'failed', points: 0, maxPoints: check.points, message }
        : unmarked(check, message),
  );
  return total(checks, { loaded: false, diagnostics, settings: [], source: null });
}

function describe(loaded: Loaded, rubric: Rubric): Loading {
  const { program, settings, entry, folder, suppliedFiles } = loaded;
  const values = valuesOf(settings);
  const diagnostics = diagnosticsAtStart(program, values, rubric.seed);
  const files = new Map<string, Uint8Array>();
  for (const path of program.files(values, true)) {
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
    ...(suppliedFiles && { suppliedFiles: [...suppliedFiles] }),
  };
}

function total(checks: readonly CheckResult[], loading: Loading): Grade {
  const sum = (pointsOf: (check: CheckResult) => number): number =>
    Number(checks.reduce((all, check) => all + pointsOf(check), 0).toFixed(6));
  return {
    score: sum(({ points }) => points ?? 0),
    pending: sum(({ points, maxPoints }) => (points === null ? maxPoints : 0)),
    maxScore: sum(({ maxPoints }) => maxPoints),
    checks,
    ...loading,
  };
}
