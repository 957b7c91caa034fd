/** From the command line's arguments to a list of submissions, with an account of how. */

import { basename, dirname } from 'node:path';
import { UsageError } from '../../../core/diagnostic.ts';
import { groupBy } from '../../../core/group-by.ts';
import { LIMITS } from '../../../load/limits.ts';
import { isZip } from '../../../load/open.ts';
import { legacyReadings } from '../../../load/zip-names.ts';
import { separatePrograms, signOfClass, siteStudents } from './class-or-student.ts';
import { includedNeighbour, isArchive, isSource, mayBeWork, orElse } from './contents.ts';
import { withDistinctNames } from './distinct-names.ts';
import { byName, type Entry, listZip, namedEntry } from './entry.ts';
import { loneHandIn, plainStudent, type StudentWork, sortByStudent } from './hand-ins.ts';
import { isClassName, isHandInName, isPartName } from './names.ts';
import { siteName } from './sites.ts';

/** Its name is its file's or folder's, with as much of its path as sets it apart. */
export interface NamedSubmission extends StudentWork {
  /** It is the one source file that was named, so it may use the files beside it. */
  readonly alone?: boolean;
}

export interface Batch {
  readonly submissions: readonly NamedSubmission[];
  /** What each folder or zip was taken for, and what was left out. */
  readonly notes: readonly string[];
}

export interface Discovery {
  /** What the user says that each argument is. */
  readonly as?: 'class' | 'single';
  /** The real paths of the reports and the rubric, which may lie among the submissions. */
  readonly own: ReadonlySet<string>;
}

const MOST_DEPTH = 4;

export function discover(given: readonly string[], how: Discovery): Batch {
  const notes: string[] = [];
  // A shell turns download/* into an argument for each file, though several may be one student's.
  const isDownloaded = (path: string): boolean =>
    given.length > 1 && !how.as && siteName(basename(path)) !== undefined;
  const downloads = [...groupBy(given.filter(isDownloaded), dirname).values()].flatMap(
    (files) => sortByStudent(files.map(namedEntry)).handIns,
  );
  const paths = given.filter((path) => !isDownloaded(path));
  const found = paths.map((path) => {
    const submissions = new Search(how, notes).argument(path, given.length === 1);
    if (submissions.length === 0) throw new UsageError(`There are no submissions in ${path}.`);
    return submissions;
  });
  const names = groupBy(found.flat(), ({ name }) => name);
  const all = found.flatMap((submissions, i) =>
    submissions.map((each) => {
      if (names.get(each.name)?.length === 1) return each;
      const path = paths[i].replace(/[\\/]+$/, '');
      const isWhole = submissions.length === 1 && path.endsWith(each.name);
      if (!isWhole) return { ...each, name: `${path}/${each.name}` };
      // With ann/main.asm and bob/main.asm, it is the folders that name the students.
      const folder = basename(dirname(path));
      const isNamed =
        isHandInName(each.name) ||
        folder === '.' ||
        paths.indexOf(paths[i]) !== paths.lastIndexOf(paths[i]);
      return { ...each, name: path, ...(!isNamed && plainStudent(folder)) };
    }),
  );
  return { submissions: withDistinctNames([...all, ...downloads].sort(byName)), notes };
}

class Search {
  readonly #how: Discovery;
  readonly #notes: string[];

  constructor(how: Discovery, notes: string[]) {
    this.#how = how;
    this.#notes = notes;
  }

  argument(path: string, isOnly: boolean): NamedSubmission[] {
    const entry = namedEntry(path);
    const { as } = this.#how;
    if (entry.type !== 'folder' && !isZip(entry.name)) {
      return [{ ...loneHandIn(entry), alone: isOnly && isSource(entry) }];
    }
    if (as === 'single') return [loneHandIn(entry)];
    if (entry.type === 'file' && (as || isClassName(entry.name))) requireWhole(entry, path);
    if (as === 'class') return this.#rows(this.#unwrapped(entry), '', 0);

    const found = this.#asClass(entry, 0, 0);
    if (!found) return [isOnly ? this.#asOne(entry, path) : loneHandIn(entry)];
    this.#notes.push(
      `${path} was taken as a class, because ${found.why}. If it is one submission, add --single.`,
    );
    return this.#rows(found.entries, '', 0);
  }

  /**
   * Takes the only argument as one student's, as it shows no sign of a class. A small zip may be a
   * class even so.
   */
  #asOne(entry: Entry, path: string): NamedSubmission {
    const entries = entry.type === 'file' ? orElse(() => this.#list(entry), []) : [];
    const programs = separatePrograms(entry, entries).join(', ');
    const despite = programs && `, though it holds the separate programs ${programs}`;
    this.#notes.push(
      `${path} was taken as one submission${despite}. If it is a class, add --class.`,
    );
    const doubt = `${programs} may be different students'. Add --class or --single.`;
    return { ...loneHandIn(entry), ...(programs && { doubt }) };
  }

  /**
   * The entries of what the user calls a class. If it holds only a folder or zip of a class, that
   * one's entries.
   */
  #unwrapped(holder: Entry): Entry[] {
    const entries = this.#list(holder);
    const work = entries.filter(mayBeWork);
    const inner = work.length === 1 && !isHandInName(work[0].name) && this.#asClass(work[0], 1, 0);
    return inner ? [...inner.entries, ...entries.filter((entry) => entry !== work[0])] : entries;
  }

  /** Looks through any folders and zips that only wrap the class. */
  #asClass(
    holder: Entry,
    depth: number,
    among: number,
  ): { entries: Entry[]; why: string } | undefined {
    if (depth >= MOST_DEPTH || (among > 0 && isHandInName(holder.name))) return undefined;
    // A student's zip within a zip is unpacked only in a worker, where a zip bomb can do no harm.
    const isSafe = holder.disk !== undefined || (depth === 1 && isClassName(holder.name));
    if (holder.type !== 'folder' && !(isArchive(holder) && isSafe)) return undefined;
    const entries = orElse(() => this.#list(holder), []);
    const why = signOfClass(holder, entries, among);
    const work = entries.filter(mayBeWork);
    const isStudents = why !== undefined || isHandInName(holder.name);
    const wrapped =
      work.length === 1 && this.#asClass(work[0], depth + 1, among || Number(isStudents));
    if (wrapped) {
      const beside = entries.filter((entry) => entry !== work[0]);
      return { ...wrapped, entries: [...wrapped.entries, ...beside] };
    }
    return why === undefined ? undefined : { entries, why };
  }

  #rows(entries: readonly Entry[], prefix: string, depth: number): NamedSubmission[] {
    const { handIns, courseFiles } = sortByStudent(entries);
    if (courseFiles.length > 0) {
      const names = courseFiles.map(({ name }) => prefix + name).join(', ');
      this.#notes.push(`Left out, as the course's own files: ${names}.`);
    }
    return handIns.flatMap((handIn) => {
      const [{ entry }, ...others] = handIn.members;
      const inner = others.length === 0 && this.#asClass(entry, depth + 1, handIns.length);
      // Under --class, a row is never split on a guess, but only by the names that a course site
      // gave.
      if (!inner || (this.#how.as && siteStudents(inner.entries) < 2)) {
        const needed = includedNeighbour(entry, entries)?.name;
        const unseen = `It includes ${needed}, which is not among its own files. Give each student a folder with a copy.`;
        return [placed(needed ? { ...handIn, doubt: unseen } : handIn, prefix)];
      }
      const name = prefix + entry.name;
      this.#notes.push(`${name} was taken as several submissions, because ${inner.why}.`);
      return this.#rows(inner.entries, `${name}/`, depth + 1);
    });
  }

  #list(holder: Entry): Entry[] {
    const entries = holder.type === 'folder' ? holder.list() : listZip(holder);
    return entries.filter(({ disk }) => !disk || !this.#how.own.has(disk));
  }
}

/** A class's zip that cannot be read is the grader's problem, and no student's failure. */
function requireWhole(zip: Entry, path: string): void {
  if (zip.size() > LIMITS.zipBytes) {
    throw new UsageError(`${path} is too large to read as a zip. Unpack it, and name the folder.`);
  }
  listZip(zip);
}

/** A hand-in that lies in the folder `prefix` of its class. */
function placed(handIn: StudentWork, prefix: string): NamedSubmission {
  const { name, members, notes } = handIn;
  const isNameless = prefix !== '' && !siteName(members[0].entry.name) && isPartName(name);
  const { student, submitters } = isNameless ? plainStudent(prefix.slice(0, -1)) : handIn;
  const readings = members[0].entry.isLegacy ? legacyReadings(student) : [];
  const garbled = `The zip does not state this name's code page. It may be ${readings.join(', ')}.`;
  return {
    ...handIn,
    name: prefix + name,
    student,
    submitters,
    notes: readings.length > 0 ? [...notes, garbled] : notes,
  };
}
