import { refuse } from '../core/diagnostic.ts';

export const MB = 1024 * 1024;

/** Limits on a program's files, whether they come from disk, a zip or a drop on the page. */
export const LIMITS = {
  /** Files and folders in one folder or zip. */
  entries: 10_000,
  /** A kind may allow its files more. */
  fileBytes: 16 * MB,
  /** All the files that are read from one folder or zip. */
  totalBytes: 64 * MB,
  zipBytes: 128 * MB,
} as const;

const IGNORED_NAME = /^(\.|(__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$)/i;

/** Hidden files, system files such as Thumbs.db, and paths that leave the folder. None is ever read. */
export function isOutOfReach(path: string): boolean {
  return path.split(/[\\/]/).some((part) => part === '' || IGNORED_NAME.test(part));
}

export function checkSize(file: string, size: number, limit: number = LIMITS.fileBytes): void {
  if (size > limit) refuse(file, `The file is larger than ${limit / MB} MB, which is the limit.`);
}

export function checkEntries(name: string, count: number): void {
  if (count <= LIMITS.entries) return;
  refuse(
    name,
    `This holds more than ${LIMITS.entries.toLocaleString('en')} files, which is the limit.`,
    "Give the program's own file or folder.",
  );
}
