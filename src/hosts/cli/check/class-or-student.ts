/**
 * Tells a class's folder from one student's. Taking a class for one student would hide people's
 * work, while the opposite mistake only adds rows, so in doubt it is a class.
 */
import { decodeText } from '../../../core/files.ts';
import { SETTINGS_FILE } from '../../../core/settings.ts';
import {
  isArchive,
  isDocument,
  isSource,
  librariesAmong,
  MOST_SOURCES,
  mayBeWork,
  orElse,
  readSmall,
} from './contents.ts';
import type { Entry } from './entry.ts';
import {
  isClassName,
  isHandInName,
  isPartName,
  numberIn,
  originalOf,
  stemOf,
  studentOf,
} from './names.ts';
import { siteName } from './sites.ts';

/** How many spare programs one student's folder may plausibly hold. */
export const MAX_SPARE_PROGRAMS = 3;

/**
 * Says why these entries of a folder or zip are a class's, or nothing if they are one student's.
 * `among` counts the entries of the class that it lies in, if any. Inside a class, stronger signs are needed.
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
  if (entries.some(namesEntry)) return undefined;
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
    if (isPart(entry, work, libraries)) return false;
    return entry.type !== 'folder' || isBare || holdsWork(entry);
  });
  const likelyOwn = inside || personal || holder.type === 'file';
  const allowed =
    sources.length === 0 ? 1 : Math.max(1, libraries.size, likelyOwn ? MAX_SPARE_PROGRAMS : 0);
  // Among many students, a folder with a few programs is one more student's, and not a section.
  const most = rivals.filter(isArchive).length > 1 ? allowed : Math.max(allowed, among);
  return rivals.length > most ? 'it holds separate programs' : undefined;
}

/** The loose programs of what was taken for one student's zip, if they could be a small class's. */
export function separatePrograms(holder: Entry, entries: readonly Entry[]): string[] {
  if (isHandInName(holder.name) || entries.some(namesEntry)) return [];
  const work = entries.filter(mayBeWork);
  const libraries = librariesAmong(work);
  const programs = work.filter((entry) => isSource(entry) && !isPart(entry, work, libraries));
  return programs.length > 1 ? programs.map(({ name }) => name) : [];
}

function isPart(entry: Entry, work: readonly Entry[], libraries: ReadonlySet<string>): boolean {
  return libraries.has(entry.name) || isPartName(entry.name) || isCopy(entry, work);
}

/** A `dotcade.json` that names an entry file shows that the programs beside it are one person's. */
function namesEntry(entry: Entry): boolean {
  const bytes = entry.name === SETTINGS_FILE ? readSmall(entry) : undefined;
  return bytes !== undefined && decodeText(bytes).includes('"entry"');
}

/** How many students a course site has named among these entries. */
export function siteStudents(entries: readonly Entry[]): number {
  return new Set(entries.flatMap(({ name }) => siteName(name)?.owner ?? [])).size;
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

function holdsWork(folder: Entry, depth = 4): boolean {
  return orElse(folder.list, []).some((entry) =>
    entry.type === 'folder'
      ? depth > 0 && holdsWork(entry, depth - 1)
      : isSource(entry) || isArchive(entry),
  );
}
