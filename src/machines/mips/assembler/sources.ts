import { quote } from '../../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../../core/files.ts';
import { didYouMean } from '../../../core/spelling.ts';
import { directoryOf, findInclude, isAbsolute, isExact, resolvePath } from '../find-file.ts';
import { lineName, type Place } from '../image.ts';
import { LIMITS } from './limits.ts';
import type { AssemblyLog } from './report.ts';
import type { Lexer, Token, TokenLine } from './tokens.ts';
import type { Vocabulary } from './vocabulary.ts';

/** A file being read. MARS tells files apart by `spelling`: the includes that led to it, joined. */
interface OpenSource {
  readonly path: string;
  readonly spelling: string;
  readonly parent?: OpenSource;
}

/** Reads files into lines of tokens, with each `.include` replaced by the lines that it names. */
export class MipsSources {
  readonly texts = new Map<string, string>();
  readonly #folder: Folder;
  readonly #lexer: Lexer;
  readonly #vocabulary: Vocabulary;
  readonly #report: AssemblyLog;
  readonly #included = new Map<string, Place>();
  #bytes = 0;
  #includes = 0;
  #tokensLeft = LIMITS.tokens;

  constructor(folder: Folder, lexer: Lexer, vocabulary: Vocabulary, report: AssemblyLog) {
    this.#folder = folder;
    this.#lexer = lexer;
    this.#vocabulary = vocabulary;
    this.#report = report;
  }

  lines(path: string): TokenLine[] {
    const lines: TokenLine[] = [];
    this.#included.clear();
    this.#read({ path, spelling: path }, lines);
    return lines;
  }

  #read(reading: OpenSource, lines: TokenLine[]): void {
    const file = reading.path;
    const source = this.#text(file).split(/\r\n?|\n/);
    source.forEach((text, index) => {
      const tokens = this.#lexer.tokens(text, this.#tokensLeft);
      if (tokens.length === 0) return;
      const line = { place: { file, line: index + 1 }, tokens };
      this.#tokensLeft -= tokens.length;
      if (this.#tokensLeft < 0) {
        const message = `The source has more than the limit of ${LIMITS.tokens / 1e6} million tokens.`;
        this.#report.abandon(line.place, undefined, { message });
      }
      const at = tokens.findIndex(
        (token, at) => tokens[at + 1]?.kind === 'string' && /^\.include$/i.test(token.text),
      );
      if (at < 0 || !this.#vocabulary.directives.has('.include')) lines.push(line);
      else this.#read(this.#include(reading, line, tokens[at + 1]), lines);
    });
  }

  #text(file: string): string {
    const place = { file, line: 1 };
    const bytes = this.#folder.read(file);
    if (!bytes) this.#report.abandon(place, undefined, { message: 'This file cannot be read.' });
    this.#bytes += bytes.length;
    if (this.#bytes > LIMITS.sourceBytes) {
      this.#report.abandon(place, undefined, {
        message: `The source is larger than the limit of ${LIMITS.sourceBytes / 2 ** 20} MiB.`,
      });
    }
    const text = decodeText(bytes);
    this.texts.set(file, text);
    if (/^(\{\\rtf|%PDF)/.test(text) || /^[^#]*\0/.test(text.slice(0, 16))) {
      this.#report.abandon(place, undefined, {
        message: 'This file is not plain text, or is UTF-16 with no byte-order mark.',
        remedy: 'Save it as plain text in UTF-8.',
      });
    }
    if (bytes[0] >= 0xfe || (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf)) {
      const form = bytes[0] === 0xef ? 'starts with a byte-order mark' : 'is in UTF-16';
      this.#report.warnOfMars(place, undefined, {
        message: `MARS will not assemble this file, because it ${form}.`,
        remedy: 'Save it as UTF-8 with no byte-order mark (BOM).',
      });
    }
    return text;
  }

  #include(parent: OpenSource, { place, tokens }: TokenLine, name: Token): OpenSource {
    const report: AssemblyLog = this.#report;
    if (++this.#includes > LIMITS.includes) {
      const message = `There are more includes than the limit of ${LIMITS.includes}.`;
      report.abandon(place, name, { message });
    }
    const written = name.text.slice(1, -1);
    const directory = directoryOf(parent.path);
    const path = findInclude(this.#folder, written, directory);
    if (path === undefined) {
      report.abandon(place, name, {
        message: `There is no file ${quote(written)} to include.`,
        remedy:
          didYouMean(resolvePath(written, directory), this.#folder.paths()) ??
          "Put it beside this file. Hidden files, and those outside the program's folder, are out of reach.",
      });
    }
    for (let open: OpenSource | undefined = parent; open; open = open.parent) {
      if (open.path !== path) continue;
      report.abandon(place, name, {
        message: `${quote(written)} ends up including itself.`,
        remedy: 'Include each file once, from the main file.',
      });
    }
    const spelling = isAbsolute(written) ? written : `${directoryOf(parent.spelling)}/${written}`;
    const earlier = this.#included.get(spelling);
    if (earlier) {
      report.abandon(place, name, {
        message: `${quote(written)} was already included on ${lineName(earlier, place)}.`,
        remedy: 'Remove one of the two: MARS lets a file be included only once.',
      });
    }
    this.#included.set(spelling, place);

    const asWritten = !isAbsolute(written) && !written.includes('\\');
    if (!isExact(this.#folder) && !(asWritten && path === resolvePath(written, directory))) {
      report.warn(place, name, {
        message: `Took ${quote(written)} to mean ${quote(path)}. On another computer, MARS may not find it.`,
        remedy: 'Write the path from this file, with / and the exact letter case.',
      });
    }
    if (tokens.length > 2) {
      report.warnOfMars(place, tokens[0], {
        message: 'MARS drops everything else on the line of an .include.',
        remedy: 'Give the .include a line of its own.',
      });
    }
    return { path, spelling, parent };
  }
}
