import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import type { GradeOptions } from '../../../check/grade.ts';
import { type Rubric, rubric as validated } from '../../../check/rubric.ts';
import { LoadError, oneOf, quote, UsageError } from '../../../core/diagnostic.ts';
import { isNamedLikeProgram } from '../../../load/kinds.ts';
import { CompiledScript, type Script } from '../../../load/script/script.ts';
import { RUBRICS } from '../../../rubrics/index.ts';
import * as library from '../../library/index.ts';
import {
  isDataRubric,
  type RubricFilesRead,
  readDataRubric,
  reopenDataRubric,
} from './rubric-files.ts';

/** A rubric as plain data, so that it is bundled once for all the workers. */
export type RubricSource =
  | { readonly builtIn: string }
  | { readonly data: RubricFilesRead }
  | { readonly folder: string; readonly script: Script };

const PROVIDED: Readonly<Record<string, object>> = { dotcade: library };

export async function findRubric(name: string): Promise<RubricSource> {
  if (RUBRICS.has(name.toLowerCase())) return { builtIn: name.toLowerCase() };
  const isFile = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isFile() === true;
  const file = isFile(name) ? name : join(name, 'rubric.ts');
  if (!/\.m?[jt]s$/i.test(file) || !isFile(file)) {
    if (isDataRubric(name)) return { data: (await readDataRubric(name)).read };
    const allowed = oneOf([
      ...RUBRICS.keys(),
      'a folder of cases',
      "a rubric's .yaml, .ts or .js file",
    ]);
    throw new UsageError(`There is no rubric ${quote(name)}. The first argument is ${allowed}.`);
  }
  const folder = resolve(dirname(file));
  const { bundle } = await import('../bundle.ts');
  return { folder, script: (await bundle(folder, basename(file), PROVIDED, 'node')).script };
}

/** The rubric's own files, which are no part of any submission. A program may be a sample to grade. */
export function pathsOf(source: RubricSource, name: string): string[] {
  if (!('data' in source)) return 'script' in source ? [name] : [];
  const { files, folder } = source.data;
  return [...files.keys()]
    .filter((path) => !isNamedLikeProgram(path))
    .map((path) => join(folder, path));
}

/** Runs a user's module afresh, so that nothing in it remembers another submission. */
export async function openRubric(
  source: RubricSource,
): Promise<{ rubric: Rubric } & Pick<GradeOptions, 'explain'>> {
  if ('builtIn' in source) {
    const load = RUBRICS.get(source.builtIn) as () => Promise<{ default: Rubric }>;
    return { rubric: (await load()).default };
  }
  if ('data' in source) return { rubric: reopenDataRubric(source.data).rubric };
  const compiled = new CompiledScript(source.script);
  const require = createRequire(join(source.folder, source.script.entry));
  try {
    const exports = compiled.run((name) => PROVIDED[name] ?? require(name));
    const rubric = validated(exports.default as Rubric);
    return { rubric, explain: (error) => compiled.explain(error) };
  } catch (error) {
    throw new LoadError([compiled.explain(error)]);
  }
}
