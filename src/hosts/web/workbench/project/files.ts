/** Brings files into a project, and takes them out again. */
import { fromByteString, toByteString } from '../../../../core/byte-string.ts';
import { quote } from '../../../../core/diagnostic.ts';
import { type Folder, folderOf } from '../../../../core/files.ts';
import { isOutOfReach } from '../../../../load/limits.ts';
import { openZip, withoutTopFolder } from '../../../../load/zip.ts';
import { MAX_PROJECT_BYTES, type ProjectFiles } from '../../../storage/projects.ts';

export function bytesOf(files: ProjectFiles): Map<string, Uint8Array> {
  return new Map(files.map(([path, bytes]) => [path, fromByteString(bytes)]));
}

export function filesOf(folder: Folder): ProjectFiles {
  return folder.paths().map((path) => [path, toByteString(folder.read(path) as Uint8Array)]);
}

/** What was dropped or picked, with a zip unpacked. */
export function unpack(given: ReadonlyMap<string, Uint8Array>): Folder {
  const files = withoutTopFolder(given);
  const [only] = files.size === 1 ? files : [];
  return only && /\.zip$/i.test(only[0]) ? openZip(only[1], only[0]) : folderOf(files);
}

export function sizeOf(files: ProjectFiles): number {
  return files.reduce((sum, [, bytes]) => sum + bytes.length, 0);
}

export function sizeProblem(files: ProjectFiles): string {
  const tooBig = sizeOf(files) > MAX_PROJECT_BYTES;
  return tooBig ? `A project holds up to ${MAX_PROJECT_BYTES >> 20} MB of files.` : '';
}

/** Why a file cannot have this path, if it cannot. The zip must unpack on any system. */
export function pathProblem(path: string, others: readonly string[]): string {
  if (path === '') return 'Give the file a name.';
  if (isOutOfReach(path)) return 'No part of a name may be empty or start with a dot.';
  if (/[\\:*?"<>|\p{Cc}]/u.test(path)) return 'A name cannot hold \\ : * ? " < > or |.';
  const lower = `${path.toLowerCase()}/`;
  const clash = others.find((other) => {
    const taken = `${other.toLowerCase()}/`;
    return taken.startsWith(lower) || lower.startsWith(taken);
  });
  return clash ? `There is already a file ${quote(clash)}.` : '';
}
