/** Which files of a folder a program may open while it runs. */
import type { Folder } from '../../core/files.ts';
import { directoryOf, findFile, resolvePath } from '../find-file.ts';

/** Strings that could not be a file's name are not looked for. */
const FILE_NAME = /^[^\n%*?<>|]*[^\s/\\:.]$/;
const MAX_NAMES = 500;

/**
 * The files that these strings name. A name such as `level0.txt` is often patched at run time, so
 * files that differ from it in digits alone count too, unless it is `exact`. Unless the user gave the `whole` folder, a
 * file below the program's own must be named along with its folders: it may be a stranger's.
 */
export function namedFiles(
  folder: Folder,
  strings: readonly string[],
  entry: string,
  { whole, exact }: { whole: boolean; exact: boolean },
): string[] {
  const home = directoryOf(entry);
  const shape = (path: string): string =>
    path
      .normalize()
      .toLowerCase()
      .replace(/\d+/g, exact ? '$&' : '0');
  const names = [...new Set(strings)]
    .map((text) => text.replace(/\\(.)/g, (_, letter) => (letter === 'n' ? '\n' : letter)))
    .filter((text) => FILE_NAME.test(text))
    .sort((a, b) => Number(/\.\w+$/.test(b)) - Number(/\.\w+$/.test(a)))
    .slice(0, MAX_NAMES);
  const shapes = new Set<string>();
  for (const name of names) {
    const found = findFile(folder, name, home);
    const isNamed = (path: string): boolean =>
      `/${shape(resolvePath(name, home))}`.endsWith(`/${shape(path)}`) ||
      directoryOf(path) === home;
    if (found !== undefined && (whole || isNamed(found))) shapes.add(shape(found));
    else if (/\d.*\.\w+$/.test(name)) shapes.add(shape(resolvePath(name, home)));
  }
  return shapes.size === 0 ? [] : folder.paths().filter((path) => shapes.has(shape(path)));
}
