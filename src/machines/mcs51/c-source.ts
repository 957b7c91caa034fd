/** What can be told of C source without a compiler. */
import { type Diagnostic, LoadError } from '../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../core/files.ts';

const COMMENT_OR_STRING = /\/\*[\s\S]*?(?:\*\/|$)|\/\/[^\r\n]*|"(?:\\.|[^"\\\r\n])*"/g;

export const C_FILE = /\.c$/i;

/** A file's code, with its comments and strings blanked and every line where it was. */
export function codeOf(folder: Folder, path: string): string {
  return decodeText(folder.read(path) ?? new Uint8Array())
    .replace(COMMENT_OR_STRING, (text) => text.replace(/[^\r\n]+/g, ' '))
    .replace(/\r\n?/g, '\n');
}

export function hasMain(folder: Folder, path: string): boolean {
  return /\bmain\s*\([\w\s,*[\]]*\)[\w\s]*\{/.test(codeOf(folder, path));
}

/** What only Keil's C51 accepts, and how SDCC says the same. */
const KEIL: readonly (readonly [RegExp, string])[] = [
  [/^\s*sbit\s+\w+\s*=/, '#define LED P1_0'],
  [/^\s*sfr(?:16)?\s+\w+\s*=/, '__sfr __at(0x8E) AUXR;'],
  [/\)\s*interrupt\s+\w/, '__interrupt(1)'],
  [/\s_at_\s/, '__at(0x8000), before the name'],
  [/^\s*#\s*include\s*<(?:regx5\d|reg5[2-8]|intrins|absacc)\.h>/i, '#include <8052.h>'],
  [/\b(?:char|int|long|u\w*\d+|uchar|uint)\s+(?:code|[xip]data)\s+\w/, '__code and __xdata'],
  [/^\s*(?:static\s+|volatile\s+)*bit\s+\w/, '__bit'],
];
const SDCC =
  /\b(?:__sbit|__sfr|__interrupt|__[xi]data|__code|(?:__)?SDCC\w*)\b|<(?:mcs51\/)?805[12]\.h>/;

/** Says so if these files are written for Keil. */
export function keilDialect(folder: Folder, paths: readonly string[]): Diagnostic | undefined {
  const codes = paths.map((path) => codeOf(folder, path));
  if (codes.some((code) => SDCC.test(code))) return undefined;
  for (const [i, code] of codes.entries()) {
    const line = code.split('\n').findIndex((text) => keilRemedy(text)) + 1;
    if (line === 0) continue;
    const hex = folder.paths().find((path) => /\.hex$/i.test(path));
    return {
      severity: 'error',
      file: paths[i],
      line,
      message: "This is written in Keil's dialect of C, which SDCC cannot compile.",
      remedy: hex
        ? `Open the HEX file that Keil built instead, such as ${hex}.`
        : 'Tick "Create HEX File" in Keil, build, and open that HEX file instead.',
    };
  }
  return undefined;
}

export function keilRemedy(line: string): string | undefined {
  const spelling = KEIL.find(([pattern]) => pattern.test(line))?.[1];
  return spelling && `That is Keil's dialect. SDCC writes ${spelling}`;
}

/** For C that arrives where no compiler can be run: in the page, or in a zip. */
export function refuseC(folder: Folder, entry?: string): never {
  const paths = entry ? [entry] : folder.paths().filter((path) => /\.[ch]$/i.test(path));
  throw new LoadError([
    keilDialect(folder, paths) ?? {
      severity: 'error',
      file: entry,
      message: 'C is compiled only from disk, by the dotcade command with SDCC.',
      remedy: 'Run "dotcade main.c", or open the HEX file that your compiler made.',
    },
  ]);
}
