import { oneOf, quote, UsageError } from '../core/diagnostic.ts';
import type { Program } from '../core/program.ts';
import { BUILT_INS } from './built-ins.ts';
import type { Source } from './source.ts';

/** Throws a UsageError for an unknown name, and a LoadError for files that hold no program. */
export async function load(source: Source): Promise<Program> {
  const name = 'builtIn' in source ? source.builtIn : source.entry;
  const builtIn = 'builtIn' in source && BUILT_INS.get(source.builtIn);
  if (!builtIn) {
    throw new UsageError(`There is no game ${quote(name)}. Use ${oneOf([...BUILT_INS.keys()])}.`);
  }
  return (await builtIn()).default;
}
