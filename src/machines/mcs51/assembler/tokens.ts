/** Divides a line of 8051 assembly. Its text has a character a byte, so strings keep their bytes. */
import { fromByteString } from '../../../core/byte-string.ts';
import { quote } from '../../../core/diagnostic.ts';
import { decodeText } from '../../../core/files.ts';
import { fail } from './assembly.ts';

export const STRING = /'(?:[^']|'')*'|"(?:[^"]|"")*"/;
const TOKEN = new RegExp(`${STRING.source}|[\\w?]+|<<|>>|<>|[<>=!]=|[\\x80-\\xff]+|\\S`, 'g');
const STRING_OR_COMMENT = new RegExp(
  `(${STRING.source})|(?:;|//).*|/\\*.*?(\\*/|$)|\\xc2\\xa0`,
  'g',
);
const NUMBERS: readonly (readonly [RegExp, number])[] = [
  [/^0x([\da-f]+)$/i, 16],
  [/^([\da-f]+)h$/i, 16],
  [/^([01]+)b$/i, 2],
  [/^0b([01]+)$/i, 2],
  [/^([0-7]+)[oq]$/i, 8],
  [/^(\d+)d?$/i, 10],
];

/** Blanks comments, those that C writes over several lines too, and spaces pasted from a web page. */
export function withoutComments(lines: readonly string[]): string[] {
  let isOpen = false;
  return lines.map((line) => {
    const text = isOpen ? `/*${line}` : line;
    isOpen = false;
    return text.replace(STRING_OR_COMMENT, (_, string, end) => {
      isOpen ||= end === '';
      return string ?? ' ';
    });
  });
}

export function tokensOf(text: string): string[] {
  const tokens = text.match(TOKEN) ?? [];
  const foreign = tokens.find((token) => /^[\x80-\xff]/.test(token));
  if (foreign) {
    const remedy = 'Type commas, colons and semicolons in English mode, and start a comment with ;';
    fail(`${shown(foreign)} can stand only in a comment or a string.`, remedy);
  }
  if (tokens.some((token) => /^['"]$/.test(token))) fail('This string has no closing quote.');
  return tokens;
}

/** Splits at the commas outside brackets. */
export function splitAtCommas(tokens: readonly string[]): string[][] {
  const parts: string[][] = tokens.length > 0 ? [[]] : [];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === ',' && depth <= 0) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

export function isName(token = ''): boolean {
  return /^[A-Za-z_?]/.test(token);
}

/** The bytes of a string token, or nothing for any other. */
export function stringOf(token: string): number[] | undefined {
  const [mark] = token;
  if (mark !== "'" && mark !== '"') return undefined;
  return [...fromByteString(token.slice(1, -1).replaceAll(mark + mark, mark))];
}

export function numberOf(token: string): number {
  for (const [pattern, radix] of NUMBERS) {
    const digits = pattern.exec(token)?.[1];
    if (digits) return Number.parseInt(digits, radix);
  }
  const remedy = /^[\da-f]+$/i.test(token)
    ? `A hexadecimal number ends in H, as in ${token}H.`
    : undefined;
  return fail(`${shown(token)} is not a number.`, remedy);
}

/** A token, quoted for a message. */
export function shown(token: string): string {
  return quote(decodeText(fromByteString(token)));
}
