import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { type Copies, codeOf } from './c-sources.ts';

/** The compiler's `main.c:3: error 20: …`, the preprocessor's `main.c:3:7: fatal error: …`. */
const MESSAGE =
  /^(.+?):(\d+):(?:(\d+):)? *(?:fatal )?(syntax error|error|warning)(?: \d+)?: *(.*)/i;

/** What only Keil's C51 accepts, and how SDCC says the same. */
const KEIL: readonly (readonly [RegExp, string])[] = [
  [/^\s*sbit\s+\w+\s*=/, '#define LED P1_0'],
  [/^\s*sfr(?:16)?\s+\w+\s*=/, '__sfr __at(0x8E) AUXR;'],
  [/\)\s*interrupt\s+\w/, '__interrupt(1)'],
  [/\s_at_\s/, '__at(0x8000), before the name'],
  [/^\s*#\s*include\s*<(?:regx?5\d|intrins|absacc)\.h>/i, '#include <8052.h>'],
  [/\b(?:char|int|long|u\w*\d+|uchar|uint)\s+(?:code|[xip]data)\s+\w/, '__code and __xdata'],
  [/^\s*(?:static\s+|volatile\s+)*bit\s+\w/, '__bit'],
];
const SDCC =
  /\b(?:__sbit|__sfr|__interrupt|__[xi]data|__code|(?:__)?SDCC\w*)\b|<(?:mcs51\/)?805[12]\.h>/;

/** Says so if these files are written for Keil. It is asked only of source that did not build. */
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

function keilRemedy(line: string): string | undefined {
  const spelling = KEIL.find(([pattern]) => pattern.test(line))?.[1];
  return spelling && `That is Keil's dialect. SDCC writes ${spelling}`;
}

/** Reads what the compiler said about `source`, in terms of the user's own files. */
export function compilerMessages(
  output: string,
  source: string,
  folder: Folder,
  copies: Copies,
): Diagnostic[] {
  return output.split(/\r?\n/).flatMap((text): Diagnostic[] => {
    const match = MESSAGE.exec(text);
    if (!match) return [];
    const [, name, line, column, kind, words] = match;
    const severity = kind.toLowerCase() === 'warning' ? 'warning' : 'error';
    const file = copies.original(name.replace(/^\.[\\/]/, ''));
    if (!file) {
      const place = /\.asm$/.test(name) ? 'In its assembly code' : `In ${name}, line ${line}`;
      return [{ severity, file: source, message: `${place}: ${words}` }];
    }
    const token = /^token -> (.*) ; column (\d+)/.exec(words);
    const outside = /^\.\.[\\/].*No such file/.test(words);
    const slip =
      severity === 'error' && keilRemedy(codeOf(folder, file).split('\n')[+line - 1] ?? '');
    return [
      {
        severity,
        file,
        line: Number(line),
        column: Number(column ?? token?.[2]) || undefined,
        message: token ? `Syntax error at ${token[1] === "''" ? 'the end' : token[1]}.` : words,
        remedy: outside ? OUTSIDE_REMEDY : slip || undefined,
      },
    ];
  });
}

export const OUTSIDE_REMEDY =
  "Only files in the program's folder are read. Open a folder that holds them all.";

/** The C names that the linker found no definition of. */
export function undefinedNames(output: string): string[] {
  const names = [...output.matchAll(/Undefined Global '?_(\w+?)(?:_PARM_\d+)?'? referenced/g)];
  return [...new Set(names.map(([, name]) => name))];
}

export function linkerMessages(
  output: string,
  folder: Folder,
  paths: readonly string[],
): Diagnostic[] {
  const missing = undefinedNames(output).map((name): Diagnostic => {
    const used = new RegExp(`\\b${name}\\b`);
    const places = paths.map((file) => ({
      file,
      line:
        codeOf(folder, file)
          .split('\n')
          .findLastIndex((text) => used.test(text)) + 1,
    }));
    return {
      severity: 'error',
      ...(places.find(({ line }) => line > 0) ?? { file: paths[0] }),
      message: `No C file in this folder defines ${name}.`,
    };
  });
  const others = [...output.matchAll(/^(?:\?ASlink-\w+-)?(?!.*Undefined Global)(\S.*)/gm)];
  return [
    ...missing,
    ...others.map(([, message]): Diagnostic => ({ severity: 'error', file: paths[0], message })),
  ];
}
