import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/**
 * The files that a program may read. Its host hands them over, and answers for what is in reach:
 * nothing hidden, and nothing outside the program's folder.
 */
export interface Folder {
  /** Paths are relative to the folder, with `/` between their parts. */
  paths(): readonly string[];
  read(path: string): Uint8Array | undefined;
}

export function folderOf(files: ReadonlyMap<string, Uint8Array>): Folder {
  return { paths: () => [...files.keys()], read: (path) => files.get(path) };
}

/** Follows a byte-order mark, and otherwise reads UTF-8 with bad bytes replaced. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}
