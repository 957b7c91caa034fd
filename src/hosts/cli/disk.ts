import { type Dirent, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { quote, refuse } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { limitedReader } from '../../load/limited-reader.ts';
import { checkEntries, isOutOfReach } from '../../load/limits.ts';
import { writeWhole } from './whole-file.ts';

/** How much of what lies below a named file's folder is searched. It may be a home folder. */
const NEARBY = { entries: 3000, depth: 4 };

/** A folder on disk. It is read on demand, never outside itself and never where hidden. */
export class DiskFolder implements Folder {
  readonly root: string;
  readonly #whole: boolean;
  readonly #admits: (path: string) => boolean;
  #paths: string[] | undefined;

  /**
   * A `whole` folder is listed in full or refused. Any other is listed as far as is quick. `admits`
   * narrows the reach to some paths, among which a folder's ends in a slash.
   */
  constructor(root: string, whole = false, admits: (path: string) => boolean = () => true) {
    this.root = realpathSync(root);
    this.#whole = whole;
    this.#admits = admits;
  }

  /** The same folder, with nothing remembered of its files. */
  afresh(): DiskFolder {
    return new DiskFolder(this.root, this.#whole, this.#admits);
  }

  readonly read = limitedReader((path) => {
    const file = this.#confine(path);
    const stats = file === undefined ? undefined : statSync(file);
    if (file === undefined || !stats?.isFile()) return undefined;
    return { size: stats.size, read: () => readOrRefuse(file, path) };
  });

  paths(): readonly string[] {
    this.#paths ??= this.#list();
    return this.#paths;
  }

  /** Whether a file at this path is, or would be, within reach. */
  covers(path: string): boolean {
    let existing = join(this.root, path);
    while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
    const inside = existing === this.root || this.#confine(relative(this.root, existing));
    return !isOutOfReach(path) && Boolean(inside);
  }

  /** Writes a file, and any folders on the way to it. */
  write(path: string, bytes: Uint8Array): void {
    const file = join(this.root, path);
    if (!this.covers(path)) {
      throw new Error(`${quote(path)} was not written: it is hidden or outside ${this.root}.`);
    }
    writeWhole(file, [bytes]);
  }

  /** The real place of a path, if it exists and symbolic links keep it within reach. */
  #confine(path: string): string | undefined {
    try {
      const real = realpathSync(join(this.root, path));
      const inner = relative(this.root, real);
      const isInside = !isAbsolute(inner) && !isOutOfReach(inner);
      return isInside && this.#admits(inner.replaceAll(sep, '/')) ? real : undefined;
    } catch {
      return undefined;
    }
  }

  /** Nearest first, so that a search which is cut short has seen what is likeliest. */
  #list(): string[] {
    const paths: string[] = [];
    const folders = [''];
    let count = 0;
    for (const folder of folders) {
      if (this.#whole) checkEntries(this.root, count);
      else if (count > NEARBY.entries || folder.split('/').length > NEARBY.depth + 1) break;
      for (const entry of entriesOf(join(this.root, folder))) {
        if (isOutOfReach(entry.name)) continue;
        const path = folder + entry.name;
        const type = typeOf(join(this.root, folder), entry);
        if (!this.#admits(type.isDirectory() ? `${path}/` : path)) continue;
        count++;
        if (type.isDirectory()) folders.push(`${path}/`);
        else if (type.isFile() || this.#confine(path)) paths.push(path);
      }
    }
    if (this.#whole) checkEntries(this.root, count);
    return paths.sort();
  }
}

export function readOrRefuse(file: string, name: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    return refuse(name, `The file cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** On Windows a listing calls every reparse point a link, OneDrive's files too. `lstat` does not. */
export function typeOf(folder: string, entry: Dirent): Pick<Dirent, 'isFile' | 'isDirectory'> {
  if (!entry.isSymbolicLink()) return entry;
  try {
    return lstatSync(join(folder, entry.name));
  } catch {
    return entry;
  }
}

/** A folder that may not be opened holds nothing for a program. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
