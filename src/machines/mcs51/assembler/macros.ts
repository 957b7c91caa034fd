/** Macros and repeats, as Intel and Keil write them. Parameters are replaced in the text. */
import { fail, type SourcePlace } from './assembly.ts';
import type { SourceText } from './sources.ts';
import { STRING } from './tokens.ts';

export interface Macro {
  readonly parameters: readonly string[];
  readonly body: readonly SourceText[];
}

const OPENS = /^\s*(?:[\w?]+\s*:\s*)?(?:[\w?&]+\s+MACRO|MACRO|REPT|IRPC?)\b/i;
const CLOSES = /^\s*(?:[\w?]+\s*:\s*)?ENDM\b/i;
const LOCAL = /^\s*LOCAL\s+(.*)/i;
const ARGUMENT = new RegExp(`(?:${STRING.source}|<[^<>]*>|\\([^()]*\\)|[^,])*`, 'y');
const STRING_OR_NAMES = new RegExp(`${STRING.source}|[\\w?&]+`, 'g');

/** Takes the lines up to the `ENDM` that matches. */
export function readBody(lines: Iterator<SourceText>): SourceText[] {
  const body: SourceText[] = [];
  for (let depth = 1, next = lines.next(); !next.done; next = lines.next()) {
    depth += Number(OPENS.test(next.value.text)) - Number(CLOSES.test(next.value.text));
    if (depth === 0) return body;
    body.push(next.value);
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
export function substitute(text: string, values: ReadonlyMap<string, string>): string {
  const replace = (chain: string): string => {
    const parts = chain.split('&');
    const replaced = parts.map((part) => values.get(part.toUpperCase()));
    return replaced.every((each) => each === undefined)
      ? chain
      : parts.map((part, i) => replaced[i] ?? part).join('');
  };
  return text.replace(STRING_OR_NAMES, (found) =>
    /^['"]/.test(found) ? found.replace(/&[\w?&]+/g, replace) : replace(found),
  );
}

/** The lines of one use. `serial` makes its `LOCAL` names differ from those of any other. */
export function expand(
  { parameters, body }: Macro,
  given: readonly string[],
  caller: SourcePlace,
  serial: number,
): SourceText[] {
  const values = new Map(parameters.map((name, i) => [name.toUpperCase(), given[i] ?? '']));
  const start = body.findIndex(({ text }) => text.trim() && !LOCAL.test(text));
  for (const { text } of body.slice(0, Math.max(0, start))) {
    for (const name of argumentsOf(LOCAL.exec(text)?.[1] ?? ''))
      values.set(name.toUpperCase(), `??${name}?${serial}`);
  }
  if (start < 0) return [];
  return body
    .slice(start)
    .map(({ text, place }) => ({ text: substitute(text, values), place: { ...place, caller } }));
}
