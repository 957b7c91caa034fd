/** Turns bytes into text for the panels, and typed text into values of up to 64 bits. */
import type { ValueFormat } from './api.ts';
import type { DataType } from './target.ts';

const MAX_ELEMENTS = 16;
const MAX_CHARACTERS = 60;
const ESCAPES: Readonly<Record<string, number>> = { 0: 0, t: 9, n: 10, r: 13 };

/** Gives the byte at an offset, or undefined where there is none. */
export type Bytes = (offset: number) => number | undefined;

/** Shows the low `size` bytes of a value. */
export function showNumber(value: bigint | number, size: number, format: ValueFormat): string {
  const unsigned = BigInt.asUintN(8 * size, BigInt(value));
  switch (format) {
    case 'hex':
      return `0x${unsigned.toString(16).padStart(2 * size, '0')}`;
    case 'binary':
      return unsigned.toString(2).padStart(8 * size, '0');
    case 'signed':
      return String(BigInt.asIntN(8 * size, unsigned));
    case 'unsigned':
      return String(unsigned);
    case 'text':
      return Array.from({ length: size }, (_, i) => character(unsigned >> BigInt(8 * i))).join('');
    case 'float': {
      const { buffer } = BigUint64Array.of(unsigned);
      return size === 8
        ? String(new Float64Array(buffer)[0])
        : showFloat(new Float32Array(buffer)[0]);
    }
  }
}

/** The unsigned little-endian number in these bytes. */
export function numberIn(bytes: Bytes, size: number): bigint | undefined {
  let value = 0n;
  for (let i = 0; i < size; i++) {
    const byte = bytes(i);
    if (byte === undefined) return undefined;
    value |= BigInt(byte) << BigInt(8 * i);
  }
  return value;
}

/** An array shows its first elements. */
export function showValue(type: DataType, bytes: Bytes, most = MAX_ELEMENTS): string {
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
  const value = numberIn(bytes, size);
  if (value === undefined) return '?';
  const field = bits ? BigInt.asUintN(bits[1], value >> BigInt(bits[0])) : value;
  return showNumber(field, size, format);
}

/** Reads 12, -12, 0x0C, 0Ch, 0b1100 or 'a'. */
function parseBigInt(text: string): bigint | undefined {
  const [, backslash, letter] = /^'(\\?)(.)'$/.exec(text) ?? [];
  if (letter) return BigInt((backslash ? ESCAPES[letter] : undefined) ?? letter.charCodeAt(0));
  const digits = text.replace(/^[-+]/, '').replace(/^(\d[\da-f]*)h$/i, '0x$1');
  if (!/^(\d+|0x[\da-f]+|0b[01]+)$/i.test(digits)) return undefined;
  return text.startsWith('-') ? -BigInt(digits) : BigInt(digits);
}

/** Reads an address, an offset or a count, written as any integer may be. */
export function parseInteger(text: string): number | undefined {
  const value = parseBigInt(text);
  return value === undefined ? undefined : Number(value);
}

/** Reads an integer, or whatever `showNumber` writes in this format. */
export function parseValue(text: string, size: number, format: ValueFormat): bigint | undefined {
  if (format === 'binary' && /^[01]+$/.test(text)) return BigInt(`0b${text}`);
  if (format === 'text' && text.length <= size && /^[ -~]+$/.test(text) && !/^'.+'$/.test(text)) {
    return numberIn((i) => text.charCodeAt(i) || 0, size);
  }
  if (format === 'float' && !/^0[xb]/i.test(text) && text !== '' && !Number.isNaN(Number(text))) {
    const bytes = new Uint8Array(
      (size === 8 ? Float64Array : Float32Array).of(Number(text)).buffer,
    );
    return numberIn((i) => bytes[i], bytes.length);
  }
  return parseBigInt(text);
}

/** Shows a 32-bit float with the fewest digits that read back as the same value. */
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

function character(value: bigint): string {
  const code = Number(value & 0xffn);
  return code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : '·';
}
