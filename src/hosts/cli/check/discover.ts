/** From the command line's arguments to a list of submissions, with an account of how. */

import { basename, dirname } from 'node:path';
import { UsageError } from '../../../core/diagnostic.ts';
import { groupBy } from '../../../core/group-by.ts';
import { LIMITS } from '../../../load/limits.ts';
import { isZip } from '../../../load/open.ts';
import { byName, type Entry, listZip, namedEntry } from './entry.ts';
import { isArchive, isDocument, isSource, mayBeWork, orElse, signOfClass } from './judge.ts';
import { isClassName, isHandInName, isPartName, siteName, studentOf } from './names.ts';

export interface Submission {
  /** Its file's or folder's name, with as much of its path as sets it apart. */
  readonly name: string;
  readonly student: string;
  /** One file, folder or zip, or several files, each under the name that the student gave it. */
  readonly members: readonly Member[];
  readonly notes: readonly string[];
  /** It is the one source file that was named, so it may use the files beside it. */
  readonly alone?: boolean;
}

export interface Member {
  readonly name: string;
  readonly entry: Entry;
}

export interface Batch {
  readonly submissions: readonly Submission[];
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

export function discover(paths: readonly string[], how: Discovery): Batch {
  const notes: string[] = [];
  const found = paths.map((path) => {
    const submissions = new Search(how, notes).argument(path, paths.length === 1);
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
      return { ...each, name: path, student: isNamed ? each.student : studentOf(folder) };
    }),
  );
  return { submissions: withNamesakes(all.sort(byName)), notes };
}

class Search {
  readonly #how: Discovery;
  readonly #notes: string[];

  constructor(how: Discovery, notes: string[]) {
    this.#how = how;
    this.#notes = notes;
  }

  argument(path: string, isOnly: boolean): Submission[] {
    const entry = namedEntry(path);
    const { as } = this.#how;
    if (entry.type !== 'folder' && !isZip(entry.name)) {
      return [{ ...submissionOf([entry], ''), alone: isOnly && isSource(entry) }];
    }
    if (as === 'single') return [submissionOf([entry], '')];
    if (entry.type === 'file' && (as || isClassName(entry.name))) requireWhole(entry, path);
    if (as === 'class') return this.#rows(this.#list(entry), '', MOST_DEPTH);

    const found = this.#asClass(entry, 0, 0);
    if (!found) {
      if (isOnly)
        this.#notes.push(`${path} was taken as one submission. If it is a class, add --class.`);
      return [submissionOf([entry], '')];
    }
    this.#notes.push(
      `${path} was taken as a class, because ${found.why}. If it is one submission, add --single.`,
    );
    return this.#rows(found.entries, '', 0);
  }

  /** Looks through any folders and zips that only wrap the class. */
  #asClass(
    holder: Entry,
    depth: number,
    among: number,
  ): { entries: Entry[]; why: string } | undefined {
    if (depth >= MOST_DEPTH || (among > 0 && isHandInName(holder.name))) return undefined;
    // A student's zip within a zip is unpacked only in a worker, where a bomb can do no harm.
    const isSafe = holder.disk !== undefined || (depth === 1 && isClassName(holder.name));
    if (holder.type !== 'folder' && !(isArchive(holder) && isSafe)) return undefined;
    const entries = orElse(() => this.#list(holder), []);
    const why = signOfClass(holder, entries, among);
    const work = entries.filter(mayBeWork);
    const isStudents = why !== undefined || isHandInName(holder.name);
    const wrapped =
      work.length === 1 && this.#asClass(work[0], depth + 1, among || Number(isStudents));
    if (wrapped) {
      this.#leaveOut(entries.filter((entry) => entry !== work[0]).map(({ name }) => name));
      return wrapped;
    }
    return why === undefined ? undefined : { entries, why };
  }

  #rows(entries: readonly Entry[], prefix: string, depth: number): Submission[] {
    const groups = groupsOf(entries);
    const taken = new Set(groups.flat());
    this.#leaveOut(entries.filter((entry) => !taken.has(entry)).map(({ name }) => prefix + name));
    return groups.flatMap((group) => {
      const inner = group.length === 1 && this.#asClass(group[0], depth + 1, groups.length);
      if (!inner) return [submissionOf(group, prefix)];
      const name = prefix + group[0].name;
      this.#notes.push(`${name} was taken as several submissions, because ${inner.why}.`);
      return this.#rows(inner.entries, `${name}/`, depth + 1);
    });
  }

  #list(holder: Entry): Entry[] {
    const entries = holder.type === 'folder' ? holder.list() : listZip(holder);
    return entries.filter(({ disk }) => !disk || !this.#how.own.has(disk));
  }

  #leaveOut(names: readonly string[]): void {
    if (names.length > 0) this.#notes.push(`Left out, as no one's program: ${names.join(', ')}.`);
  }
}

/** A class's zip that cannot be read is the grader's problem, and no student's failure. */
function requireWhole(zip: Entry, path: string): void {
  if (zip.size() > LIMITS.zipBytes) {
    throw new UsageError(`${path} is too large to read as a zip. Unpack it, and name the folder.`);
  }
  listZip(zip);
}

/** The entries of each submission. Two zips or folders are never put together. */
function groupsOf(entries: readonly Entry[]): Entry[][] {
  const isWhole = (entry: Entry): boolean => entry.type !== 'file' || isArchive(entry);
  const fromSite = entries.filter(({ name }) => siteName(name));
  const groups = [...groupBy(fromSite, ({ name }) => siteName(name)?.handIn).values()].flatMap(
    (group) => {
      const [first, ...others] = group.filter(isWhole);
      const loose = group.filter((entry) => !isWhole(entry));
      return [first ? [first, ...loose] : loose, ...others.map((entry) => [entry])];
    },
  );
  const rest = entries.filter(({ name }) => !siteName(name));
  const programs = rest.filter((entry) => !isDocument(entry)).map((each) => [each]);
  const byStudent = groupBy(programs, ([{ name }]) => studentOf(name));
  for (const entry of rest.filter(isDocument)) {
    // Such as jdoe-README.txt beside jdoe.asm.
    const owners = byStudent.get(studentOf(entry.name.replace(/[\s_.-]*read-?me/i, '')));
    if (owners?.length === 1) owners[0].push(entry);
    else if (mayBeWork(entry)) groups.push([entry]);
  }
  return [...groups, ...programs];
}

function submissionOf(entries: readonly Entry[], prefix: string): Submission {
  const site = siteName(entries[0].name);
  const name = entries.length > 1 && site ? site.handIn : entries[0].name;
  const members = entries.map((entry) => ({
    name: (entry.type === 'file' && siteName(entry.name)?.file) || entry.name,
    entry,
  }));
  const notes = [
    ...(entries.some((entry) => siteName(entry.name)?.late) ? ['It was handed in late.'] : []),
    ...(entries.length > 1 ? [`It came as ${entries.map((each) => each.name).join(', ')}.`] : []),
  ];
  const isNameless = prefix !== '' && !site && isPartName(name);
  const student = studentOf(isNameless ? prefix.slice(0, -1) : entries[0].name);
  return { name: prefix + name, student, members, notes };
}

/** Gives each a name of its own, and tells the grader where a student has more than one row. */
function withNamesakes(submissions: readonly Submission[]): Submission[] {
  const names = groupBy(submissions, ({ name }) => name);
  const named = submissions.map((each) => {
    const place = names.get(each.name)?.indexOf(each);
    return place ? { ...each, name: `${each.name} #${place + 1}` } : each;
  });
  const students = groupBy(named, ({ student }) => student.toLowerCase());
  return named.map((each) => {
    const count = students.get(each.student.toLowerCase())?.length ?? 1;
    const note = `It is one of ${count} submissions under the name ${each.student}.`;
    return count > 1 ? { ...each, notes: [...each.notes, note] } : each;
  });
}
