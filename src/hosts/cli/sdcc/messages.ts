import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { codeOf, keilRemedy } from '../../../machines/mcs51/c-source.ts';
import type { Copies } from './copies.ts';

/** The compiler's `main.c:3: error 20: …`, the preprocessor's `main.c:3:7: fatal error: …`. */
const MESSAGE =
  /^(.+?):(\d+):(?:(\d+):)? *(?:fatal )?(syntax error|error|warning)(?: \d+)?: *(.*)/i;

/** Reads what the compiler said about `source`, in terms of the user's own files. */
export function compilerMessages(
  output: string,
  source: string,
  folder: Folder,
  copies: Copies,
): Diagnostic[] {
  const lines = output.split(/\r?\n/);
  // After a syntax error, SDCC reports errors on hundreds of good lines.
  const lost = lines.findIndex((text) => /^syntax error$/i.test(MESSAGE.exec(text)?.[4] ?? ''));
  return lines.slice(0, lost < 0 ? undefined : lost + 1).flatMap((text): Diagnostic[] => {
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
