/** The cases in a folder of `NAME.in` and `NAME.out` files. */

import { type Diagnostic, LoadError } from '../../core/diagnostic.ts';
import { foldPath } from '../../core/files.ts';
import { groupBy } from '../../core/group-by.ts';
import type { RubricFiles } from './files.ts';

export interface FolderCase {
  readonly name: string;
  readonly input: string;
  /** Absent where it is to come from the model solution. */
  readonly output?: string;
  /** It lies in a folder called `hidden`. */
  readonly isHidden: boolean;
  readonly place: Pick<Diagnostic, 'file' | 'line'>;
}

/** Notepad adds `.txt` to a name, and Windows then hides it. */
const CASE_FILE = /^(.+)\.(in|out)(\.txt)?$/i;
const HIDDEN = /(^|\/)hidden\/$/i;

/** In order of name, with 2 before 10, and then those of its folder `hidden`. */
export function casesIn(files: RubricFiles, folder: string, hasSolution: boolean): FolderCase[] {
  const names = files.names(folder).toSorted(new Intl.Collator('en', { numeric: true }).compare);
  const found = names.flatMap((file) => {
    const [, name, ending] = CASE_FILE.exec(file) ?? [];
    return name ? [{ path: folder + file, name, isInput: ending.length === 2 }] : [];
  });
  const refuse = (path: string, message: string, remedy?: string): never => {
    throw new LoadError([{ severity: 'error', message, remedy, file: files.shown(path) }]);
  };
  const pairs = groupBy(found, ({ name }) => foldPath(name));
  const cases = Array.from(pairs.values(), (pair): FolderCase => {
    const [input, output] = [true, false].map((wanted) => {
      const [first, second] = pair.filter(({ isInput }) => isInput === wanted);
      if (second) refuse(second.path, `This is the same case as ${first.path}.`, 'Delete one.');
      return first && files.text(first.path);
    });
    const [{ name, path }] = pair;
    if (output === undefined && !hasSolution) {
      refuse(path, `There is no ${name}.out.`, 'Add one, or a model solution to take it from.');
    }
    const place = { file: files.shown((pair.at(-1) ?? pair[0]).path) };
    return { name, input: input ?? '', output, isHidden: HIDDEN.test(folder), place };
  });
  const hidden = names
    .filter((name) => HIDDEN.test(name))
    .flatMap((name) => casesIn(files, folder + name, hasSolution))
    .map((each) => ({ ...each, name: `hidden/${each.name}` }));
  return [...cases, ...hidden];
}
