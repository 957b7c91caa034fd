import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/**
 * The files that a program may read. Its host hands them over, and answers for what is in reach:
 * nothing hidden, and nothing outside the program's folder.
 */
export interface Folder {
  /** Where it lies on disk, if it does. The names above a program may say which course it is for. */
  readonly root?: string;
  /** Paths are relative to the folder, with `/` between their parts. */
  paths(): readonly string[];
  read(path: string): Uint8Array | undefined;
  readonly search?: PathSearch;
}

/** What a replay's few files cannot show about how its program's paths were matched to files. */
export interface PathSearch {
  /** The paths that found no file because several fitted. */
  readonly ambiguous?: readonly string[];
  /** The nearest match wins, however weak, as in 0.1.0. */
  readonly nearest?: boolean;
}

export function folderOf(files: ReadonlyMap<string, Uint8Array>, search?: PathSearch): Folder {
  return { paths: () => [...files.keys()], read: (path) => files.get(path), search };
}

/** Follows a byte-order mark, and otherwise reads UTF-8 with bad bytes replaced. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** One spelling for all that Windows or macOS take for the same name. */
export function foldPath(path: string): string {
  return path.normalize().toLowerCase();
}
