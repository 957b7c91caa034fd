import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { foldPath } from '../../../core/files.ts';
import { checkSize } from '../../../load/limits.ts';
import type { ExactFolder } from '../../../machines/mips/find-file.ts';
import { DiskFolder } from '../disk.ts';

/**
 * What a program can read here: the sources named on the command line, their folders, the files
 * named in its own arguments, and the working folder. Paths start from the working folder, so some begin with `..`.
 */
export class ReadableFiles implements ExactFolder {
  readonly working = new DiskFolder('.');
  readonly #named: readonly string[];
  readonly #arguments: readonly string[];
  readonly #folders: ReadonlyMap<string, DiskFolder>;

  constructor(files: readonly string[], programArguments: readonly string[]) {
    this.#named = files.map((file) => this.locate(file));
    this.#arguments = programArguments.filter(isFile).map((file) => this.locate(file));
    const roots = new Set(this.#named.map((file) => dirname(resolve(file))));
    const folders = [...roots].map((root) => [root, new DiskFolder(root)] as const);
    this.#folders = new Map([...folders, [resolve(), this.working]]);
  }

  locate(written: string, from = ''): string {
    return spelledAsOnDisk(pathOf(resolve(from, written)));
  }

  /** The files to assemble: those named, and for a whole project those beside the first. */
  sources(project: boolean): string[] {
    const [main, ...others] = this.#named;
    const beside = (project ? readdirSync(dirname(main)).sort() : [])
      .filter((name) => /^\.(asm|s)$/i.test(extname(name)))
      .map((name) => pathOf(join(dirname(main), name)))
      .filter((path) => this.read(path));
    return [...new Set([main, ...beside, ...others])];
  }

  paths(): string[] {
    const paths = [...this.#folders].flatMap(([root, folder]) =>
      folder.paths().map((path) => pathOf(join(root, path))),
    );
    return [...new Set(paths)];
  }

  /** Makes sure that there is a file to write to in the working folder, if there can be. */
  create(path: string): boolean {
    try {
      if (!this.working.covers(path)) return false;
      appendFileSync(path, '');
      return true;
    } catch {
      return false;
    }
  }

  read(path: string): Uint8Array | undefined {
    if (this.#named.includes(path) || this.#arguments.includes(path)) return readNamed(path);
    for (const [root, folder] of this.#folders) {
      const bytes = folder.read(pathOf(path, root));
      if (bytes) return bytes;
    }
    return undefined;
  }
}

function pathOf(file: string, from = '.'): string {
  return relative(from, file).replaceAll(sep, '/');
}

/** A disk that ignores case has many spellings for one file, which must not count as many files. */
function spelledAsOnDisk(path: string): string {
  const [parent, name] = [dirname(path), basename(path)];
  if (name === '' || name === '..' || parent === path || !existsSync(path)) return path;
  const names = namesIn(parent);
  const listed = names.includes(name)
    ? name
    : names.find((each) => foldPath(each) === foldPath(name));
  return pathOf(join(parent === '.' ? parent : spelledAsOnDisk(parent), listed ?? name));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** The user chose this file, so it may be hidden or a link to anywhere. */
function readNamed(path: string): Uint8Array | undefined {
  const stats = statSync(path);
  if (stats.isDirectory()) return undefined;
  checkSize(path, stats.size);
  return readFileSync(path);
}
