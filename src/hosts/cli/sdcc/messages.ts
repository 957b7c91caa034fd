import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { codeOf, OUTSIDE_REMEDY } from '../../../machines/mcs51/c-source.ts';
import { USE_KEIL } from '../../../machines/mcs51/keil/keywords.ts';
import type { KeilProject } from '../../../machines/mcs51/keil/project.ts';
import type { SdccOutput } from './compiler.ts';
import type { Copies } from './copies.ts';

/** The compiler's `main.c:3: error 20: …`, the preprocessor's `main.c:3:7: fatal error: …`. */
const MESSAGE =
  /^(.+?):(\d+):(?:(\d+):)? *(?:fatal )?(syntax error|error|warning)(?: \d+)?: *(.*)/i;

/** What SDCC says of much that is ordinary in Keil. */
const USUAL_IN_KEIL =
  /pragma|const qualifier|unreferenced|EVELYN|unreachable code|overflow in implicit|no prototype|from type|to type|incompatible|pointer types|no return value|must return value|empty (?:source|translation)|null-terminated|multi-line comment|within comment|requires promotion|not supported assuming|terminated within/i;

/** Limits of SDCC that a Keil program may meet. */
const NOT_IN_SDCC = /cannot return aggregate|must be 'reentrant'|must be reentrant/i;

/** Reads what the compiler said about `source`, in terms of the user's own files. */
export function compilerMessages(
  { failed, stdout, stderr }: SdccOutput,
  source: string,
  copies: Copies,
): Diagnostic[] {
  const lines = (stderr + stdout).split(/\r?\n/);
  // After a syntax error, SDCC reports errors on hundreds of good lines.
  const lost = lines.findIndex((text) => /^syntax error$/i.test(MESSAGE.exec(text)?.[4] ?? ''));
  const messages = lines.slice(0, lost < 0 ? undefined : lost + 1).flatMap((text): Diagnostic[] => {
    const match = MESSAGE.exec(text);
    // The preprocessor calls its note on a macro that is defined again an error.
    if (!match || match[5].startsWith('this is the location')) return [];
    const [, name, line, column, kind, words] = match;
    const severity = kind.toLowerCase() === 'warning' ? 'warning' : 'error';
    const file = copies.original(name);
    if (!file) {
      const place = /\.asm$/.test(name) ? 'In its assembly code' : `In ${name}, line ${line}`;
      return [{ severity, file: source, message: `${place}: ${words}` }];
    }
    // The column of a syntax error is that in the preprocessed line, which the user never sees.
    const token = /^token -> (.*) ; column/.exec(words)?.[1];
    const message = token ? `Syntax error at ${token === "''" ? 'the end' : token}.` : words;
    return [
      {
        severity,
        file,
        line: Number(line),
        column: Number(column) || undefined,
        message,
        remedy: remedyFor(words),
      },
    ];
  });
  if (failed && !messages.some(({ severity }) => severity === 'error')) {
    messages.push({ severity: 'error', file: source, message: `SDCC failed: ${stderr.trim()}` });
  }
  return messages;
}

function remedyFor(words: string): string | undefined {
  if (/^\.\.[\\/].*No such file/.test(words)) return OUTSIDE_REMEDY;
  if (/^rtx\w*\.h: No such/i.test(words))
    return `SDCC lacks RTX51, Keil's operating system. ${USE_KEIL}`;
  return NOT_IN_SDCC.test(words)
    ? `Keil allows that, and this SDCC does not. ${USE_KEIL}`
    : undefined;
}

export function isWorthShowing({ severity, message }: Diagnostic): boolean {
  return severity === 'error' || !USUAL_IN_KEIL.test(message);
}

/** The C names that the linker found no definition of. */
export function undefinedNames(output: string): string[] {
  const names = [...output.matchAll(/Undefined Global '?_(\w+?)(?:_PARM_\d+)?'? referenced/g)];
  return [...new Set(names.map(([, name]) => name))];
}

export function linkerMessages(
  output: string,
  folder: Folder,
  paths: readonly string[],
  project: KeilProject | undefined,
): Diagnostic[] {
  /** The last line that has the name, in the first file that has it. */
  const placeOf = (name: string): { file: string; line?: number } => {
    const word = new RegExp(`\\b${name}\\b`);
    const lineIn = (file: string): number =>
      codeOf(folder, file)
        .split('\n')
        .findLastIndex((text) => word.test(text)) + 1;
    const file = paths.find(lineIn);
    return file ? { file, line: lineIn(file) } : { file: paths[0] };
  };
  const named = [
    ...undefinedNames(output).map(
      (name): Diagnostic => ({
        severity: 'error',
        ...placeOf(name),
        message: `No C file in this folder defines ${name}.`,
        remedy: project && whyLeftOut(project),
      }),
    ),
    ...[...new Set(output.match(/(?<=Multiple definition of _)\w+/g))]
      .filter((name) => !/_PARM_\d+$/.test(name))
      .map(
        (name): Diagnostic => ({
          severity: 'error',
          ...placeOf(name),
          message: `${name} is defined in more than one C file.`,
          remedy: 'Define it in one of them. A header should only declare it, with extern.',
        }),
      ),
  ];
  // Whether the variables fit is not settled until every name has one definition.
  if (named.length > 0) return named;
  const others = [...output.matchAll(/^(?:\?ASlink-\w+-)?(?!.*Undefined Global)(\S.*)/gm)];
  return others.map(([, message]): Diagnostic => ({ severity: 'error', file: paths[0], message }));
}

/** The likeliest of a project's files to hold what the linker lacks. */
function whyLeftOut({ path, files }: KeilProject): string | undefined {
  const other = files.find(({ type }) => type !== 'c')?.listed;
  const absent = files.find((file) => !file.path)?.listed;
  if (absent) return `${path} lists ${absent}, which is not here. ${OUTSIDE_REMEDY}`;
  return (
    other &&
    `${path} lists ${other}, and SDCC cannot link Keil's assembly or libraries. ${USE_KEIL}`
  );
}
