/** The rubric's own files, laid over a student's. */

import { LoadError, quote, UsageError } from '../core/diagnostic.ts';
import { type Folder, folderOf, foldPath } from '../core/files.ts';
import type { SourceSurvey } from '../core/kind.ts';
import type { Choices } from '../core/settings.ts';
import { isNamedLikeProgram } from '../load/kinds.ts';

/** Files by their paths, as text or bytes. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

export interface Supplied {
  /** Files that are put beside the student's program. They replace any of the same name. */
  readonly files?: Files;
  /** The one of `files` that the program starts from, such as a test driver. */
  readonly main?: string;
}

interface StudentsProgram {
  readonly entry: string | undefined;
  readonly set: Choices;
  readonly survey: SourceSurvey;
  surveyOf(folder: Folder): SourceSurvey;
}

export interface Combined {
  readonly folder: Folder;
  /** The file to start from. */
  readonly start: string;
  /** The settings without `entry`, which has been used. */
  readonly choices: Choices;
  readonly suppliedFiles: ReadonlySet<string>;
}

export function filesToFolder(files: Files): Folder {
  const bytesOf = (content: string | Uint8Array): Uint8Array =>
    typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return folderOf(new Map(Object.entries(files).map(([path, each]) => [path, bytesOf(each)])));
}

/** Names are compared as Windows and macOS compare them. */
function foldedName(path: string): string {
  return foldPath(path.replace(/^.*\//, ''));
}

function without(folder: Folder, isHidden: (path: string) => boolean): Folder {
  return {
    paths: () => folder.paths().filter((path) => !isHidden(path)),
    read: (path) => (isHidden(path) ? undefined : folder.read(path)),
  };
}

/** A student's folder less every file, at any depth, that is named like one of the rubric's. */
export function withoutNamesakes(folder: Folder, files: Files): Folder {
  return without(folder, isNamesakeOf(files));
}

function isNamesakeOf(files: Files): (path: string) => boolean {
  const names = new Set(Object.keys(files).map(foldedName));
  return (path) => names.has(foldedName(path));
}

/** Says so, if the student's only program is among those that `withoutNamesakes` left out. */
export function replacedProgram(all: Folder, left: Folder, named?: string): string | undefined {
  const programs = named === undefined ? all.paths().filter(isNamedLikeProgram) : [named];
  const kept = new Set(left.paths());
  if (programs.length === 0 || programs.some((path) => kept.has(path))) return undefined;
  return `${programs[0]} has the name of one of the course's own files, which takes its place.`;
}

export function hasOwnFiles({ files, main }: Supplied): boolean {
  return files !== undefined || main !== undefined;
}

export function suppliedTo(check: Supplied, rubric: Supplied): Supplied {
  return { files: { ...rubric.files, ...check.files }, main: check.main ?? rubric.main };
}

/**
 * Puts the rubric's files beside the student's entry file. Where that was chosen, and not guessed,
 * the student's other programs are left out, so that `main` can link to none of them.
 */
export function combine(
  students: Folder,
  { files = {}, main }: Supplied,
  { entry, set, survey, surveyOf }: StudentsProgram,
): Combined {
  const [key, fixed] = Object.entries(set).find(([name]) => name.toLowerCase() === 'entry') ?? [];
  const chosen = entry ?? (key && pathNamed(students, String(fixed)));
  const theirs = surveyOf(filesToFolder(files));
  const taken = new Set(Object.keys(files).flatMap((path) => theirs.globals(path)));
  const isReplaced = isNamesakeOf(files);
  // Under another name, a student's file could otherwise be linked in place of the rubric's.
  const clashOf = (path: string): string | undefined =>
    isReplaced(path) ? undefined : survey.globals(path).find((label) => taken.has(label));
  const entries = survey.entries();
  const likeliest = entries.find((path) => main === undefined || !clashOf(path)) ?? entries[0];
  const own = chosen ?? likeliest ?? students.paths().find(isNamedLikeProgram) ?? '';
  for (const file of [own, ...survey.included(own)]) {
    const label = clashOf(file);
    if (!label) continue;
    const message = `${file} makes ${quote(label)} global, which one of the course's own files does.`;
    throw new LoadError([
      { severity: 'error', file, message, remedy: 'Rename or remove that label.' },
    ]);
  }
  const directory = own.replace(/[^/]*$/, '');
  const supplied = filesToFolder(
    Object.fromEntries(Object.entries(files).map(([path, each]) => [directory + path, each])),
  );
  const linked = main !== undefined && chosen ? [own, ...survey.linked(own)] : [];
  const needed = new Set(linked.flatMap((path) => [path, ...survey.included(path)]));
  const isLeftOut = (path: string): boolean =>
    isNamedLikeProgram(path) && ((needed.size > 0 && !needed.has(path)) || !!clashOf(path));
  const leftOut = new Set(students.paths().filter(isLeftOut));
  const rest = without(students, (path) => isReplaced(path) || leftOut.has(path));
  const paths = [...rest.paths(), ...supplied.paths()].sort();
  return {
    folder: { paths: () => paths, read: (path) => supplied.read(path) ?? rest.read(path) },
    start: main === undefined ? own : directory + main,
    choices: Object.fromEntries(Object.entries(set).filter(([name]) => name !== key)),
    suppliedFiles: new Set(supplied.paths()),
  };
}

function pathNamed(folder: Folder, name: string): string {
  const path = folder.paths().find((each) => each.toLowerCase() === name.toLowerCase());
  if (path === undefined) throw new UsageError(`There is no entry file ${quote(name)}.`);
  return path;
}
