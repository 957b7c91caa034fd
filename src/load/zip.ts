import { LoadError } from '../core/diagnostic.ts';
import type { Folder } from '../core/files.ts';
import { checkEntries, checkSize, isOutOfReach, LIMITS, limitedReader, refuse } from './limits.ts';
import { readDirectory } from './zip-directory.ts';

/** A file in a zip. It is unpacked only when it is read. */
export interface ZippedFile {
  readonly size: number;
  read(): Uint8Array;
}

/** Opens a zip as a folder. */
export function openZip(zip: Uint8Array, name: string): Folder {
  const files = zippedFiles(zip, name);
  return { paths: () => [...files.keys()], read: limitedReader((path) => files.get(path)) };
}

/** A zip's files by their paths. Whoever reads one checks its size first. */
export function zippedFiles(zip: Uint8Array, name: string): ReadonlyMap<string, ZippedFile> {
  checkSize(name, zip.length, LIMITS.zipBytes);
  return withoutTopFolder(listEntries(zip, name));
}

/** Takes away the folders that wrap all of the files, as zipping or dropping a folder adds one. */
export function withoutTopFolder<T>(files: ReadonlyMap<string, T>): ReadonlyMap<string, T> {
  const paths = [...files.keys()];
  let top = paths[0]?.slice(0, paths[0].lastIndexOf('/') + 1) ?? '';
  for (const path of paths) {
    while (!path.startsWith(top)) top = top.slice(0, top.lastIndexOf('/', top.length - 2) + 1);
  }
  return new Map([...files].map(([path, file]) => [path.slice(top.length), file]));
}

function listEntries(zip: Uint8Array, name: string): Map<string, ZippedFile> {
  const files = new Map<string, ZippedFile>();
  const orRefuse = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      if (error instanceof LoadError) throw error;
      return refuse(
        name,
        'The zip cannot be read: it is cut short, damaged, locked or packed in an unusual way.',
        'Zip the folder again, with no password.',
      );
    }
  };
  const entries = orRefuse(() => readDirectory(zip, (count) => checkEntries(name, count)));
  for (const [index, entry] of entries.entries()) {
    let path = entry.name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
    if (isOutOfReach(path)) continue;
    // Names in a legacy encoding can come out alike.
    if (files.has(path)) path = path.replace(/(\.[^./]*)?$/, ` (${index + 1})$1`);
    files.set(path, { size: entry.size, read: () => orRefuse(entry.read) });
  }
  return files;
}
