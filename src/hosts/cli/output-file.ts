import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { quote, UsageError } from '../../core/diagnostic.ts';

/**
 * Checks a file to be written, before the work begins. Its ending must fit, so that a slip on the
 * command line cannot overwrite a program.
 */
export function checkOutput(option: string, file: string | undefined, endings: string[]): void {
  if (file === undefined) return;
  const refusal = `${option} cannot write ${quote(file)}.`;
  if (!endings.some((ending) => file.toLowerCase().endsWith(ending))) {
    throw new UsageError(`${refusal} Use a name that ends in ${endings[0]}.`);
  }
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    accessSync(stats ? file : `${dirname(file)}/`, constants.W_OK);
    if (!stats?.isDirectory()) return;
  } catch {
    // The message below covers it.
  }
  throw new UsageError(`${refusal} Name a file in a writable folder.`);
}
