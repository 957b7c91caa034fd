/** Macros and repeats, as Intel and Keil write them. Parameters are replaced in the text. */
import { fail, type SourcePlace } from './assembly.ts';
import type { SourceText } from './sources.ts';
import { STRING } from './tokens.ts';

export interface Mcs51Macro {
  readonly parameters: readonly string[];
  readonly body: readonly SourceText[];
}

const OPENS = /^\s*(?:[\w?]+\s*:\s*)?(?:[\w?&]+\s+MACRO|MACRO|REPT|IRPC?)\b/i;
const CLOSES = /^\s*(?:[\w?]+\s*:\s*)?ENDM\b/i;
const LOCAL = /^\s*LOCAL\s+(.*)/i;
const ARGUMENT = new RegExp(`(?:${STRING.source}|<[^<>]*>|\\([^()]*\\)|[^,])*`, 'y');
const STRING_OR_NAMES = new RegExp(`${STRING.source}|[\\w?&]+`, 'g');

/** Takes the lines up to the `ENDM` that matches. */
export function readBody(nextLine: () => SourceText | undefined): SourceText[] {
  const body: SourceText[] = [];
  for (let depth = 1, line = nextLine(); line; line = nextLine()) {
    depth += Number(OPENS.test(line.text)) - Number(CLOSES.test(line.text));
    if (depth === 0) return body;
    body.push(line);
  }
  return fail('This has no ENDM.');
}

/** `<a, b>` is one argument, without its brackets. */
export function argumentsOf(text: string): string[] {
  const list: string[] = [];
  for (let at = 0; text.trim() && at <= text.length; at = ARGUMENT.lastIndex + 1) {
    ARGUMENT.lastIndex = at;
    list.push((ARGUMENT.exec(text)?.[0] ?? '').trim().replace(/^<(.*)>$/, '$1'));
  }
  return list;
}

/** `&` joins a parameter to the text beside it, and marks one within a string. */
export function substitute(text: string, textOf: (name: string) => string | undefined): string {
  const replace = (chain: string): string => {
    const parts = chain.split('&');
    const replaced = parts.map(textOf);
    return replaced.every((each) => each === undefined)
      ? chain
      : parts.map((part, i) => replaced[i] ?? part).join('');
  };
  return text.replace(STRING_OR_NAMES, (found) =>
    /^['"]/.test(found) ? found.replace(/&[\w?&]+/g, replace) : replace(found),
  );
}

/**
 * The lines of one use, made as they are read so that the limit on lines bounds the work. `serial`
 * makes its `LOCAL` names differ from those of any other.
 */
export function* expand(
  { parameters, body }: Mcs51Macro,
  given: readonly string[],
  caller: SourcePlace,
  serial: number,
): Iterable<SourceText> {
  const values = new Map(parameters.map((name, i) => [name.toUpperCase(), given[i] ?? '']));
  let hasStarted = false;
  for (const { text, place } of body) {
    const locals: string | undefined = hasStarted ? undefined : LOCAL.exec(text)?.[1];
    for (const name of argumentsOf(locals ?? ''))
      values.set(name.toUpperCase(), `??${name}?${serial}`);
    hasStarted ||= locals === undefined && text.trim() !== '';
    yield {
      text: hasStarted ? substitute(text, (name) => values.get(name.toUpperCase())) : '',
      place: { ...place, caller },
    };
  }
}
