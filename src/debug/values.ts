/** Bytes as text for people, and back. */
import type { Format } from './api.ts';
import type { Type } from './probe.ts';

const MAX_ELEMENTS = 16;
const MAX_CHARACTERS = 60;
const ESCAPES: Readonly<Record<string, number>> = { 0: 0, t: 9, n: 10, r: 13 };

/** Gives the byte at an offset, or undefined where there is none. */
export type Bytes = (offset: number) => number | undefined;

export function showNumber(value: number, size: number, format: Format): string {
  const shift = 32 - 8 * size;
  const unsigned = (value << shift) >>> shift;
  switch (format) {
    case 'hex':
      return `0x${unsigned.toString(16).padStart(2 * size, '0')}`;
    case 'binary':
      return unsigned.toString(2).padStart(8 * size, '0');
    case 'signed':
      return String((value << shift) >> shift);
    case 'unsigned':
      return String(unsigned);
    case 'text':
      return Array.from({ length: size }, (_, i) => character((value >> (8 * i)) & 0xff)).join('');
    case 'float':
      return showFloat(new Float32Array(Int32Array.of(value).buffer)[0]);
  }
}

export function numberIn(bytes: Bytes, size: number): number | undefined {
  let value = 0;
  for (let i = 0; i < size; i++) {
    const byte = bytes(i);
    if (byte === undefined) return undefined;
    value |= byte << (8 * i);
  }
  return value;
}

/** An array shows its first elements. */
export function showValue(type: Type, bytes: Bytes, most = MAX_ELEMENTS): string {
  const { size, element, members, bits, format = 'hex' } = type;
  const from =
    (offset: number): Bytes =>
    (i) =>
      bytes(offset + i);
  if (members) {
    const parts = members.map((each) => `${each.name}: ${showValue(each.type, from(each.offset))}`);
    return `{${parts.join(', ')}}`;
  }
  if (element && format === 'text') return showString(bytes, size);
  if (element) {
    const count = Math.floor(size / element.size);
    const length = Math.min(count, element.element || element.members ? most / 4 : most);
    const parts = Array.from({ length }, (_, i) => showValue(element, from(i * element.size), 8));
    return `[${[...parts, ...(count > length ? ['…'] : [])].join(', ')}]`;
  }
  if (size === 8) {
    const { buffer } = Uint8Array.from({ length: 8 }, (_, i) => bytes(i) ?? 0);
    return String(new (format === 'float' ? Float64Array : BigInt64Array)(buffer)[0]);
  }
  const value = numberIn(bytes, size);
  if (value === undefined) return '?';
  return showNumber(bits ? (value >>> bits[0]) & (2 ** bits[1] - 1) : value, size, format);
}

/** Reads 12, -12, 0x0C, 0Ch, 0b1100 or 'a'. */
export function parseInteger(text: string): number | undefined {
  const [, backslash, letter] = /^'(\\?)(.)'$/.exec(text) ?? [];
  if (letter) return (backslash ? ESCAPES[letter] : undefined) ?? letter.charCodeAt(0);
  const digits = text.replace(/^[-+]/, '').replace(/^(\d[\da-f]*)h$/i, '0x$1');
  if (!/^(\d+|0x[\da-f]+|0b[01]+)$/i.test(digits)) return undefined;
  return text.startsWith('-') ? -Number(digits) : Number(digits);
}

/** Also reads whatever `showNumber` writes in this format. */
export function parseValue(text: string, size: number, format: Format): number | undefined {
  if (format === 'binary' && /^[01]+$/.test(text)) return Number.parseInt(text, 2);
  if (format === 'text' && text.length <= size && /^[ -~]+$/.test(text) && !/^'.+'$/.test(text)) {
    return numberIn((i) => text.charCodeAt(i) || 0, size);
  }
  if (format === 'float' && !/^0[xb]/i.test(text) && text !== '' && !Number.isNaN(Number(text))) {
    return new Int32Array(Float32Array.of(Number(text)).buffer)[0];
  }
  return parseInteger(text);
}

/** With the fewest digits that give the same single. */
function showFloat(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

function showString(bytes: Bytes, size: number): string {
  let text = '';
  while (text.length < Math.min(size, MAX_CHARACTERS) && bytes(text.length)) {
    text += String.fromCharCode(bytes(text.length) as number);
  }
  return JSON.stringify(text) + (text.length === MAX_CHARACTERS ? '…' : '');
}

function character(code: number): string {
  return code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : '·';
}
