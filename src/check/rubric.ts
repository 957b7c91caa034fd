import { oneOf, quote, UsageError } from '../core/diagnostic.ts';
import type { Choices } from '../core/settings.ts';
import type { Limits } from './limits.ts';
import type { Submission } from './submission.ts';
import type { Files, Supplied } from './supplied-files.ts';
import { VISIBILITIES, type Visibility } from './visibility.ts';

/** Named checks with points, and all that decides how a submission is run. */
export interface Rubric extends Supplied {
  readonly title: string;
  /** Settings, as `--set` gives them. The rest are detected for each submission. */
  readonly set?: Choices;
  /** 1 unless given. */
  readonly seed?: number;
  /** For each machine that a check starts. */
  readonly limits?: Limits;
  /** The files of a model solution, which gives every result that is expected `fromSolution`. */
  readonly solution?: Files;
  readonly checks: readonly (Check | ManualCheck)[];
}

/** A check's `files` are added to the rubric's, and no other check can read them. */
export interface Check extends Supplied {
  readonly name: string;
  readonly points: number;
  /** Unless it is `visible`, the default, a student is not told what the check did. */
  readonly visibility?: Visibility;
  /** Passes by returning, with a message if it likes. `fail` and `review` end it otherwise. */
  run(submission: Submission): unknown;
}

/** A row that only a person marks. It is pending until then, even if the program does not load. */
export interface ManualCheck extends Pick<Check, 'name' | 'points' | 'visibility'> {
  /** True, or what the grader is to look for. */
  readonly manual: true | string;
  readonly run?: undefined;
}

const MANUAL_FIELDS = ['name', 'points', 'manual', 'visibility'];
const CHECK_FIELDS = ['name', 'points', 'run', 'visibility', 'files', 'main'];

/** Gives a rubric its type, and throws a UsageError if it is ill made. */
export function rubric(definition: Rubric): Rubric {
  const { title, checks, seed = 1, limits = {} } = definition ?? {};
  const demand = (holds: unknown, message: string): void => {
    if (!holds) throw new UsageError(message);
  };
  demand(
    typeof title === 'string' && Array.isArray(checks) && checks.length > 0,
    'A rubric needs a title and some checks: export default rubric({ title, checks: [...] }).',
  );
  const fields = ['title', 'set', 'seed', 'limits', 'files', 'main', 'solution', 'checks'];
  requireKnown(definition, fields, 'A rubric');
  requireFiles(definition.solution);
  requireSupplied(definition);
  demand(seed === (seed | 0), `The seed cannot be ${quote(seed)}. Use a whole number.`);
  for (const [name, limit] of Object.entries(limits)) {
    const known = ['timeMs', 'instructions', 'output'].includes(name);
    demand(known, `There is no limit ${quote(name)}. Use timeMs, instructions or output.`);
    demand(Number.isFinite(limit) && limit > 0, `The limit ${name} must be a number above 0.`);
  }
  const names = new Set<string>();
  for (const check of checks) {
    const { name, points, run } = check ?? {};
    demand(typeof name === 'string' && name, `Check ${names.size + 1} has no name.`);
    demand(!names.has(name), `Two checks are called ${quote(name)}.`);
    demand(Number.isFinite(points) && points >= 0, `${quote(name)} needs points, 0 or more.`);
    const manual = 'manual' in check ? check.manual : undefined;
    demand(
      manual === undefined ? typeof run === 'function' : manual === true || manual.length > 0,
      `${quote(name)} needs a function called run, or else manual: true.`,
    );
    requireKnown(check, manual ? MANUAL_FIELDS : CHECK_FIELDS, `The check ${quote(name)}`);
    demand(
      VISIBILITIES.includes(check.visibility ?? 'visible'),
      `The visibility cannot be ${quote(check.visibility)}. Use ${oneOf(VISIBILITIES)}.`,
    );
    if (check.run) requireSupplied(check, definition.files);
    names.add(name);
  }
  return definition;
}

function requireSupplied({ files, main }: Supplied, inherited?: Files): void {
  requireFiles(files);
  if (main === undefined || main in { ...inherited, ...files }) return;
  throw new UsageError(`main is ${quote(main)}, which is not among the files.`);
}

function requireFiles(files: Files = {}): void {
  const isContent = (each: unknown): boolean =>
    typeof each === 'string' || each instanceof Uint8Array;
  if (typeof files === 'object' && !Array.isArray(files) && Object.values(files).every(isContent))
    return;
  throw new UsageError("Give files by name, each with its text or bytes: { 'lib.asm': text }.");
}

/** Refuses a field that would otherwise be ignored in silence. */
export function requireKnown(given: object, fields: readonly string[], owner: string): void {
  const unknown = Object.keys(given).find((field) => !fields.includes(field));
  if (unknown === undefined) return;
  throw new UsageError(`${owner} cannot have ${quote(unknown)}. Use ${oneOf(fields)}.`);
}
