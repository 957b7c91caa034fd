/** A rubric's model solution, loaded once for all the submissions that the rubric grades. */
import { diagnosticsOf, formatDiagnostic } from '../core/diagnostic.ts';
import { diagnosticsAtStart } from '../core/program.ts';
import { valuesOf } from '../core/settings.ts';
import { Interpretations } from './interpretations.ts';
import type { Check, Rubric } from './rubric.ts';
import { Submission } from './submission.ts';
import { filesToFolder, suppliedTo } from './supplied-files.ts';

const LOADED = new WeakMap<Rubric, Map<Check | undefined, Submission | Error>>();

/** `check` is one that has files of its own. An error says why the solution does not load. */
export async function solutionFor(
  rubric: Rubric,
  check?: Check,
): Promise<Submission | Error | undefined> {
  if (!rubric.solution) return undefined;
  const loaded = LOADED.get(rubric) ?? new Map();
  LOADED.set(rubric, loaded);
  if (!loaded.has(check)) loaded.set(check, await load(forSolution(rubric), check));
  return loaded.get(check);
}

/** The rubric without its `entry`, which names a file of each student's. */
export function forSolution(rubric: Rubric): Rubric {
  const set = Object.entries(rubric.set ?? {}).filter(([name]) => name.toLowerCase() !== 'entry');
  return { ...rubric, set: Object.fromEntries(set) };
}

async function load(rubric: Rubric, check: Check | undefined): Promise<Submission | Error> {
  const ways = new Interpretations(filesToFolder(rubric.solution ?? {}), rubric, undefined);
  try {
    const loaded = await ways.load(ways.first, check && suppliedTo(check, rubric));
    const { program, set, settings, suppliedFiles } = loaded;
    diagnosticsAtStart(program, valuesOf(settings));
    return new Submission(program, { ...rubric, set }, { suppliedFiles });
  } catch (error) {
    return new Error(
      `The model solution does not load. ${formatDiagnostic(diagnosticsOf(error)[0])}`,
    );
  }
}
