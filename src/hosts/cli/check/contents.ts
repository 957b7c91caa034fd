/** What an entry among the submissions holds, from its name and a quick look at its text. */
import { folderOf } from '../../../core/files.ts';
import { isHexFile, isProgramFile } from '../../../load/kinds.ts';
import { isZip } from '../../../load/open.ts';
import { linkedFiles } from '../../../machines/mips/detect/link.ts';
import { definesMain, Outlines } from '../../../machines/mips/detect/outline.ts';
import { resolvePath } from '../../../machines/mips/find-file.ts';
import type { Entry } from './entry.ts';
import { isHandInName, isOtherArchive, isProgram } from './names.ts';

/** No student's program has more files side by side, so past this none is read to find out. */
export const MOST_SOURCES = 60;
const MOST_SOURCE_BYTES = 1024 * 1024;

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
export function librariesAmong(work: readonly Entry[]): Set<string> {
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
