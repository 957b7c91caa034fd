import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { quote, UsageError } from '../../../core/diagnostic.ts';
import { checkSize, isOutOfReach, LIMITS } from '../../../load/limits.ts';
import { type ZippedFile, zippedFiles } from '../../../load/zip.ts';
import { readOrRefuse, typeOf } from '../disk.ts';
import { siteName } from './sites.ts';

/** A file or folder among the submissions, on disk or in a class's zip. Nothing read is kept. */
export interface Entry {
  readonly name: string;
  /** `other` is a symbolic link, a pipe or the like, which is never opened. */
  readonly type: 'file' | 'folder' | 'other';
  /** Its real path, if it is on disk. */
  readonly disk?: string;
  /** Its name is in a zip's legacy code page, so it may be garbled. */
  readonly isLegacy?: boolean;
  size(): number;
  read(): Uint8Array;
  /** What a folder holds, in order and without hidden or system files. */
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
  return diskEntry(realpathSync.native(path), basename(resolve(path)), stats);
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
        .map((each) => diskEntry(join(disk, each.name), each.name, typeOf(disk, each)))
        .sort(byName),
  };
}

/** What a zip holds, within any folders that only wrap it. Throws a LoadError if it cannot be read. */
export function listZip(zip: Entry): Entry[] {
  checkSize(zip.name, zip.size(), LIMITS.zipBytes);
  let entries = zipEntries([...zippedFiles(zip.read(), zip.name)]);
  const isWrapper = ({ type, name }: Entry): boolean => type === 'folder' && !siteName(name);
  while (entries.length === 1 && isWrapper(entries[0])) entries = entries[0].list();
  return entries;
}

function zipEntries(files: readonly (readonly [string, ZippedFile])[]): Entry[] {
  const entries: Entry[] = [];
  const folders = new Map<string, [string, ZippedFile][]>();
  for (const [path, file] of files) {
    const [name, ...rest] = path.split('/');
    if (rest.length === 0) {
      const { isLegacy, read } = file;
      entries.push({ name, type: 'file', isLegacy, size: () => file.size, read, list: () => [] });
    } else {
      if (!folders.has(name)) folders.set(name, []);
      folders.get(name)?.push([rest.join('/'), file]);
    }
  }
  for (const [name, inside] of folders) {
    const list = (): Entry[] => zipEntries(inside);
    const [[, { isLegacy }]] = inside;
    const read = (): Uint8Array => new Uint8Array();
    entries.push({ name, type: 'folder', isLegacy, size: () => 0, read, list });
  }
  return entries.sort(byName);
}
