import { type UnzipFileInfo, unzipSync } from 'fflate';
import { LoadError } from '../core/diagnostic.ts';
import { decodeText, type Folder } from '../core/files.ts';
import { checkEntries, checkSize, isOutOfReach, LIMITS, limitedReader, refuse } from './limits.ts';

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
  const entries = new Map<string, ZippedFile>();
  unzip(zip, name, (entry, index) => {
    checkEntries(name, index + 1);
    let path = entry.name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
    if (isOutOfReach(path)) return false;
    // Names in a legacy encoding can come out alike.
    if (entries.has(path)) path = path.replace(/(\.[^./]*)?$/, ` (${index + 1})$1`);
    entries.set(path, {
      size: Math.max(entry.size, entry.originalSize),
      read: () => unzip(zip, name, (_, i) => i === index)[0],
    });
    return false;
  });
  return entries;
}

function unzip(
  zip: Uint8Array,
  name: string,
  wanted: (entry: UnzipFileInfo, index: number) => boolean,
): Uint8Array[] {
  let index = 0;
  const filter = (entry: UnzipFileInfo): boolean => wanted(entry, index++);
  try {
    return Object.values(unzipSync(zip, { filter, filenameDecoder: decodeText }));
  } catch (error) {
    if (error instanceof LoadError) throw error;
    return refuse(
      name,
      'The zip cannot be read: it is cut short, damaged, locked or packed in an unusual way.',
      'Zip the folder again, with no password.',
    );
  }
}
