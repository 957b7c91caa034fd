import { oneOf, quote, UsageError } from '../core/diagnostic.ts';
import type { Choices } from '../core/settings.ts';
import type { Limits } from './limits.ts';
import type { Submission } from './submission.ts';

/** Named checks with points, and all that decides how a submission is run. */
export interface Rubric {
  readonly title: string;
  /** Settings, as `--set` gives them. The rest are detected for each submission. */
  readonly set?: Choices;
  /** 1 unless given. */
  readonly seed?: number;
  /** For each machine that a check starts. */
  readonly limits?: Limits;
  readonly checks: readonly Check[];
}

export interface Check {
  readonly name: string;
  readonly points: number;
  /** Passes by returning, with a message if it likes. `fail` and `review` end it otherwise. */
  run(submission: Submission): unknown;
}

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
  requireKnown(definition, ['title', 'set', 'seed', 'limits', 'checks'], 'A rubric');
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
    demand(typeof run === 'function', `${quote(name)} needs a function called run.`);
    requireKnown(check, ['name', 'points', 'run'], `The check ${quote(name)}`);
    names.add(name);
  }
  return definition;
}

/** Refuses a field that would otherwise be ignored in silence. */
export function requireKnown(given: object, fields: readonly string[], owner: string): void {
  const unknown = Object.keys(given).find((field) => !fields.includes(field));
  if (unknown === undefined) return;
  throw new UsageError(`${owner} cannot have ${quote(unknown)}. Use ${oneOf(fields)}.`);
}
