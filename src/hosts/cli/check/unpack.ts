/** Makes one folder of a submission's parts. It holds that student's files and no others. */
import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LoadError, refuse } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { builtKindOf, isNamedLikeProgram, kindOf, kindsNamed } from '../../../load/kinds.ts';
import { limitedReader } from '../../../load/limited-reader.ts';
import { checkEntries, checkSize, LIMITS } from '../../../load/limits.ts';
import { isZip } from '../../../load/open.ts';
import { freePath, withoutTopFolder, type ZippedFile, zippedFiles } from '../../../load/zip.ts';
import { DiskFolder, readOrRefuse } from '../disk.ts';
import { RESUBMITTED } from './hand-ins.ts';
import { type HandInPart, type Job, Ungradable } from './job.ts';
import { isOtherArchive } from './names.ts';

export interface Unpacked {
  readonly folder: Folder;
  /** The file that the user named. */
  readonly entry?: string;
  readonly notes: readonly string[];
  /** Says which of its files could not be read, so far, if any. They may hold the program. */
  unread(): string | undefined;
}

type Files = Map<string, ZippedFile>;

/** A student's repository may hold Dotcade itself, for its CI. */
const OWN_PACKAGE = /(^|\/)dotcade-[^/]*\.tgz$/;
/** Zips within zips, for one submission. */
const ZIPS = { depth: 3, count: 16 };

/** Throws Ungradable or a LoadError where there is nothing that can be graded. */
export function unpack({ parts, alone, own }: Job): Unpacked {
  const [first] = parts;
  if (alone && 'disk' in first) {
    const entry = basename(first.disk);
    const folder = new DiskFolder(dirname(first.disk));
    requireProgram(folder, [entry]);
    return { ...watched(folder, []), entry, notes: [] };
  }
  const files: Files = new Map();
  for (const part of parts) for (const [path, file] of filesOf(part, own)) add(files, path, file);
  const failures = openZips(files);
  const shut = [
    ...failures.map(notOpened),
    ...[...files.keys()]
      .filter((path) => isOtherArchive(path) && !OWN_PACKAGE.test(path))
      .map((path) => `${basename(path)} is not a zip. Unpack it, and grade it again.`),
  ];
  const hasProgram = (): boolean => [...files.keys()].some(isNamedLikeProgram);
  const notes = [...shut, ...(hasProgram() ? [] : dropTextEndings(files))];
  if (!hasProgram() && shut.length > 0) throw new Ungradable(shut[0]);
  const found = withoutTopFolder(files);
  const paths = [...found.keys()].sort();
  // Canvas may have renamed lib.asm, while .include still says so.
  const renamed = (path: string): ZippedFile | undefined =>
    found.get(paths.findLast((each) => each.replace(RESUBMITTED, '') === path) ?? '');
  const find = (path: string): ZippedFile | undefined =>
    found.get(path) ?? (parts.length > 1 ? renamed(path) : undefined);
  const folder = { paths: () => paths, read: limitedReader(find) };
  requireProgram(folder, paths);
  return { ...watched(folder, shut), notes };
}

export function notOpened({ diagnostics: [{ file, message }] }: LoadError): string {
  return `${file} was not opened. ${message}`;
}

/** Records the first read that fails, unless `unread` holds a failure already. */
function watched(folder: Folder, [unread]: readonly string[]): Pick<Unpacked, 'folder' | 'unread'> {
  const read: Folder['read'] = (path) => {
    try {
      return folder.read(path);
    } catch (error) {
      if (error instanceof LoadError) unread ??= notOpened(error);
      throw error;
    }
  };
  return { folder: { paths: () => folder.paths(), read }, unread: () => unread };
}

function filesOf(part: HandInPart, own: Job['own']): [string, ZippedFile][] {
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
  const isWork = (path: string): boolean => isNamedLikeProgram(path) || isZip(path);
  if (garbled && (isWork(garbled) || !paths.some(isWork))) {
    throw new Ungradable(`${name}/${garbled} cannot be read by that name. Rename it.`);
  }
  return paths.map((path) => [`${name}/${path}`, onDisk(join(disk.root, path), path)]);
}

function onDisk(file: string, name: string): ZippedFile {
  return { size: statSync(file).size, read: () => readOrRefuse(file, name) };
}

function add(files: Files, path: string, file: ZippedFile): void {
  files.set(freePath(files, path), file);
  checkEntries(path.split('/')[0], files.size);
}

/** Puts a folder of the same name in each zip's place, and returns why any could not be opened. */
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
      const inside = withoutTopFolder(zippedFiles(zip.read(), name));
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
    if (!isNamedLikeProgram(meant)) return [];
    files.delete(path);
    files.set(meant, file);
    return [`${basename(path)} was read as ${basename(meant)}.`];
  });
}

/** The work may be there in another form, such as a PDF or a text entry, so this is not graded as zero. */
function requireProgram(folder: Folder, paths: readonly string[]): void {
  const forms = paths.flatMap(kindsNamed).map(({ form }) => form);
  const isRunnable = forms.includes('executable') || forms.includes('source');
  if (isRunnable && kindOf(folder)?.form !== 'unbuilt') return;
  for (const path of paths) {
    const kind = kindOf(folder, path);
    if (kind?.form !== 'unbuilt') continue;
    const [ending = 'built'] = builtKindOf(kind)?.extensions ?? [];
    throw new Ungradable(
      `${path} is not compiled for grading. Build it, and grade the ${ending} file.`,
    );
  }
  const names = paths.slice(0, 3).join(', ') + (paths.length > 3 ? ' and more' : '');
  const found = paths.length > 0 ? `only ${names}` : 'nor any other file that can be read';
  throw new Ungradable(`There is no program here, ${found}.`);
}
