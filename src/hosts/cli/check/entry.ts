import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { quote, UsageError } from '../../../core/diagnostic.ts';
import { checkSize, isOutOfReach, LIMITS } from '../../../load/limits.ts';
import { type ZippedFile, zippedFiles } from '../../../load/zip.ts';
import { readOrRefuse } from '../disk.ts';

/** A file or folder among the submissions, on disk or in a class's zip. Nothing read is kept. */
export interface Entry {
  readonly name: string;
  /** `other` is a symbolic link, a pipe or the like, which is never opened. */
  readonly type: 'file' | 'folder' | 'other';
  /** Its real path, if it is on disk. */
  readonly disk?: string;
  size(): number;
  read(): Uint8Array;
  /** What a folder holds, in order and without litter. */
  list(): Entry[];
}

const collator = new Intl.Collator('en', { numeric: true });

/** The same order on every computer, with 2 before 10. */
export function byName(a: { name: string }, b: { name: string }): number {
  return collator.compare(a.name, b.name) || (a.name < b.name ? -1 : Number(a.name > b.name));
}

/** What the command line names. Links are followed here, because the user chose them. */
export function namedEntry(path: string): Entry {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`There is no file or folder ${quote(path)}.`);
  return diskEntry(realpathSync(path), basename(resolve(path)), stats);
}

function diskEntry(disk: string, name: string, is: Pick<Dirent, 'isFile' | 'isDirectory'>): Entry {
  const type = is.isFile() ? 'file' : is.isDirectory() ? 'folder' : 'other';
  return {
    name,
    type,
    disk,
    size: () => statSync(disk).size,
    read: () => readOrRefuse(disk, name),
    list: () =>
      readdirSync(disk, { withFileTypes: true })
        .filter((each) => !isOutOfReach(each.name))
        .map((each) => diskEntry(join(disk, each.name), each.name, each))
        .sort(byName),
  };
}

/** What a zip holds at its top. Throws a LoadError if it cannot be read. */
export function listZip(zip: Entry): Entry[] {
  checkSize(zip.name, zip.size(), LIMITS.zipBytes);
  return zipEntries([...zippedFiles(zip.read(), zip.name)]);
}

function zipEntries(files: readonly (readonly [string, ZippedFile])[]): Entry[] {
  const entries: Entry[] = [];
  const folders = new Map<string, [string, ZippedFile][]>();
  for (const [path, file] of files) {
    const [name, ...rest] = path.split('/');
    if (rest.length === 0) {
      entries.push({ name, type: 'file', size: () => file.size, read: file.read, list: () => [] });
    } else {
      if (!folders.has(name)) folders.set(name, []);
      folders.get(name)?.push([rest.join('/'), file]);
    }
  }
  for (const [name, inside] of folders) {
    const list = (): Entry[] => zipEntries(inside);
    entries.push({ name, type: 'folder', size: () => 0, read: () => new Uint8Array(), list });
  }
  return entries.sort(byName);
}
