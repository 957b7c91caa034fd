import { fileURLToPath } from 'node:url';
import { Driver, type StartOptions } from '../../check/driver.ts';
import type { Rubric } from '../../check/rubric.ts';
import { UsageError } from '../../core/diagnostic.ts';
import type { Program } from '../../core/program.ts';
import { forShell } from '../../core/shell.ts';
import { isDataRubric, readDataRubric } from '../cli/check/rubric-files.ts';
import { readTarget } from '../cli/target.ts';

/** A loaded program, which can be started any number of times. */
export interface Playable {
  readonly program: Program;
  /** `options.set` goes over the program's `dotcade.json`. */
  start(options?: StartOptions): Driver;
}

/** Loads a built-in name, or a program's file, folder or zip. Throws a LoadError if it cannot. */
export async function open(target: string | URL): Promise<Playable> {
  const name = target instanceof URL ? fileURLToPath(target) : target;
  const { program, choices, replay } = await readTarget(name);
  if (replay)
    throw new UsageError(`${name} is a replay. Check it with: dotcade run ${forShell(name)}`);
  return {
    program,
    start: (options = {}) =>
      new Driver(program, { ...options, set: { ...choices, ...options.set } }),
  };
}

/** Reads a rubric's YAML file, or a folder of cases. Throws a LoadError that names each mistake. */
export async function readRubric(path: string | URL): Promise<Rubric> {
  const name = path instanceof URL ? fileURLToPath(path) : path;
  if (!isDataRubric(name)) throw new UsageError(`${name} is not a YAML file or a folder.`);
  return (await readDataRubric(name)).rubric;
}

/** Opens a target and starts it. */
export async function start(target: string | URL, options?: StartOptions): Promise<Driver> {
  return (await open(target)).start(options);
}
