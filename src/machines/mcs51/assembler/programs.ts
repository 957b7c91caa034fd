/** Tells which of a folder's assembly files are programs, from a quick look that assembles nothing. */
import { decodeText, type Folder } from '../../../core/files.ts';
import { hasExtension } from '../../../core/kind.ts';
import { ASSEMBLY_EXTENSIONS, isAssembly } from '../assembly-signs.ts';
import { PROJECT_FILE, readProjects } from '../keil/project.ts';
import { folderOfPath } from '../paths.ts';

const STARTS = /^[^;\n]*\b(?:ORG|(?:CSEG|CODE)\s+AT)\s+(?:0+H?|0x0+|RESET)\b/im;
const HAS_ORIGIN = /^[^;\n]*\bORG\b/im;

const textOf = (folder: Folder, path: string): string =>
  decodeText(folder.read(path) ?? new Uint8Array());
const nameOf = (path: string): string => path.replace(/^.*[\\/]/, '').toLowerCase();

/** The files that a program could start from, the likeliest first. `named` may be a project file. */
export function findEntries(folder: Folder, named?: string): string[] {
  const isProject = named !== undefined && PROJECT_FILE.test(named);
  const listed = readProjects(folder, named).flatMap(({ files }) =>
    files.flatMap((file) => file.path ?? []),
  );
  const mayBe = (path: string): boolean =>
    hasExtension(path, ASSEMBLY_EXTENSIONS) || !nameOf(path).includes('.');
  const paths = isProject
    ? listed
    : folder
        .paths()
        .filter(
          (path) => mayBe(path) && (/\.a51$/i.test(path) || isAssembly(textOf(folder, path))),
        );
  const texts = new Map(paths.map((path) => [path, textOf(folder, path)]));
  const included = [...texts.values()].flatMap((text) =>
    Array.from(text.matchAll(/^\s*[$#.]?\s*include\W+([^)"'>\r\n;]+)/gim), ([, name]) =>
      nameOf(name.trim()),
    ),
  );
  const merits = (path: string): number[] => {
    const text = texts.get(path) ?? '';
    const tests = [!included.includes(nameOf(path)), isAssembly(text), listed.includes(path)];
    return [
      ...tests.map(Number),
      Number(STARTS.test(text) || HAS_ORIGIN.test(text)),
      -path.split('/').length,
      Number(STARTS.test(text)),
      Number(/^main\./.test(nameOf(path))),
      text.length,
    ];
  };
  const ranked = paths.map((path) => ({ path, merits: merits(path) }));
  ranked.sort((a, b) => a.merits.map((merit, i) => b.merits[i] - merit).find(Boolean) ?? 0);
  return ranked.map(({ path }) => path);
}

/** The file that makes a name `PUBLIC`: one beside the entry, if there are several. */
export function findPublisher(folder: Folder, entry: string, name: string): string | undefined {
  const publishes = (path: string): boolean =>
    Array.from(
      textOf(folder, path)
        .toUpperCase()
        .matchAll(/^\s*PUBLIC\s([^;\r\n]*)/gm),
    ).some(([, list]) => list.split(/[\s,]+/).includes(name));
  const all = folder
    .paths()
    .filter((path) => hasExtension(path, ASSEMBLY_EXTENSIONS) && publishes(path));
  return all.find((path) => folderOfPath(path) === folderOfPath(entry)) ?? all[0];
}
