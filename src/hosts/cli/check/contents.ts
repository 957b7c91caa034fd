/** What an entry among the submissions holds, from its name and a quick look at its text. */
import { folderOf } from '../../../core/files.ts';
import type { SourceSurvey } from '../../../core/kind.ts';
import { isNamedLikeProgram, isProgramFile, kindsNamed } from '../../../load/kinds.ts';
import { isZip } from '../../../load/open.ts';
import { loadSurvey } from '../../../load/survey.ts';
import type { Entry } from './entry.ts';
import { isHandInName, isOtherArchive } from './names.ts';

/** No student's program has more files side by side, so past this none is read to find out. */
export const MOST_SOURCES = 60;
const MOST_SOURCE_BYTES = 1024 * 1024;

const surveyFolder = await loadSurvey();

/** Whether an entry is named like a program or a hand-in. */
export function mayBeWork(entry: Entry): boolean {
  const { name, type } = entry;
  if (type !== 'file' || isArchive(entry) || isHandInName(name)) return true;
  // An editor may have added its own ending, as in main.asm.txt.
  return isNamedLikeProgram(name.replace(/\.(txt|rtf|docx?|pdf)$/i, ''));
}

export function isSource(entry: Entry): boolean {
  const { name, type } = entry;
  if (type !== 'file' || !isNamedLikeProgram(name)) return false;
  // Faulty source is still a student's work, but a file such as a memory dump only goes with it.
  const mayBeByProduct = kindsNamed(name).some(({ form }) => form === 'by-product');
  return (
    !mayBeByProduct || isProgramFile({ paths: () => [name], read: () => readSmall(entry) }, name)
  );
}

export function isDocument(entry: Entry): boolean {
  return entry.type === 'file' && !isSource(entry) && !isArchive(entry);
}

export function isArchive({ name, type }: Entry): boolean {
  return type === 'file' && (isZip(name) || isOtherArchive(name));
}

/** The entries that may be a whole program. If any has a `main`, sources without one are left out. */
export function programsAmong(work: readonly Entry[]): Entry[] {
  if (work.length < 2) return [...work];
  const libraries = librariesAmong(work);
  const survey = surveyOf(work);
  const hasMain = ({ name }: Entry): boolean => survey.hasMain(name);
  const needsMain = work.some(hasMain);
  return work.filter(
    (entry) => !libraries.has(entry.name) && (!needsMain || !isSource(entry) || hasMain(entry)),
  );
}

/** The sources and folders that a source includes or links to, and that hold no program. */
export function librariesAmong(work: readonly Entry[]): Set<string> {
  if (work.length < 2 || !work.some(isSource)) return new Set();
  const survey = surveyOf(work);
  const paths = survey.entries();
  const used = paths
    .flatMap((path) => [...survey.included(path), ...survey.linked(path)])
    .filter((path) => !survey.hasMain(path));
  const tops = new Set(paths.flatMap((path) => survey.includePaths(path).map(firstPart)));
  const folders = work.filter(({ name, type, list }) => {
    if (type !== 'folder' || !tops.has(name)) return false;
    const inner = surveyOf(orElse(list, []));
    return !inner.entries().some((path) => inner.hasMain(path));
  });
  return new Set([...used, ...folders.map(({ name }) => name)]);
}

/** A file beside this source that it includes, and that is not another's program. */
export function includedNeighbour(source: Entry, entries: readonly Entry[]): Entry | undefined {
  if (!isSource(source)) return undefined;
  const included = surveyOf([source])
    .includePaths(source.name)
    .map((path) => firstPart(path).toLowerCase());
  return entries
    .filter(({ name }) => included.includes(name.toLowerCase()))
    .find((entry) => !surveyOf([entry]).hasMain(entry.name));
}

function firstPart(path: string): string {
  return path.split('/')[0];
}

function surveyOf(entries: readonly Entry[]): SourceSurvey {
  const sources = entries.filter(isSource).slice(0, MOST_SOURCES);
  const readable = sources.flatMap((entry): [string, Uint8Array][] => {
    const bytes = readSmall(entry);
    return bytes ? [[entry.name, bytes]] : [];
  });
  return surveyFolder(folderOf(new Map(readable)));
}

export function readSmall(entry: Entry, most = MOST_SOURCE_BYTES): Uint8Array | undefined {
  return orElse(() => (entry.size() > most ? undefined : entry.read()), undefined);
}

/** A file that cannot be read counts as no evidence. Its own row will say what is wrong with it. */
export function orElse<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch {
    return otherwise;
  }
}
