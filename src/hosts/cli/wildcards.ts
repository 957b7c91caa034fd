import { existsSync } from 'node:fs';
import { convertPathToPattern, globSync } from 'tinyglobby';

/**
 * Expands `*` and `?` in an argument, as Unix shells do and cmd and PowerShell do not. An argument
 * that names a file, or that matches none, stays as it is.
 */
export function expandWildcards(argument: string): string[] {
  if (!/[*?]/.test(argument) || existsSync(argument)) return [argument];
  // Brackets are common in the names of downloads, so all but the two wildcards is literal.
  const pattern = argument.replace(/[^*?]+/g, convertPathToPattern);
  const options = { onlyFiles: false, expandDirectories: false, caseSensitiveMatch: false };
  const matches = globSync(pattern, options).map((path) => path.replace(/\/$/, ''));
  return matches.length > 0 ? matches.sort() : [argument];
}
