import { LoadError, refuse } from '../core/diagnostic.ts';
import type { Folder } from '../core/files.ts';
import { limitedReader } from './limited-reader.ts';
import { checkEntries, checkSize, isOutOfReach, LIMITS } from './limits.ts';
import { readDirectory } from './zip-directory.ts';
import { decodePaths } from './zip-names.ts';

/** A file in a zip. It is unpacked only when it is read. */
export interface ZippedFile {
  readonly size: number;
  /** Its path is in a legacy code page, so it may be garbled. */
  readonly isLegacy?: boolean;
  read(): Uint8Array;
}

/** Opens a zip as a folder. */
export function openZip(zip: Uint8Array, name: string): Folder {
  const files = withoutTopFolder(zippedFiles(zip, name));
  return { paths: () => [...files.keys()], read: limitedReader((path) => files.get(path)) };
}

/** A zip's files by their paths. Whoever reads one checks its size first. */
export function zippedFiles(zip: Uint8Array, name: string): ReadonlyMap<string, ZippedFile> {
  checkSize(name, zip.length, LIMITS.zipBytes);
  return listEntries(zip, name);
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
  const paths = decodePaths(entries.map((entry) => entry.name));
  for (const [index, { size, read }] of entries.entries()) {
    const { path, isLegacy } = paths[index];
    if (isOutOfReach(path)) continue;
    files.set(freePath(files, path), { size, isLegacy, read: () => orRefuse(read) });
  }
  return files;
}

/** The path, with a number added if it is taken. A zip may hold one name twice. */
export function freePath(files: ReadonlyMap<string, unknown>, path: string): string {
  let free = path;
  for (let n = files.size + 1; files.has(free); n++) {
    free = path.replace(/(\.[^./]*)?$/, ` (${n})$1`);
  }
  return free;
}
