import { existsSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';

/**
 * Expands `*` and `?` in an argument, as Unix shells do and cmd and PowerShell do not. An argument
 * that names a file, or that matches none, stays as it is.
 */
export function expandWildcards(argument: string): string[] {
  const first = argument.search(/[*?]/);
  if (first < 0 || existsSync(argument)) return [argument];
  // The search starts in the folder that is named, since a pattern cannot lead to another drive.
  const cwd = dirname(argument.slice(0, first + 1));
  const path = argument.replaceAll(sep, '/');
  // Brackets are common in the names of downloads, so all but the two wildcards is literal.
  const pattern = path.slice(path.lastIndexOf('/', first) + 1).replace(/[^*?]+/g, escapePath);
  const options = { cwd, onlyFiles: false, expandDirectories: false, caseSensitiveMatch: false };
  const matches = globSync(pattern, options).map((match) => join(cwd, match.replace(/\/$/, '')));
  return matches.length > 0 ? matches.sort() : [argument];
}
