/**
 * Tells a class's folder from one student's. Taking a class for one student would hide people's
 * work, while the opposite slip only adds rows, so doubt falls on the side of a class.
 */
import { folderOf } from '../../../core/files.ts';
import { isHexFile, isProgramFile } from '../../../load/kinds.ts';
import { isZip } from '../../../load/open.ts';
import { linkedFiles } from '../../../mips/detect/link.ts';
import { definesMain, Outlines } from '../../../mips/detect/outline.ts';
import { resolvePath } from '../../../mips/find-file.ts';
import type { Entry } from './entry.ts';
import {
  isClassName,
  isHandInName,
  isOtherArchive,
  isPartName,
  isProgram,
  numberIn,
  originalOf,
  stemOf,
  studentOf,
} from './names.ts';
import { siteName } from './sites.ts';

/** No student's program has more files side by side, so past this none is read to find out. */
const MOST_SOURCES = 60;
const MOST_SOURCE_BYTES = 1024 * 1024;
/** How many programs of their own a student may well leave lying about. */
const STRAYS = 3;

/**
 * Says why these entries of a folder or zip are a class's, or nothing if they are one student's.
 * `among` counts the entries of the class that it lies in, if any. There it takes stronger signs.
 */
export function signOfClass(
  holder: Entry,
  entries: readonly Entry[],
  among: number,
): string | undefined {
  const inside = among > 0;
  const students = (names: readonly Entry[]): number =>
    new Set(names.map(({ name }) => studentOf(name))).size;
  if (siteStudents(entries) > (inside ? 1 : 0)) return 'a course site named its files';
  const work = entries.filter(mayBeWork);
  const personal = isHandInName(holder.name);
  if (inside && personal) return undefined;
  const handIns = students(work.filter((entry) => !isDocument(entry) && isHandInName(entry.name)));
  if (handIns > 1) return "it holds different students' files";
  const numbers = new Set(work.flatMap((entry) => (isDocument(entry) ? [] : numberIn(entry.name))));
  if (numbers.size > 1 && !personal && !inside) return "it holds different students' numbers";
  if (isClassName(holder.name) && work.length > 0) return 'its name says so';
  // A zip bomb is a zip of many zips, and should cost one row.
  if (inside && holder.type === 'file') return undefined;

  const sources = work.filter(isSource);
  if (sources.length > MOST_SOURCES) return 'it holds many programs';
  const libraries = librariesAmong(work);
  // With no source beside them, every zip may be a student's, and so may a folder with no program.
  const isBare = sources.length === 0 && !inside && !personal;
  const rivals = work.filter((entry) => {
    if (isBare && isArchive(entry)) return true;
    if (isDocument(entry) && !isBare) return false;
    if (libraries.has(entry.name) || isPartName(entry.name) || isCopy(entry, work)) return false;
    return entry.type !== 'folder' || isBare || holdsWork(entry);
  });
  const likelyOwn = inside || personal || holder.type === 'file';
  const allowed = sources.length === 0 ? 1 : Math.max(1, libraries.size, likelyOwn ? STRAYS : 0);
  // Among many students, a folder with a few programs is one more student's, and not a section.
  const most = rivals.filter(isArchive).length > 1 ? allowed : Math.max(allowed, among);
  return rivals.length > most ? 'it holds separate programs' : undefined;
}

/** How many students a course site has named among these entries. */
export function siteStudents(entries: readonly Entry[]): number {
  return new Set(entries.flatMap(({ name }) => siteName(name)?.owner ?? [])).size;
}

/** Whether an entry is named like a program or a hand-in. */
export function mayBeWork(entry: Entry): boolean {
  const { name, type } = entry;
  if (type !== 'file' || isArchive(entry) || isHandInName(name)) return true;
  // An editor may have added its own ending, as in main.asm.txt.
  return isProgram(name.replace(/\.(txt|rtf|docx?|pdf)$/i, ''));
}

export function isSource(entry: Entry): boolean {
  const { name, type } = entry;
  if (type !== 'file' || !isProgram(name)) return false;
  // A memory dump from MARS goes with a program, and is none itself.
  return !isHexFile(name) || isProgramFile({ read: () => readSmall(entry) }, name);
}

export function isDocument(entry: Entry): boolean {
  return entry.type === 'file' && !isSource(entry) && !isArchive(entry);
}

export function isArchive({ name, type }: Entry): boolean {
  return type === 'file' && (isZip(name) || isOtherArchive(name));
}

/** "main copy.asm" or "main2.asm" beside "main.asm", and "main.hex" beside "main.c". */
function isCopy(entry: Entry, others: readonly Entry[]): boolean {
  if (isArchive(entry)) return false;
  const stem = stemOf(entry.name).toLowerCase();
  const original = originalOf(entry.name).toLowerCase();
  const first = others.find(({ name }) => originalOf(name).toLowerCase() === original);
  // Names that differ only in case, or in bytes that are no text, are different people's.
  if (first !== entry && first?.name.toLowerCase() === entry.name.toLowerCase()) return false;
  if (entry.name.includes('\ufffd')) return false;
  const unnumbered = stem.replace(/[\s_-]*\d$/, '');
  return (
    (first !== entry && first?.type === entry.type) ||
    (unnumbered !== stem && others.some(({ name }) => stemOf(name).toLowerCase() === unnumbered))
  );
}

/** The entries that may be a whole program. Beside one with a main, a source without is not. */
export function programsAmong(work: readonly Entry[]): Entry[] {
  if (work.length < 2) return [...work];
  const libraries = librariesAmong(work);
  const outlines = outlinesOf(work);
  const hasMain = ({ name }: Entry): boolean => definesMain(outlines.of(name).code);
  const needsMain = work.some(hasMain);
  return work.filter(
    (entry) => !libraries.has(entry.name) && (!needsMain || !isSource(entry) || hasMain(entry)),
  );
}

/** The sources and folders that a source includes or links to, and that hold no program. */
function librariesAmong(work: readonly Entry[]): Set<string> {
  if (work.length < 2 || !work.some(isSource)) return new Set();
  const outlines = outlinesOf(work);
  const paths = outlines.sourcePaths();
  const used = paths
    .flatMap((path) => [
      ...outlines.unit(path).files.slice(1),
      ...linkedFiles(outlines, path)
        .slice(1)
        .map((linked) => outlines.of(linked)),
    ])
    .filter(({ code }) => !definesMain(code));
  const tops = new Set(
    paths.flatMap((path) =>
      outlines.of(path).includes.map((file) => resolvePath(file).split('/')[0]),
    ),
  );
  const folders = work.filter(({ name, type, list }) => {
    if (type !== 'folder' || !tops.has(name)) return false;
    const inner = outlinesOf(orElse(list, []));
    return !inner.sourcePaths().some((path) => definesMain(inner.of(path).code));
  });
  return new Set([...used.map(({ path }) => path), ...folders.map(({ name }) => name)]);
}

/** A file beside this source that it includes, and that is not another's program. */
export function includedNeighbour(source: Entry, entries: readonly Entry[]): Entry | undefined {
  if (!isSource(source)) return undefined;
  const included = outlinesOf([source])
    .of(source.name)
    .includes.map((file) => resolvePath(file).split('/')[0].toLowerCase());
  return entries
    .filter(({ name }) => included.includes(name.toLowerCase()))
    .find((entry) => !definesMain(outlinesOf([entry]).of(entry.name).code));
}

function outlinesOf(entries: readonly Entry[]): Outlines {
  const sources = entries.filter(isSource).slice(0, MOST_SOURCES);
  const readable = sources.flatMap((entry): [string, Uint8Array][] => {
    const bytes = readSmall(entry);
    return bytes ? [[entry.name, bytes]] : [];
  });
  return new Outlines(folderOf(new Map(readable)));
}

function holdsWork(folder: Entry, depth = 4): boolean {
  return orElse(folder.list, []).some((entry) =>
    entry.type === 'folder'
      ? depth > 0 && holdsWork(entry, depth - 1)
      : isSource(entry) || isArchive(entry),
  );
}

export function readSmall(entry: Entry, most = MOST_SOURCE_BYTES): Uint8Array | undefined {
  return orElse(() => (entry.size() > most ? undefined : entry.read()), undefined);
}

/** What cannot be read gives no sign. Its own row will say what is wrong with it. */
export function orElse<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch {
    return otherwise;
  }
}
