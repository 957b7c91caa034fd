/**
 * Rubrics as data: a YAML file, or a folder of `NAME.in` and `NAME.out`. Both become the checks of
 * src/check/cases, which a rubric in code calls too. `field.ts` reads YAML, `check.ts` and `case.ts`
 * give its keys their meaning, and `folder-cases.ts` pairs the files of a folder.
 */
import { prints } from '../../check/cases/prints.ts';
import { fromSolution } from '../../check/cases/solution.ts';
import { grade } from '../../check/grade.ts';
import type { Rubric } from '../../check/rubric.ts';
import { forSolution } from '../../check/solution.ts';
import { filesToFolder } from '../../check/supplied-files.ts';
import { type Diagnostic, formatDiagnostic, LoadError, quote } from '../../core/diagnostic.ts';
import { isNamedLikeProgram } from '../../load/kinds.ts';
import { RUNS_CHECKS } from '../runs.ts';
import type { RubricContext } from './case.ts';
import { type PlacedCheck, readChecks, readSupplied } from './check.ts';
import { parseYaml, type RubricField } from './field.ts';
import { type RubricDisk, RubricFiles } from './files.ts';
import { casesIn } from './folder-cases.ts';
import { CheckKeys, DEFAULT_KEYS } from './keys.ts';
import { checkSetting, readLimits, readSettings } from './settings.ts';

export type { RubricDisk };

export interface RubricPlace {
  /** The YAML file's name. Without one, the folder's cases are the rubric. */
  readonly file?: string;
  /** The title, unless the file gives one. */
  readonly title: string;
  /** The folder as messages name it, ending in a separator unless it is empty. */
  readonly shownAs: string;
}

export interface DataRubric {
  readonly rubric: Rubric;
  /** Makes the slower checks, of settings and of the model solution. Throws a LoadError. */
  verify(): Promise<void>;
}

const RUBRIC_KEYS = [
  ...['title', 'runs', 'checks', 'defaults', 'solution', 'files', 'main'],
  ...['dialect', 'set', 'seed', 'limits'],
] as const;
const MOST_ERRORS = 20;

/** Throws a LoadError with the file and line of each mistake. */
export function readRubric(disk: RubricDisk, { file, title, shownAs }: RubricPlace): DataRubric {
  const files = new RubricFiles(disk, shownAs);
  if (file === undefined) return readFolder(files, title);
  const root = parseYaml(files.text(file), files.shown(file));
  const fields = root.fields(RUBRIC_KEYS);
  const named = fields.get('solution');
  const solution = named?.blame(() => files.contents(files.find(named.text())));
  const own = [...(fields.get('set')?.entries() ?? []), fields.get('dialect') ?? []].flat();
  const context: RubricContext = { files, hasSolution: solution !== undefined, settings: [...own] };
  const supplied = readSupplied(fields.get('files'), fields.get('main'), files);
  const defaults = new CheckKeys(fields.get('defaults')?.fields(DEFAULT_KEYS));
  const entries = fields.get('checks')?.list() ?? [];
  const runs = fields.get('runs');
  const builtIn = runs?.switch() ? RUNS_CHECKS.map((check) => ({ check, place: runs.place })) : [];
  if (entries.length + builtIn.length === 0)
    root.refuse('The rubric has no checks.', 'List them under "checks:".');

  const errors: Diagnostic[] = [];
  const written = entries.flatMap((entry) => {
    try {
      return readChecks(entry, defaults, context, supplied);
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      errors.push(...error.diagnostics);
      return [];
    }
  });
  const checks = [...builtIn, ...written];
  refuseAll([...errors, ...repeatedNames(checks)]);
  const limits = fields.get('limits');
  const rubric: Rubric = {
    title: fields.get('title')?.text() ?? title,
    set: readSettings(own),
    seed: fields.get('seed')?.integer() ?? 1,
    limits: limits ? readLimits(limits) : {},
    solution,
    ...supplied,
    checks: checks.map(({ check }) => check),
  };
  return { rubric, verify: () => verify(rubric, checks, context.settings, named?.place ?? {}) };
}

function readFolder(files: RubricFiles, title: string): DataRubric {
  const model = files
    .names('')
    .find((name) => /^solution\./i.test(name) && isNamedLikeProgram(name));
  const checks = casesIn(files, '', model !== undefined).map(
    ({ name, input, output, isHidden, place }): PlacedCheck => ({
      place,
      check: {
        name,
        points: 1,
        visibility: isHidden ? 'after_published' : undefined,
        run: prints(output ?? fromSolution(), { input }),
      },
    }),
  );
  if (checks.length === 0) {
    const message = 'This folder has no rubric.yaml, and no NAME.in or NAME.out file.';
    const remedy = 'Name the rubric first, and then the submissions.';
    refuseAll([{ severity: 'error', message, remedy, file: files.shown('') || '.' }]);
  }
  const solution = model === undefined ? undefined : files.contents(model);
  const rubric = { title, solution, checks: checks.map(({ check }) => check) };
  return { rubric, verify: () => verify(rubric, checks, [], { file: files.shown(model ?? '') }) };
}

function repeatedNames(checks: readonly PlacedCheck[]): Diagnostic[] {
  const names = new Set<string>();
  return checks.flatMap(({ check: { name }, place }): Diagnostic[] => {
    if (names.size < names.add(name).size) return [];
    return [{ severity: 'error', message: `Two checks are called ${quote(name)}.`, ...place }];
  });
}

/** A check that the teacher's own solution fails is a mistake in one or the other. */
async function verify(
  rubric: Rubric,
  checks: readonly PlacedCheck[],
  settings: readonly RubricField[],
  solutionPlace: PlacedCheck['place'],
): Promise<void> {
  const distinct = new Map(settings.map((field) => [`${field.name}=${field.text()}`, field]));
  for (const field of distinct.values()) await checkSetting(field);
  if (!rubric.solution) return;
  const graded = await grade(forSolution(rubric), filesToFolder(rubric.solution), {
    hidden: 'all',
  });
  if (!graded.loaded) {
    const message = 'The model solution does not load.';
    refuseAll([{ severity: 'error', message, ...solutionPlace }, ...graded.diagnostics]);
  }
  refuseAll(
    graded.checks.flatMap(({ name, status, message, error }, i): Diagnostic[] => {
      if (status === 'passed' || !checks[i].check.run) return [];
      const problem = `The model solution does not pass ${quote(name)}.`;
      const remedy = error?.message ?? message;
      return [{ severity: 'error', message: problem, remedy, ...checks[i].place }];
    }),
  );
}

/** A mistake in `defaults` is met once for each check. */
function refuseAll(errors: readonly Diagnostic[]): void {
  const distinct = new Map(errors.map((each) => [formatDiagnostic(each), each]));
  if (distinct.size === 0) return;
  const shown = [...distinct.values()].slice(0, MOST_ERRORS);
  const message = `These are the first ${MOST_ERRORS} of ${distinct.size} mistakes.`;
  if (distinct.size > MOST_ERRORS) shown.push({ severity: 'error', message });
  throw new LoadError(shown);
}
