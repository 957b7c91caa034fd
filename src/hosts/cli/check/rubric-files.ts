/** Reads a rubric that is data from the disk, and keeps what it read for the workers. */
import { randomUUID } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { checkSize, isOutOfReach } from '../../../load/limits.ts';
import { type DataRubric, type RubricPlace, readRubric } from '../../../rubrics/file/index.ts';
import { readOrRefuse } from '../disk.ts';

export interface RubricFilesRead {
  /** Lets a worker tell that it has opened this rubric before. */
  readonly id: string;
  readonly folder: string;
  readonly place: RubricPlace;
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly listings: ReadonlyMap<string, readonly string[]>;
}

/** Notepad adds `.txt` to a name, and Windows then hides it. */
const YAML = /\.ya?ml(\.txt)?$/i;

export function isDataRubric(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isDirectory() || (stats?.isFile() === true && YAML.test(path));
}

/** Takes a YAML file or a folder. Throws a LoadError with the file and line of each mistake. */
export async function readDataRubric(
  path: string,
): Promise<DataRubric & { read: RubricFilesRead }> {
  const isFolder = statSync(path).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const files = new Map<string, Uint8Array>();
  const listings = new Map<string, readonly string[]>();
  const list = (inner: string): readonly string[] | undefined => {
    const names = listings.get(inner) ?? namesIn(join(folder, inner));
    if (names) listings.set(inner, names);
    return names;
  };
  const read = (inner: string): Uint8Array | undefined => {
    const file = join(folder, inner);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    checkSize(file, stats.size);
    files.set(inner, readOrRefuse(file, file));
    return files.get(inner);
  };
  const file = isFolder
    ? list('')?.find((name) => /^rubric$/i.test(name.replace(YAML, '')) && YAML.test(name))
    : basename(path);
  const name = file?.replace(YAML, '') ?? 'rubric';
  const place = {
    file,
    title: /^rubric$/i.test(name) ? basename(resolve(folder)) : name,
    shownAs: join(folder, sep).replace(/^\.[\\/]$/, ''),
  };
  const opened = readRubric({ read, list }, place);
  await opened.verify();
  return { ...opened, read: { id: randomUUID(), folder, place, files, listings } };
}

function namesIn(folder: string): string[] | undefined {
  const isFolder = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  if (!isFolder(folder)) return undefined;
  return readdirSync(folder)
    .filter((name) => !isOutOfReach(name))
    .map((name) => (isFolder(join(folder, name)) ? `${name}/` : name));
}

let latest: { readonly id: string; readonly opened: DataRubric } | undefined;

/**
 * A YAML rubric keeps no state between submissions, so a worker reuses it and its model solution's
 * results.
 */
export function reopenDataRubric({ id, place, files, listings }: RubricFilesRead): DataRubric {
  if (latest?.id !== id) {
    const disk = { read: files.get.bind(files), list: listings.get.bind(listings) };
    latest = { id, opened: readRubric(disk, place) };
  }
  return latest.opened;
}
