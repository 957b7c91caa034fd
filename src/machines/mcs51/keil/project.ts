/** Reads a µVision project: `.uvproj`, which is XML, or the older `.uv2`. */
import { decodeText, type Folder } from '../../../core/files.ts';
import { findPath, folderOfPath } from '../paths.ts';

export const PROJECT_FILE = /\.(?:uvproj|uv2)$/i;

export interface KeilProjectFile {
  /** As the project file has it. */
  readonly listed: string;
  /** Its path in the folder, if it is there. */
  readonly path: string | undefined;
  readonly type: 'c' | 'assembly' | 'library';
}

export interface KeilProject {
  readonly path: string;
  /** Without Keil's start-up code, since SDCC has its own. */
  readonly files: readonly KeilProjectFile[];
  /** As listed, from the project file's folder. */
  readonly includeFolders: readonly string[];
  /** Such as `DEBUG` or `FOSC=11059200`. */
  readonly defines: readonly string[];
  readonly isLarge: boolean;
  /** Such as `AT89C52`. */
  readonly device: string;
}

const TYPES: Readonly<Record<string, KeilProjectFile['type']>> = {
  1: 'c',
  2: 'assembly',
  3: 'library',
  4: 'library',
};
const ENTITIES: Readonly<Record<string, string>> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
};

/** The contents of each element of this name. */
function elements(xml: string, name: string): string[] {
  return xml
    .split(`<${name}>`)
    .slice(1)
    .map((rest) => rest.split(`</${name}>`, 1)[0]);
}

function textOf(xml: string, name: string): string {
  return (elements(xml, name)[0] ?? '')
    .replace(/&(\w+);/g, (all, entity) => ENTITIES[entity] ?? all)
    .trim();
}

/** Of several targets, it reads the first. */
export function readProject(folder: Folder, path: string): KeilProject {
  const text = decodeText(folder.read(path) ?? new Uint8Array());
  const target = text.split('<TargetName>')[1] ?? '';
  const isBuilt = (xml: string): boolean =>
    textOf(xml.split('<Files>')[0], 'IncludeInBuild') !== '0';
  const listing = [
    ...elements(target, 'Group')
      .filter(isBuilt)
      .flatMap((group) => elements(group, 'File'))
      .filter(isBuilt)
      .map((file) => [textOf(file, 'FileType'), textOf(file, 'FilePath')]),
    ...Array.from(text.matchAll(/^File \d+,(\d+),<([^>]*)>/gm), ([, type, listed]) => [
      type,
      listed,
    ]),
  ];
  const home = folderOfPath(path);
  const files = listing
    .filter(
      ([type, listed]) =>
        Object.hasOwn(TYPES, type) && !/(?:^|[\\/])start(?:up|\w*)\.a51$/i.test(listed),
    )
    .map(([type, listed]) => ({
      listed,
      path: findListed(folder, home, listed),
      type: TYPES[type],
    }));
  const compiler = elements(target, 'C51')[0] ?? '';
  return {
    path,
    files,
    includeFolders: textOf(compiler, 'IncludePath')
      .split(';')
      .filter(Boolean)
      .map((each) => `${home}${each.trim()}/`),
    defines: textOf(compiler, 'Define').match(/[A-Za-z_]\w*(?:=[\w.]*)?/g) ?? [],
    device: textOf(target, 'Device'),
    isLarge: Number(textOf(target, 'MemoryModel')) > 0,
  };
}

/** The project that `entry` is, or else every project in the folder. */
export function readProjects(folder: Folder, entry?: string): KeilProject[] {
  const paths = entry !== undefined && PROJECT_FILE.test(entry) ? [entry] : folder.paths();
  return paths.filter((path) => PROJECT_FILE.test(path)).map((path) => readProject(folder, path));
}

/**
 * The parts of the folder above its own that a project takes files from, in lower case: `user/` for
 * `..\User\main.c`, and an empty one for `..\main.c`.
 */
export function foldersAbove({ files, includeFolders }: KeilProject): string[] {
  return [...files.map(({ listed }) => listed), ...includeFolders].flatMap((written) => {
    const path = written.toLowerCase().replace(/[\\/]+/g, '/');
    const match = /^(?:\.\/)?\.\.\/(?!\.\.\/)([^/]+\/)?/.exec(path);
    return match ? [match[1] ?? ''] : [];
  });
}

/** A path from the author's own disk, such as `D:\work\lcd.c`, may name a file that came along. */
function findListed(folder: Folder, home: string, listed: string): string | undefined {
  return findPath(folder, home + listed) ?? findPath(folder, home + listed.replace(/^.*[\\/]/, ''));
}
