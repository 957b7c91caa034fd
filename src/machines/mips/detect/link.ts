/** Which files of a folder make the program. */
import { directoryOf } from '../find-file.ts';
import {
  definedIn,
  definesMain,
  exportedBy,
  namesIn,
  type Outlines,
  type OutlineUnit,
} from './outline.ts';

const DEVICE = /0xffff0|\b0xffff\b|0x1000_?8000/i;
const CALL = /\b(syscall|jal)\b/i;
const CALLED = /\bjal[ \t]+([\w.$]+)/gi;
const LINKING_DIRECTIVE = /\.(globl|global|extern|ktext|include)\b/i;
const SPARE_COPY_NAME =
  /copy|backup|draft|scratch|(?<![a-z])(old|bak)(?![a-z])|starter|template|skeleton|example|demo|test|lab|\(\d+\)/i;

/** The entry and every other source beside it, as MARS's "assemble all files" takes them. */
export function wholeFolder(outlines: Outlines, entry: string): string[] {
  const beside = (path: string): boolean => directoryOf(path) === directoryOf(entry);
  return [entry, ...outlines.sourcePaths().filter((path) => path !== entry && beside(path))];
}

/**
 * The entry, and those files beside it that declare a global label which it needs, directly or
 * not. Other programs and spare copies are left out.
 */
export function linkedFiles(outlines: Outlines, entry: string): string[] {
  const libraries = librariesBeside(outlines, entry).map((unit) => ({
    unit,
    exported: exportedBy(unit.code),
  }));
  const linked = [outlines.unit(entry)];
  const known = exportedBy(linked[0].code);
  for (const { code } of linked) {
    const own = definedIn(code);
    for (const name of namesIn(code)) {
      if (own.has(name) || known.has(name)) continue;
      const library = libraries.find(({ exported }) => exported.has(name));
      if (!library) continue;
      linked.push(library.unit);
      for (const each of library.exported) known.add(each);
    }
  }
  const others = linked.slice(1).map(({ path }) => path);
  return [entry, ...others.sort()];
}

/** A file beside the entry that holds an exception handler and is no program itself. */
export function handlerFile(outlines: Outlines, entry: string): string | undefined {
  const isHandler = ({ code }: OutlineUnit): boolean =>
    /\.ktext\b/i.test(code) && !definesMain(code);
  return librariesBeside(outlines, entry).find(isHandler)?.path;
}

/** Files that others include come last, and so do long names, which copies have. */
function librariesBeside(outlines: Outlines, entry: string): OutlineUnit[] {
  const own = new Set(outlines.unit(entry).files.map(({ path }) => path));
  const units = wholeFolder(outlines, entry)
    .filter((path) => !own.has(path) && LINKING_DIRECTIVE.test(outlines.text(path)))
    .map((path) => outlines.unit(path))
    .filter(({ code }) => !exportedBy(code).has('main'));
  const included = includedBy(units);
  const rank = ({ path }: OutlineUnit): number => (included.has(path) ? 1000 : 0) + path.length;
  return units.sort((a, b) => rank(a) - rank(b));
}

function includedBy(units: readonly OutlineUnit[]): Set<string> {
  return new Set(units.flatMap(({ files }) => files.slice(1).map(({ path }) => path)));
}

/** A folder's sources, the likeliest entry first. */
export function rankEntries(outlines: Outlines): string[] {
  const readme = outlines
    .readmes('')
    .flatMap(({ lines }) => lines)
    .join('\n')
    .toLowerCase();
  const units = outlines.sourcePaths().map((path) => outlines.unit(path));
  const included = includedBy(units);
  const drawingFolders = new Set(
    units.filter(({ code }) => DEVICE.test(code)).map(({ path }) => directoryOf(path)),
  );
  const calledFromOutside = new Set(
    units.flatMap(({ code }) => {
      const own = definedIn(code);
      return Array.from(code.matchAll(CALLED), (match) => match[1]).filter(
        (name) => !own.has(name),
      );
    }),
  );
  const score = ({ path, code, files }: OutlineUnit): number => {
    const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
    const hasMain = definesMain(code);
    const isMain = /^main\./.test(name);
    const exported = exportedBy(code);
    const leads = isMain || exported.has('main');
    const callsOut = code.search(CALLED) >= 0 && drawingFolders.has(directoryOf(path));
    const draws = DEVICE.test(code) || (leads && callsOut);
    const isCalled = [...exported].some((each) => calledFromOutside.has(each));
    const signs: [boolean, number][] = [
      [included.has(path), -100],
      [!CALL.test(code), -100],
      [!hasMain && /\.(globl|global|ktext)\b/i.test(code), -4],
      [isCalled && !leads, -12],
      [draws, 8],
      [hasMain, 3],
      [isMain, 6],
      [readme.includes(name), 2],
      [SPARE_COPY_NAME.test(path), -4],
    ];
    const size = files.reduce((sum, file) => sum + file.comments.length, 0);
    const depth = path.split('/').length;
    return signs.reduce((sum, [is, worth]) => sum + (is ? worth : 0), Math.log2(size) - depth);
  };
  const scores = new Map(units.map((unit) => [unit.path, score(unit)]));
  return [...scores].sort((a, b) => b[1] - a[1]).map(([path]) => path);
}
