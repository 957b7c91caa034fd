/** The files that a rubric names, as teachers save and spell them. */

import { LoadError, quote, UsageError } from '../../core/diagnostic.ts';
import { decodeText, foldPath } from '../../core/files.ts';

/** A host's access to the teacher's files. Paths start at the rubric's folder, and use `/`. */
export interface RubricDisk {
  read(path: string): Uint8Array | undefined;
  /** The names in a folder, with `/` after each folder's. Undefined if there is no such folder. */
  list(path: string): readonly string[] | undefined;
}

const MOST_FILES = 1000;

const fold = (name: string): string => foldPath(name).replace(/\/$/, '');

export class RubricFiles {
  readonly #disk: RubricDisk;
  readonly #shownAs: string;

  /** `shownAs` goes before each path in a message. */
  constructor(disk: RubricDisk, shownAs: string) {
    this.#disk = disk;
    this.#shownAs = shownAs;
  }

  shown(path: string): string {
    return this.#shownAs + path;
  }

  /** The path as the disk spells it, with `/` after a folder. A rubric from Windows works on Linux. */
  find(written: string): string {
    if (/^([a-z]:|[~\\/])/i.test(written)) {
      throw new UsageError(`Write the path ${quote(written)} from the rubric's folder.`);
    }
    let path = '';
    for (const part of written.split(/[\\/]/).filter((each) => each !== '' && each !== '.')) {
      const names = part === '..' ? ['../'] : (this.#disk.list(path) ?? []);
      const name =
        names.find((each) => each === part || each === `${part}/`) ??
        names.find((each) => fold(each) === fold(part));
      if (name === undefined) throw new UsageError(`There is no file or folder ${quote(written)}.`);
      path += name;
    }
    return path;
  }

  names(folder: string): readonly string[] {
    const names = this.#disk.list(folder);
    if (!names) throw new UsageError(`${quote(folder)} is not a folder.`);
    return names;
  }

  bytes(path: string): Uint8Array {
    const bytes = this.#disk.read(path);
    if (!bytes) throw new UsageError(`${quote(path)} is not a file.`);
    return bytes;
  }

  /** With `\n` for each line end. What did not decode could never match, so it is refused. */
  text(path: string): string {
    const text = decodeText(this.bytes(path)).replace(/\r+\n?/g, (end) =>
      end.endsWith('\n') ? '\n' : '\n'.repeat(end.length),
    );
    const at = text.search(/[\0\ufffd]/);
    // Text that is copied from a web page has no-break spaces, which look like plain ones.
    if (at < 0) return text.replaceAll('\u00a0', ' ');
    const line = text.slice(0, at).split('\n').length;
    const [message, remedy] = ['This line is not text in UTF-8.', 'Save the file as UTF-8.'];
    throw new LoadError([{ severity: 'error', message, remedy, file: this.shown(path), line }]);
  }

  /** A file under its own name, or all that a folder holds under their paths in it. */
  contents(path: string): Record<string, Uint8Array> {
    if (!isFolder(path)) return { [path.replace(/^.*\//, '')]: this.bytes(path) };
    const paths = [''];
    for (const inner of paths) {
      if (isFolder(inner)) paths.push(...this.names(path + inner).map((name) => inner + name));
      if (paths.length > MOST_FILES) {
        throw new UsageError(`${quote(path)} holds over ${MOST_FILES} files, which is the limit.`);
      }
    }
    const files = paths.filter((inner) => !isFolder(inner));
    return Object.fromEntries(files.map((inner) => [inner, this.bytes(path + inner)]));
  }
}

export function isFolder(path: string): boolean {
  return path === '' || path.endsWith('/');
}
