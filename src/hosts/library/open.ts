import { fileURLToPath } from 'node:url';
import { Driver, type StartOptions } from '../../check/driver.ts';
import { UsageError } from '../../core/diagnostic.ts';
import type { Program } from '../../core/program.ts';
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
  if (replay) throw new UsageError(`${name} is a replay. Check it with: dotcade run ${name}`);
  return {
    program,
    start: (options = {}) =>
      new Driver(program, { ...options, set: { ...choices, ...options.set } }),
  };
}

/** Opens a target and starts it. */
export async function start(target: string | URL, options?: StartOptions): Promise<Driver> {
  return (await open(target)).start(options);
}
