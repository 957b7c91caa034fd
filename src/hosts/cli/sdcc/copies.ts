import { existsSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodeText, type Folder } from '../../../core/files.ts';
import { refuse } from '../../../load/limits.ts';

const INCLUDE = /^((?:\xef\xbb\xbf)?[ \t]*#[ \t]*include[ \t]*)(["<])([^">\r\n]+)[">]/gm;

/**
 * Copies of a program's source, side by side in the folder where SDCC runs. They get plain names,
 * since SDCC makes assembler labels from them.
 */
export class Copies {
  /** The name of each copy, by the path of its original. */
  readonly names = new Map<string, string>();
  readonly #folder: Folder;
  readonly #into: string;
  readonly #systemFolders: readonly string[];

  constructor(folder: Folder, into: string, systemFolders: readonly string[]) {
    this.#folder = folder;
    this.#into = into;
    this.#systemFolders = systemFolders;
  }

  /** Copies a file and the headers that it includes, and gives the name of the copy. */
  add(path: string): string {
    const known = this.names.get(path);
    if (known) return known;
    const name = this.#freshName(path);
    this.names.set(path, name);
    const bytes = this.#folder.read(path) ?? refuse(path, 'This file cannot be read.');
    // Strings must reach the display byte for byte, GB2312 too. Only UTF-16, with its zeros, cannot.
    const text = Buffer.from(bytes.includes(0) ? decodeText(bytes) : bytes).toString('latin1');
    const copy = text.split('\x1a')[0].replace(INCLUDE, (line, directive, mark, wanted) => {
      const header = this.#find(path, decodeText(Buffer.from(wanted, 'latin1')), mark === '"');
      return header ? `${directive}"${this.add(header)}"` : line;
    });
    writeFileSync(join(this.#into, name), copy, 'latin1');
    return name;
  }

  original(name: string): string | undefined {
    return [...this.names].find(([, copy]) => copy === name)?.[0];
  }

  /** Beside its includer, else among SDCC's own, else anywhere. Windows ignores letter case. */
  #find(includer: string, wanted: string, quoted: boolean): string | undefined {
    const name = wanted.replaceAll('\\', '/');
    const paths = this.#folder.paths();
    const beside = posix.join(posix.dirname(includer), name);
    const near = this.#folder.read(beside)
      ? beside
      : paths.find((path) => path.toLowerCase() === beside.toLowerCase());
    if (near && quoted) return near;
    if (this.#systemFolders.some((folder) => existsSync(join(folder, name)))) return undefined;
    return (
      near ?? paths.find((path) => `/${path}`.toLowerCase().endsWith(`/${name.toLowerCase()}`))
    );
  }

  #freshName(path: string): string {
    const { name, ext } = posix.parse(path.replace(/[^\w./]/g, '_'));
    const taken = new Set([...this.names.values()].map((each) => each.toLowerCase()));
    let fresh = name + ext.toLowerCase();
    for (let i = 2; taken.has(fresh.toLowerCase()); i++) fresh = `${name}_${i}${ext.toLowerCase()}`;
    return fresh;
  }
}
