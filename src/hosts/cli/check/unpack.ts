/** Makes one folder of a submission's parts. It holds that student's files and no others. */
import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LoadError } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { checkEntries, checkSize, LIMITS, limitedReader, refuse } from '../../../load/limits.ts';
import { isZip } from '../../../load/open.ts';
import { withoutTopFolder, type ZippedFile, zippedFiles } from '../../../load/zip.ts';
import { DiskFolder, readOrRefuse } from '../disk.ts';
import { type Job, type Part, Ungradable } from './job.ts';
import { isOtherArchive, isProgram } from './names.ts';

export interface Unpacked {
  readonly folder: Folder;
  /** The file that the user named. */
  readonly entry?: string;
  readonly notes: readonly string[];
}

type Files = Map<string, ZippedFile>;

/** Zips within zips, for one submission. */
const ZIPS = { depth: 3, count: 16 };

/** Throws a LoadError for what the student got wrong, and Ungradable for anything else. */
export function unpack({ parts, alone, own }: Job): Unpacked {
  const [first] = parts;
  if (alone && 'disk' in first) {
    return { folder: new DiskFolder(dirname(first.disk)), entry: basename(first.disk), notes: [] };
  }
  const files: Files = new Map();
  for (const part of parts) for (const [path, file] of filesOf(part, own)) add(files, path, file);
  const failures = openZips(files);
  const notes = failures.flatMap(({ diagnostics }) =>
    diagnostics.map(({ file, message }) => `${file} was not opened. ${message}`),
  );
  if (![...files.keys()].some(isProgram)) {
    notes.push(...dropTextEndings(files));
    if (![...files.keys()].some(isProgram)) explainNoProgram(files, failures);
  }
  const found = withoutTopFolder(files);
  const paths = [...found.keys()].sort();
  // Canvas calls a file that is handed in again lib-1.asm, while .include still says lib.asm.
  const renamed = (path: string): ZippedFile | undefined =>
    found.get(paths.findLast((each) => each.replace(/-\d(?=\.\w+$)/, '') === path) ?? '');
  const find = (path: string): ZippedFile | undefined =>
    found.get(path) ?? (parts.length > 1 ? renamed(path) : undefined);
  return { folder: { paths: () => paths, read: limitedReader(find) }, notes };
}

function filesOf(part: Part, own: Job['own']): [string, ZippedFile][] {
  const { name } = part;
  if ('size' in part) {
    const read = (): Uint8Array => part.bytes ?? refuse(name, 'The file is too large.');
    return [[name, { size: part.size, read }]];
  }
  try {
    accessSync(part.disk, constants.R_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Ungradable(`${name} cannot be read (${code}). Check its name and permissions.`);
  }
  if (!part.isFolder) return [[name, onDisk(part.disk, name)]];
  const disk = new DiskFolder(part.disk, true);
  const paths = disk
    .paths()
    .filter((path) => !own.has(join(disk.root, path)))
    .filter((path) => statSync(join(disk.root, path), { throwIfNoEntry: false })?.isFile());
  // Unzipping can leave a name in a legacy encoding, by which Node cannot open the file.
  const garbled = [...readdirSync(disk.root), ...disk.paths()].find((path) =>
    path.includes('\ufffd'),
  );
  if (garbled && !paths.some((path) => isProgram(path) || isZip(path))) {
    throw new Ungradable(`${name}/${garbled} cannot be read by that name. Rename it.`);
  }
  return paths.map((path) => [`${name}/${path}`, onDisk(join(disk.root, path), path)]);
}

function onDisk(file: string, name: string): ZippedFile {
  return { size: statSync(file).size, read: () => readOrRefuse(file, name) };
}

function add(files: Files, path: string, file: ZippedFile): void {
  const free = files.has(path) ? path.replace(/(\.[^./]*)?$/, ` (${files.size + 1})$1`) : path;
  files.set(free, file);
  checkEntries(path.split('/')[0], files.size);
}

/** Puts a folder of the same name in each zip's place, and returns why any stayed shut. */
function openZips(files: Files): LoadError[] {
  const failures: LoadError[] = [];
  let [count, bytes] = [0, 0];
  // The loop also meets the files that it adds.
  for (const [path, zip] of files) {
    if (!isZip(path)) continue;
    const name = basename(path);
    try {
      if (++count > ZIPS.count || path.split('/').filter(isZip).length > ZIPS.depth) {
        refuse(name, 'There are too many zips within zips.');
      }
      checkSize(name, zip.size, LIMITS.zipBytes);
      bytes += zip.size;
      if (bytes > LIMITS.zipBytes) refuse(name, 'The zips pass the limit of 128 MB in all.');
      const inside = zippedFiles(zip.read(), name);
      checkEntries(name, files.size + inside.size);
      files.delete(path);
      for (const [inner, file] of inside) add(files, `${path}/${inner}`, file);
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      failures.push(error);
      if (count > ZIPS.count) break;
    }
  }
  return failures;
}

/** Some editors save main.asm as main.asm.txt, which MARS opens all the same. */
function dropTextEndings(files: Files): string[] {
  return [...files].flatMap(([path, file]) => {
    const meant = path.replace(/\.txt$/i, '');
    if (!isProgram(meant)) return [];
    files.delete(path);
    files.set(meant, file);
    return [`${basename(path)} was read as ${basename(meant)}.`];
  });
}

function explainNoProgram(files: Files, failures: readonly LoadError[]): void {
  const archive = [...files.keys()].find(isOtherArchive);
  if (archive) {
    throw new Ungradable(`${basename(archive)} is not a zip. Unpack it, and grade it again.`);
  }
  if (failures.length > 0) throw failures[0];
}
