import type { Folder } from '../core/files.ts';

/** The path that `written` names when read in the directory `from`. It may start with `..`. */
export function resolvePath(written: string, from = ''): string {
  const parts: string[] = [];
  for (const part of `${from}/${written}`.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

export function isAbsolute(written: string): boolean {
  return /^([a-z]:|~?[\\/])/i.test(written);
}

export function directoryOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/**
 * Finds the file that a program means, though its author wrote the path for another computer:
 * with backslashes, in another letter case, or from another root. Failing an exact match, the file
 * whose path shares the longest ending wins, and then the one nearest to the directory `from`.
 * A relative path never matches a file in a subfolder that it does not name.
 */
export function findFile(folder: Folder, written: string, from = ''): string | undefined {
  const exact = resolvePath(written, from);
  if (!isAbsolute(written) && folder.read(exact)) return exact;

  const wanted = partsOf(isAbsolute(written) ? resolvePath(written) : exact).reverse();
  const home = partsOf(from);
  const matches = folder.paths().flatMap((path) => {
    const parts = partsOf(path);
    const ending = sharedStart(parts.toReversed(), wanted);
    const shared = sharedStart(parts, home);
    const least = isAbsolute(written) ? 1 : Math.max(1, parts.length - shared);
    return ending >= least ? [{ path, ending, distance: parts.length - 2 * shared }] : [];
  });
  matches.sort((a, b) => b.ending - a.ending || a.distance - b.distance);
  return matches[0]?.path;
}

function partsOf(path: string): string[] {
  return path.normalize().toLowerCase().split('/');
}

function sharedStart(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}
