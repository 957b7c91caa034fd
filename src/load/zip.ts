import { type UnzipFileInfo, unzipSync } from 'fflate';
import { LoadError } from '../core/diagnostic.ts';
import { decodeText, type Folder } from '../core/files.ts';
import { checkEntries, checkSize, isOutOfReach, LIMITS, limitedReader, refuse } from './limits.ts';

interface Entry {
  readonly index: number;
  readonly size: number;
}

/** Opens a zip as a folder. A file is unpacked only when it is read. */
export function openZip(zip: Uint8Array, name: string): Folder {
  checkSize(name, zip.length, LIMITS.zipBytes);
  const entries = withoutTopFolder(listEntries(zip, name));
  return {
    paths: () => [...entries.keys()],
    read: limitedReader((path) => {
      const entry = entries.get(path);
      if (!entry) return undefined;
      return { size: entry.size, read: () => unzip(zip, name, (_, i) => i === entry.index)[0] };
    }),
  };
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

function listEntries(zip: Uint8Array, name: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  unzip(zip, name, (entry, index) => {
    checkEntries(name, index + 1);
    let path = entry.name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
    if (isOutOfReach(path)) return false;
    // Names in a legacy encoding can come out alike.
    if (entries.has(path)) path = path.replace(/(\.[^./]*)?$/, ` (${index + 1})$1`);
    entries.set(path, { index, size: Math.max(entry.size, entry.originalSize) });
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
