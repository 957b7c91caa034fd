/** Paths as source files and project files written on Windows have them. */
import type { Folder } from '../../core/files.ts';

/** With its last slash, or empty. */
export function folderOfPath(path: string): string {
  return path.replace(/[^/]*$/, '');
}

/** The file that a path from the top of the folder names, in any letter case and with either slash. */
export function findPath(folder: Folder, written: string): string | undefined {
  const parts: string[] = [];
  for (const part of written.split(/[\\/]+/)) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (!/^\.{0,2}$/.test(part)) parts.push(part);
  }
  const path = parts.join('/');
  if (folder.read(path)) return path;
  return folder.paths().find((each) => each.toLowerCase() === path.toLowerCase());
}

/** A file anywhere in the folder whose path ends like this one, for an include path that is not known. */
export function findAnywhere(folder: Folder, written: string): string | undefined {
  const end = `/${written.replaceAll('\\', '/').toLowerCase()}`;
  return folder.paths().find((path) => `/${path}`.toLowerCase().endsWith(end));
}
