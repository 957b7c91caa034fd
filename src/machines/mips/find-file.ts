import { commonPrefixLength } from '../../core/common-prefix.ts';
import { type Folder, foldPath } from '../../core/files.ts';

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

/** A folder on a real disk, where the system says what a path means and nothing is guessed. */
export interface ExactFolder extends Folder {
  /** The path that `written` names when read in the directory `from`. There may be no file there. */
  locate(written: string, from: string): string;
}

export function isExact(folder: Folder): folder is ExactFolder {
  return 'locate' in folder;
}

/**
 * Finds the file that a program opens. Failing an exact match, it takes the only file that fits a
 * path which was written for another computer or working folder.
 */
export function findFile(folder: Folder, written: string, from = ''): string | undefined {
  if (isExact(folder)) {
    const path = folder.locate(written, from);
    return folder.read(path) && path;
  }
  if (folder.search?.nearest) return nearestFile(folder, written, from);
  if (folder.search?.ambiguous?.includes(asWritten(written, from))) return undefined;
  const paths = folder.paths();
  if (!isAbsolute(written)) {
    const exact = resolvePath(written, from);
    // The listing comes first, since a disk that ignores case reads a file under any spelling.
    if (paths.includes(exact) && folder.read(exact)) return exact;
    const respelt = paths.filter((path) => foldPath(path) === foldPath(exact) && path !== exact);
    if (respelt.length === 1) return respelt[0];
    // A listing may stop short of a large folder's end.
    if (folder.read(exact)) return exact;
  }
  return guessFile(paths, written, from);
}

/** A path that may name no file, in one spelling. */
export function asWritten(written: string, from: string): string {
  return isAbsolute(written) ? written : resolvePath(written, from);
}

/** The files that have the same last part as a path. */
export function namesakesOf(folder: Folder, written: string): string[] {
  const name = partsOf(resolvePath(written)).at(-1);
  return folder.paths().filter((path) => partsOf(path).at(-1) === name);
}

/** Uploads flatten and move folders, so a source is also found by a name that no other file has. */
export function findInclude(folder: Folder, written: string, from = ''): string | undefined {
  const found = findFile(folder, written, from);
  if (found !== undefined || isExact(folder)) return found;
  const namesakes = namesakesOf(folder, written);
  const [only] = namesakes.length === 1 ? namesakes : [];
  return only && (isAbsolute(written) || below(only, from).length === 1) ? only : undefined;
}

/**
 * A file fits if `written` ends with its whole path, counted from `from` or a directory above that.
 * The best fit is taken only if no other file there ends in the same way.
 */
function guessFile(paths: readonly string[], written: string, from: string): string | undefined {
  const wanted = partsOf(resolvePath(written));
  // A relative path that shares only its last part, as `test9/input.txt`, may mean a missing file.
  const least = isAbsolute(written) ? 1 : Math.min(2, wanted.length);
  const matches = paths
    .map((path) => ({
      path,
      ending: commonPrefixLength(partsOf(path).reverse(), wanted.toReversed()),
    }))
    .filter(({ ending }) => ending >= least);
  const [best] = matches
    .filter(({ path, ending }) => ending >= below(path, from).length)
    .sort((a, b) => b.ending - a.ending || a.path.length - b.path.length);
  if (!best) return undefined;
  const root = partsOf(best.path).slice(0, -best.ending);
  const rivals = matches.filter(
    ({ path, ending }) =>
      ending >= best.ending && commonPrefixLength(partsOf(path), root) === root.length,
  );
  return rivals.length === 1 ? best.path : undefined;
}

/** The search of 0.1.0, for its replays: the longest shared ending, and then the nearest file. */
function nearestFile(folder: Folder, written: string, from: string): string | undefined {
  const exact = resolvePath(written, from);
  if (!isAbsolute(written) && folder.read(exact)) return exact;
  const wanted = partsOf(isAbsolute(written) ? resolvePath(written) : exact).reverse();
  const matches = folder.paths().flatMap((path) => {
    const parts = partsOf(path);
    const ending = commonPrefixLength(parts.toReversed(), wanted);
    const unshared = below(path, from).length;
    const least = isAbsolute(written) ? 1 : Math.max(1, unshared);
    return ending >= least ? [{ path, ending, distance: 2 * unshared - parts.length }] : [];
  });
  return matches.sort((a, b) => b.ending - a.ending || a.distance - b.distance)[0]?.path;
}

/** The parts of a path after those that it shares with a directory. */
function below(path: string, directory: string): string[] {
  const parts = partsOf(path);
  return parts.slice(commonPrefixLength(parts, partsOf(directory)));
}

function partsOf(path: string): string[] {
  return foldPath(path).split('/');
}
