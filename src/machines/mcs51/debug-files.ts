import { decodeText, type Folder } from '../../core/files.ts';
import { folderOfPath } from './paths.ts';

/** SDCC's debug file for some firmware, and the source that it names. */
export interface DebugFiles {
  readonly path: string;
  readonly text: string;
  /** The path in the folder of each source file that is there, by its name in the debug file. */
  readonly sources: ReadonlyMap<string, string>;
}

/** A record of a line of C: its file, its number and its address. */
export const C_LINE = /^L:C\$(.+)\$(\d+)\$[\d_]+\$\d+:([\da-f]+)\s*$/gim;

/** SDCC leaves out folders, and changes some punctuation. */
const plainName = (path: string): string =>
  path
    .replace(/^.*[/\\]/, '')
    .replace(/[^\w.]/g, '_')
    .toLowerCase();

/** It is the one with the HEX file's name, or else the only one beside it. */
export function findDebugFiles(folder: Folder, hexPath: string): DebugFiles | undefined {
  const paths = folder.paths();
  const home = folderOfPath(hexPath);
  const beside = paths.filter((each) => /\.cdb$/i.test(each) && folderOfPath(each) === home);
  const own = hexPath.replace(/\.\w+$/, '.cdb').toLowerCase();
  const path = beside.length === 1 ? beside[0] : beside.find((each) => each.toLowerCase() === own);
  const bytes = path && folder.read(path);
  if (!path || !bytes) return undefined;

  const text = decodeText(bytes);
  const sources = new Map<string, string>();
  for (const name of new Set(Array.from(text.matchAll(C_LINE), ([, file]) => file))) {
    const alike = paths.filter((each) => plainName(each) === plainName(name));
    const isExact = (each: string): boolean => each === name && name.includes('/');
    const found =
      alike.find(isExact) ?? alike.find((each) => folderOfPath(each) === home) ?? alike[0];
    if (found) sources.set(name, found);
  }
  return { path, text, sources };
}
