import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { refuse } from '../../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../../core/files.ts';
import { codeOf } from '../../../machines/mcs51/c-source.ts';
import { BUILT_IN_HEADERS, standInHeader } from '../../../machines/mcs51/keil/library.ts';
import type { KeilProject } from '../../../machines/mcs51/keil/project.ts';
import { findAnywhere, findPath, folderOfPath } from '../../../machines/mcs51/paths.ts';
import { sourceBytes } from '../../../machines/mcs51/source-bytes.ts';

const INCLUDE = /^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\r\n]+)[">]/gm;
const OWN_PI = /\b(?:define|float|double|code|const)\s+PI\b/;

export interface HeaderFolders {
  /** SDCC's own, on disk. */
  readonly system: readonly string[];
  /** It has include paths within the program's folder, and names the chip. */
  readonly project: KeilProject | undefined;
}

/**
 * Copies of a program's source, side by side in the folder where SDCC runs. They get plain names,
 * since SDCC makes assembler labels from them.
 */
export class Copies {
  /** The name of each copy, by the path of its original. */
  readonly names = new Map<string, string>();
  readonly #folder: Folder;
  readonly #into: string;
  readonly #headers: HeaderFolders;
  /** SDCC's headers, spelt as they are even where the disk ignores letter case. */
  readonly #systemNames: readonly string[];

  constructor(folder: Folder, into: string, headers: HeaderFolders) {
    this.#folder = folder;
    this.#into = into;
    this.#headers = headers;
    this.#systemNames = headers.system.filter(existsSync).flatMap((each) => readdirSync(each));
  }

  /** Copies a file and the headers that it includes, and gives the name of the copy. */
  add(path: string): string {
    const known = this.names.get(path);
    if (known) return known;
    const name = this.#freshName(path);
    this.names.set(path, name);
    const bytes = this.#folder.read(path) ?? refuse(path, 'This file cannot be read.');
    const copy = sourceBytes(bytes).replace(INCLUDE, (line, directive, mark, wanted) => {
      const header = this.#include(
        path,
        decodeText(Buffer.from(wanted.trim(), 'latin1')),
        mark === '"',
      );
      return header ? directive + header : line;
    });
    writeFileSync(join(this.#into, name), copy, 'latin1');
    return name;
  }

  /** Writes a file of Dotcade's own, under a name that no copy has. */
  addStandIn(name: string, text: string): string {
    const own = `keil-${name.replace(/[^\w.]/g, '_')}`;
    writeFileSync(join(this.#into, own), text);
    return own;
  }

  original(name: string): string | undefined {
    return [...this.names].find(([, copy]) => copy === name.replace(/^\.[\\/]/, ''))?.[0];
  }

  /** What to write after `#include` in place of `wanted`, unless SDCC finds it as it is. */
  #include(includer: string, wanted: string, quoted: boolean): string | undefined {
    const folder = this.#folder;
    const bare = wanted.replace(/^.*[\\/]/, '').toLowerCase();
    const text = standInHeader(bare, this.#headers.project?.device);
    const standIn = (): string | undefined => text && `"${this.addStandIn(bare, text)}"`;
    const beside = findPath(folder, folderOfPath(includer) + wanted);
    const listed = this.#headers.project?.includeFolders
      .map((each) => findPath(folder, each + wanted))
      .find(Boolean);
    if (
      BUILT_IN_HEADERS.has(bare) &&
      !this.#isOwnVersion(beside ?? listed ?? findAnywhere(folder, wanted))
    )
      return standIn();
    const own = (quoted && beside) || listed;
    if (own) return `"${this.add(own)}"`;
    // SDCC's math.h has a PI, and Keil's leaves that name to the program.
    if (bare === 'math.h' && OWN_PI.test(codeOf(folder, includer))) {
      return `"${this.addStandIn(bare, '#include <math.h>\n#undef PI\n')}"`;
    }
    // SDCC's reg51.h only says that it is obsolete, and has names that Keil's leaves free.
    const isSystem = wanted.includes('/')
      ? this.#headers.system.some((each) => existsSync(join(each, wanted)))
      : this.#systemNames.includes(wanted) && bare !== 'reg51.h';
    if (isSystem) return undefined;
    const found = beside ?? findAnywhere(folder, wanted);
    if (found) return `"${this.add(found)}"`;
    const respelt = this.#systemNames.find((name) => name.toLowerCase() === bare);
    return standIn() ?? (respelt && `<${respelt}>`);
  }

  /** Those who port a program to SDCC write an `intrins.h` of their own, with macros. */
  #isOwnVersion(path: string | undefined): boolean {
    const bytes = path && this.#folder.read(path);
    return !!bytes && /__asm|__[xi]data|__code|SDCC/.test(decodeText(bytes));
  }

  #freshName(path: string): string {
    const { name, ext } = posix.parse(path.replace(/[^\w./]/g, '_'));
    const taken = new Set([...this.names.values()].map((each) => each.toLowerCase()));
    let fresh = name + ext.toLowerCase();
    for (let i = 2; taken.has(fresh.toLowerCase()); i++) fresh = `${name}_${i}${ext.toLowerCase()}`;
    return fresh;
  }
}
