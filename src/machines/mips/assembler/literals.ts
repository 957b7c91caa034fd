import { toByteString } from '../../../core/byte-string.ts';
import type { StringRules } from '../dialect-traits.ts';

const ESCAPES = new Map(
  Object.entries({ n: 10, t: 9, r: 13, b: 8, f: 12, 0: 0, '\\': 92, "'": 39, '"': 34 }),
);

const DECIMAL_REAL = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[fd]?$/i;
const HEX_REAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[fd]?$/i;

/**
 * Reads an integer as MARS does, to a signed 32-bit value. Java's own reading comes first, with
 * its octal. What that refuses gets a second chance if it has no sign, so `08` is 8.
 */
export function parseInteger(text: string): number | undefined {
  const parts = /^([+-]?)(?:0x([\da-f]+)|0([0-7]+)|([1-9]\d*|0))$/i.exec(text);
  if (parts) {
    const [, sign, hex, octal, decimal] = parts;
    const size = Number.parseInt(hex ?? octal ?? decimal, hex ? 16 : octal ? 8 : 10);
    const value = sign === '-' ? -size : size;
    if (value === (value | 0) || (!sign && hex?.length === 8)) return value | 0;
  }
  if (!/^\d*$/.test(text)) return undefined;
  let wrapped = 0;
  for (const digit of text) wrapped = (wrapped * 10 + Number(digit)) | 0;
  return wrapped;
}

export function parseBinary(text: string): number | undefined {
  return /^0b[01]{1,32}$/i.test(text) ? Number(text) | 0 : undefined;
}

/** Reads what Java's `parseDouble` reads. */
export function parseReal(text: string): number | undefined {
  if (text === 'NaN' || text === 'Infinity') return Number(text);
  const decimal = DECIMAL_REAL.exec(text);
  if (decimal) return Number(decimal[1]);
  const hex = HEX_REAL.exec(text);
  if (!hex) return undefined;
  const [, sign, whole, fraction = '', exponent] = hex;
  const digits = Number.parseInt(sign + whole + fraction, 16);
  return digits * 2 ** (Number(exponent) - 4 * fraction.length);
}

/** Takes the text with its quotes. */
export function parseCharacter(text: string): number | undefined {
  if (/^'[^'\\]'$/.test(text)) return text.charCodeAt(1);
  if (/^'\\.'$/.test(text)) return ESCAPES.get(text[2]);
  return /^'\\[0-3][0-7]{2}'$/.test(text) ? Number.parseInt(text.slice(2, 5), 8) : undefined;
}

export interface StringLiteral {
  readonly bytes: Uint8Array;
  /** The first escape that the dialect does not know. */
  readonly unknownEscape?: string;
  /** The first character that does not fit in a byte. */
  readonly wideCharacter?: string;
}

/** Text with a character for each byte that it is stored in. Only a character's low byte is kept. */
export function storedText(text: string, { utf8 }: StringRules): string {
  return utf8 ? toByteString(new TextEncoder().encode(text)) : text;
}

/** Takes the text with its quotes. Like MARS, it drops the last character whatever that is. */
export function parseString(written: string, rules: StringRules): StringLiteral {
  const text = storedText(written, rules);
  const bytes = new Uint8Array(text.length);
  let length = 0;
  let unknownEscape: string | undefined;
  let wideCharacter: string | undefined;
  for (let at = 1; at < text.length - 1; at++) {
    const escaped = text[at] === '\\';
    if (escaped && rules.octalEscapes && /^[0-3][0-7]{2}/.test(text.slice(at + 1, at + 4))) {
      bytes[length++] = Number.parseInt(text.slice(at + 1, at + 4), 8);
      at += 3;
      continue;
    }
    if (escaped) at++;
    const meaning = escaped && rules.escapes.includes(text[at]) ? ESCAPES.get(text[at]) : undefined;
    const code = meaning ?? text.charCodeAt(at);
    if (escaped && meaning === undefined) {
      unknownEscape ??= `\\${text[at]}`;
      if (rules.otherEscapes === 'kept') bytes[length++] = text.charCodeAt(at - 1);
    }
    if (code > 0xff) wideCharacter ??= String.fromCodePoint(text.codePointAt(at) ?? code);
    bytes[length++] = code;
  }
  return { bytes: bytes.subarray(0, length), unknownEscape, wideCharacter };
}
