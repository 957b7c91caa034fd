/** A quick look at source files, for choices that must be made before they can be assembled. */
import { LoadError } from '../../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../../core/files.ts';
import { hasExtension } from '../../../core/kind.ts';
import { MIPS_EXTENSIONS } from '../extensions.ts';
import { directoryOf, findInclude } from '../find-file.ts';

export interface SourceOutline {
  readonly path: string;
  /** The text with no comments or strings. */
  readonly code: string;
  /** For each line, its comment or nothing. */
  readonly comments: readonly string[];
  readonly strings: readonly string[];
  readonly includes: readonly string[];
}

/** A file with all that it includes, which is what the assembler sees as one. */
export interface OutlineUnit {
  readonly path: string;
  readonly files: readonly SourceOutline[];
  readonly code: string;
}

const NOT_CODE = /(\.include[ \t,]*)?"((?:[^"\\\n]|\\.)*)"?|'(?:[^\\\n]|\\.)'|#(.*)|\n/gi;
const README =
  /(^|\/)(read[ _-]?me|leia-?me|l[eé]eme|lisez-?moi|instructions)[\w -]*(\.(md|markdown|txt|rst|org))?$/i;
const NAME = /[\p{L}_.$][\p{L}\d_.$]*/gu;

export class Outlines {
  readonly folder: Folder;
  readonly #outlines = new Map<string, SourceOutline>();

  constructor(folder: Folder) {
    this.folder = folder;
  }

  sourcePaths(): string[] {
    return this.folder
      .paths()
      .filter((path) => hasExtension(path, MIPS_EXTENSIONS))
      .sort();
  }

  /** The READMEs beside a file and in the folders above it, nearest first. */
  readmes(path: string): { path: string; lines: string[] }[] {
    const isAbove = (readme: string): boolean => path.startsWith(readme.replace(/[^/]*$/, ''));
    return this.folder
      .paths()
      .filter((each) => README.test(each) && isAbove(each))
      .sort((a, b) => directoryOf(b).length - directoryOf(a).length)
      .map((each) => ({ path: each, lines: this.text(each).split('\n') }));
  }

  /** A file that cannot be read is empty here. The assembler says why, if it is ever needed. */
  text(path: string): string {
    try {
      return decodeText(this.folder.read(path) ?? new Uint8Array()).replace(/\r\n?/g, '\n');
    } catch (error) {
      if (error instanceof LoadError) return '';
      throw error;
    }
  }

  of(path: string): SourceOutline {
    const outline = this.#outlines.get(path) ?? scan(path, this.text(path));
    this.#outlines.set(path, outline);
    return outline;
  }

  unit(path: string): OutlineUnit {
    const paths = new Set([path]);
    for (const each of paths) {
      for (const written of this.of(each).includes) {
        const found = findInclude(this.folder, written, directoryOf(each));
        if (found !== undefined) paths.add(found);
      }
    }
    const files = [...paths].map((each) => this.of(each));
    return { path, files, code: files.map(({ code }) => code).join('\n') };
  }
}

function scan(path: string, text: string): SourceOutline {
  const comments = [''];
  const strings: string[] = [];
  const includes: string[] = [];
  const code = text.replace(NOT_CODE, (whole, include, string, comment) => {
    if (whole === '\n') comments.push('');
    else if (comment !== undefined) comments[comments.length - 1] = comment;
    else if (string !== undefined) (include ? includes : strings).push(string);
    return whole === '\n' ? whole : ' ';
  });
  return { path, code, comments, strings, includes };
}

export function namesIn(code: string): Set<string> {
  return new Set(code.match(NAME));
}

/** Labels, constants and macros. */
export function definedIn(code: string): Set<string> {
  const definitions = /^[ \t]*(?:([^\s:]+)[ \t]*:|\.(?:eqv|macro)[ \t,]+([^\s,(]+))/gim;
  return new Set(Array.from(code.matchAll(definitions), (match) => match[1] ?? match[2]));
}

export function exportedBy(code: string): Set<string> {
  return namesIn(code.match(/(?<=\.(?:globl|global|extern)[ \t,]).*/gi)?.join(' ') ?? '');
}

export function definesMain(code: string): boolean {
  return /^[ \t]*main[ \t]*:/m.test(code);
}
