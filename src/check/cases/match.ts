/** Compares what a program printed with what was expected. */
import { quote } from '../../core/diagnostic.ts';

export const MATCHES = ['exact', 'lines', 'loose', 'numbers'] as const;

export type Match = (typeof MATCHES)[number];

/** A match for the whole text, texts that must appear in this order, or the whole text. */
export type ExpectedText = RegExp | { readonly contains: string | readonly string[] } | string;

export interface MatchOptions {
  /** `lines` unless given. */
  readonly match?: Match;
  /** The same as the match `exact`, except that the last line end counts too. */
  readonly exact?: boolean;
  /** How far a number may be from the expected one. In text, only `loose` and `numbers` allow it. */
  readonly tolerance?: number;
}

interface Token {
  readonly text: string;
  /** Where it starts in the whole text. */
  readonly index: number;
}

// A minus that follows a digit is a subtraction or a range, and no sign.
const NUMBER = /(?:(?<!\d)-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?/gi;
const TOKEN = new RegExp(`${NUMBER.source}|\\p{L}+|\\S`, 'giu');
const INTEGER = /^-?\d+$/;
const END = 'the end of the output';

/** Says how the output differs, as a sentence, if it does. */
export function difference(
  expected: ExpectedText,
  output: string,
  options: MatchOptions,
): string | undefined {
  const { exact = false, match = exact ? 'exact' : 'lines', tolerance = 0 } = options;
  if (expected instanceof RegExp) {
    if (output.search(expected) >= 0) return undefined;
    return `Expected output that matches ${expected}, but saw ${quote(output)}.`;
  }
  if (typeof expected !== 'string') {
    return missingPart([expected.contains].flat(), output, match, tolerance);
  }
  if (match === 'loose' || match === 'numbers') {
    return tokenDifference(expected, output, match, tolerance);
  }
  const linesOf = (text: string): string[] => {
    if (match === 'exact') return (exact ? text : text.replace(/\n$/, '')).split('\n');
    return text
      .trimEnd()
      .split('\n')
      .map((line) => line.trimEnd());
  };
  return lineDifference(linesOf(expected), linesOf(output));
}

export function describeExpected(expected: ExpectedText): string {
  if (typeof expected === 'string' || expected instanceof RegExp) return String(expected);
  return ['', ...[expected.contains].flat(), ''].join(' … ').trim();
}

function lineDifference(wanted: string[], seen: string[]): string | undefined {
  const longer = wanted.length > seen.length ? wanted : seen;
  const line = longer.findIndex((_, i) => wanted[i] !== seen[i]);
  if (line < 0) return undefined;
  const [should, was] = quoteDifference(wanted[line], seen[line]);
  return `On line ${line + 1} of the output, expected ${should} but saw ${was}.`;
}

/** Quotes two texts from just before they differ, since a quotation is cut short. */
export function quoteDifference(a: string | undefined, b: string | undefined): string[] {
  let same = 0;
  while (a !== undefined && same < a.length && a[same] === b?.[same]) same++;
  const from = same > 50 ? same - 20 : 0;
  return [a, b].map((text) =>
    text === undefined ? END : quote(`${from > 0 ? '…' : ''}${text.slice(from)}`),
  );
}

function tokenDifference(
  expected: string,
  output: string,
  match: Match,
  tolerance: number,
): string | undefined {
  const [wanted, seen] = [tokensOf(expected, match), tokensOf(output, match)];
  const longer = wanted.length > seen.length ? wanted : seen;
  const at = longer.findIndex((_, i) => !isSame(wanted[i], seen[i], match, tolerance));
  if (at < 0) return undefined;
  const [should, was] = [wanted[at], seen[at]].map((token) => (token ? quote(token.text) : END));
  const line = output.trimEnd().slice(0, seen[at]?.index).split('\n').length;
  return `On line ${line} of the output, expected ${should} but saw ${was}.`;
}

/** Whole words and numbers are compared, so that 7 is not found in 17. */
function missingPart(
  parts: readonly string[],
  output: string,
  match: Match,
  tolerance: number,
): string | undefined {
  const seen = tokensOf(output, match);
  let from = 0;
  for (const [i, part] of parts.entries()) {
    const wanted = tokensOf(part, match);
    const at = seen.findIndex(
      (_, start) =>
        start >= from && wanted.every((each, k) => isSame(each, seen[start + k], match, tolerance)),
    );
    if (at < 0) {
      const after = i > 0 ? ` after ${quote(parts[i - 1])}` : '';
      return `Expected the output to contain ${quote(part)}${after}, but saw ${quote(output)}.`;
    }
    from = at + wanted.length;
  }
  return undefined;
}

export function tokensOf(text: string, match: Match): Token[] {
  const found = text.matchAll(match === 'numbers' ? NUMBER : TOKEN);
  return Array.from(found, ({ 0: text, index }) => ({ text, index }));
}

function isSame(
  a: Token | undefined,
  b: Token | undefined,
  match: Match,
  tolerance: number,
): boolean {
  if (!a || !b) return false;
  if (match === 'exact' || match === 'lines') return a.text === b.text;
  if (a.text.toLowerCase() === b.text.toLowerCase()) return true;
  // A double cannot tell long integers apart.
  if (tolerance === 0 && INTEGER.test(a.text) && INTEGER.test(b.text)) {
    return BigInt(a.text) === BigInt(b.text);
  }
  return isClose(Number(a.text), Number(b.text), tolerance);
}

/** 0.51 - 0.5 is a hair over 0.01, which must still be within 0.01. */
export function isClose(a: number, b: number, tolerance: number): boolean {
  return a === b || Math.abs(a - b) <= tolerance * (1 + 1e-9);
}
