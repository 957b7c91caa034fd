/** Turns bytes into text for the panels, and typed text into values of up to 64 bits. */
import type { ValueFormat } from './api.ts';
import type { DataType } from './target.ts';

const MAX_ELEMENTS = 16;
const MAX_NUMBERS = 100;
const MAX_SCALAR_BYTES = 16;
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

/** An array shows its first elements, and a value that would be very long is cut short. */
export function showValue(type: DataType, bytes: Bytes): string {
  let numbersLeft = MAX_NUMBERS;
  const show = (each: DataType, at: number, most: number): string => {
    const { size, element, members, format } = each;
    const own: Bytes = (i) => bytes(at + i);
    if (element && format === 'text') return showString(own, size);
    if (!element && !members) {
      numbersLeft--;
      return showScalar(each, own);
    }
    const count = members?.length ?? Math.floor(size / (element as DataType).size);
    const limit = members ? count : element?.element || element?.members ? most / 4 : most;
    const parts = [];
    for (let i = 0; i < Math.min(count, limit) && numbersLeft > 0; i++) {
      const { name, offset, type } = members?.[i] ?? elementOf(element as DataType, i);
      parts.push((name && `${name}: `) + show(type, at + offset, members ? MAX_ELEMENTS : 8));
    }
    numbersLeft--;
    if (parts.length < count) parts.push('…');
    return members ? `{${parts.join(', ')}}` : `[${parts.join(', ')}]`;
  };
  return show(type, 0, MAX_ELEMENTS);
}

function elementOf(type: DataType, index: number): { name: ''; offset: number; type: DataType } {
  return { name: '', offset: index * type.size, type };
}

function showScalar(
  { size, bits, names, pointee, format = 'hex' }: DataType,
  bytes: Bytes,
): string {
  const whole = size > 0 && size <= MAX_SCALAR_BYTES ? numberIn(bytes, size) : undefined;
  if (whole === undefined) return '?';
  if (pointee) return `0x${whole.toString(16)}`;
  const extend = format === 'signed' ? BigInt.asIntN : BigInt.asUintN;
  const value = bits ? extend(bits[1], whole >> BigInt(bits[0])) : whole;
  return names?.get(value) ?? showNumber(value, size, format);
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

export function showString(bytes: Bytes, size: number): string {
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
