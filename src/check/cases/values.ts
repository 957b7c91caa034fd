/** The values that a function case passes and expects, and their bytes in a little-endian machine. */
import { quote, UsageError } from '../../core/diagnostic.ts';
import { isClose, quoteDifference } from './match.ts';

/** A word, a float if it has a fraction, or the address of a label. */
export type Scalar =
  number | { readonly float: number } | { readonly double: number } | { readonly address: string };

/** What lies in memory. A string ends in a zero byte, and a list of strings is their addresses. */
export type MemoryValue =
  | string
  | readonly number[]
  | readonly string[]
  | { readonly [Type in ArrayType]?: readonly number[] }
  | { readonly space: number }
  | { readonly zeros: number };

export type Value = Scalar | MemoryValue;

const ELEMENTS = {
  bytes: Int8Array,
  halves: Int16Array,
  words: Int32Array,
  floats: Float32Array,
  doubles: Float64Array,
};

export type ArrayType = keyof typeof ELEMENTS;

export const ARRAY_TYPES = Object.keys(ELEMENTS) as ArrayType[];
export const STORAGE_TYPES = [
  'word',
  'float',
  'double',
  'string',
  'strings',
  ...ARRAY_TYPES,
] as const;

export type StorageType = (typeof STORAGE_TYPES)[number];

/** A value, normalised to one form for each way of storing it. */
export type Typed =
  | {
      readonly kind: 'numbers';
      readonly type: ArrayType;
      readonly values: readonly number[];
      readonly isScalar: boolean;
    }
  | { readonly kind: 'string'; readonly text: string }
  | { readonly kind: 'strings'; readonly texts: readonly string[] }
  | { readonly kind: 'address'; readonly label: string };

const MOST_BYTES = 1024 * 1024;
/** Without a tolerance, real numbers may differ by this fraction, as another order of operations makes them. */
const ROUNDING: Partial<Record<ArrayType, number>> = { floats: 1e-5, doubles: 1e-12 };
const SHOWN_ELEMENTS = 12;
/** Fills a `space`. Zeros would end a string that the function has left unended. */
const UNSET = '?';

/** Throws a UsageError for what is no value, or does not fit its type. */
export function typed(value: Value): Typed {
  if (typeof value === 'string') return { kind: 'string', text: value };
  if (typeof value === 'number') return numbers(typeOf([value]), [value], true);
  if (Array.isArray(value)) {
    const isText = value.length > 0 && value.every((each) => typeof each === 'string');
    return isText ? { kind: 'strings', texts: value } : numbers(typeOf(value), value, false);
  }
  const [[name, content] = [], ...others] = Object.entries(value ?? {});
  if (others.length === 0) {
    if (name === 'float' || name === 'double') return numbers(`${name}s`, [content], true);
    if (name === 'address') return { kind: 'address', label: content };
    if ((name === 'space' || name === 'zeros') && Number.isInteger(content) && content >= 0) {
      return numbers(
        'bytes',
        Array(Math.min(content, MOST_BYTES + 1)).fill(name === 'space' ? UNSET.charCodeAt(0) : 0),
        false,
      );
    }
    const type = ARRAY_TYPES.find((each) => each === name);
    if (type && Array.isArray(content)) return numbers(type, content, false);
  }
  throw new UsageError(`${quote(JSON.stringify(value))} is not a value for a function case.`);
}

/** The size of a value that is only room for a result. */
export function bufferSize(value: Value | undefined): number | undefined {
  if (typeof value !== 'object') return undefined;
  return 'space' in value ? value.space : 'zeros' in value ? value.zeros : undefined;
}

/** A placeholder of this type. Its content does not matter: it only says how to read another value. */
export function blank(type: StorageType, count?: number): Typed {
  if (type === 'string') return typed('');
  if (type === 'word' || type === 'float' || type === 'double') {
    return numbers(`${type}s`, [0], true);
  }
  if (count === undefined) throw new UsageError(`Say how many ${type} to compare, with a count.`);
  const zeros = Array(Math.min(count, MOST_BYTES + 1)).fill(0);
  return type === 'strings' ? { kind: type, texts: zeros.fill('') } : numbers(type, zeros, false);
}

function typeOf(values: readonly number[]): ArrayType {
  return values.every(Number.isInteger) ? 'words' : 'floats';
}

function numbers(type: ArrayType, values: readonly number[], isScalar: boolean): Typed {
  const size = ELEMENTS[type].BYTES_PER_ELEMENT;
  if (size * values.length > MOST_BYTES) throw new UsageError('A value may take 1 MB at most.');
  const limit = 2 ** (8 * size);
  for (const value of values) {
    const fitsWhole = Number.isInteger(value) && value >= -limit / 2 && value < limit;
    if (typeof value === 'number' && (isReal(type) || fitsWhole)) continue;
    throw new UsageError(`${quote(value)} does not fit in ${type} of ${8 * size} bits.`);
  }
  return { kind: 'numbers', type, values, isScalar };
}

export function isReal(type: ArrayType): boolean {
  return type in ROUNDING;
}

export function numbersToBytes(type: ArrayType, values: readonly number[]): Uint8Array {
  return new Uint8Array(new ELEMENTS[type](values).buffer);
}

export function bytesToNumbers(type: ArrayType, bytes: ArrayLike<number>): number[] {
  return [...new ELEMENTS[type](Uint8Array.from(bytes).buffer)];
}

export function describeValue(value: Typed): string {
  if (value.kind === 'string') return quote(value.text);
  if (value.kind === 'address') return `the address of ${value.label}`;
  const all =
    value.kind === 'strings'
      ? value.texts.map(quote)
      : value.values.map((each) => describeNumber(value.type, each));
  if (value.kind === 'numbers' && value.isScalar) return all[0];
  const shown = all.length > SHOWN_ELEMENTS ? [...all.slice(0, SHOWN_ELEMENTS), '…'] : all;
  return `[${shown.join(', ')}]`;
}

function describeNumber(type: ArrayType, value: number): string {
  if (!isReal(type)) return String(value);
  const text = String(type === 'floats' ? Number(value.toPrecision(7)) : value);
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}

/** "to be 3, but it is 4", if the two values of one type differ. */
export function mismatch(wanted: Typed, seen: Typed, tolerance?: number): string | undefined {
  if (wanted.kind === 'string' && seen.kind === 'string') {
    if (wanted.text === seen.text) return undefined;
    const unset = seen.text.indexOf(UNSET.repeat(4));
    if (unset >= 0 && !wanted.text.includes(UNSET.repeat(4))) {
      const [should, was] = quoteDifference(wanted.text, seen.text.slice(0, unset));
      const written = unset > 0 ? `no zero byte follows ${was}` : 'its first byte was not written';
      return `to be ${should}, but ${written}`;
    }
    const [should, was] = quoteDifference(wanted.text, seen.text);
    return `to be ${should}, but it is ${was}`;
  }
  const whole = (at: number, should: string, was: string): string => {
    const element = at >= SHOWN_ELEMENTS ? `: element ${at} is ${was}, not ${should}` : '';
    return `to be ${describeValue(wanted)}, but it is ${describeValue(seen)}${element}`;
  };
  if (wanted.kind === 'strings' && seen.kind === 'strings') {
    const at = wanted.texts.findIndex((text, i) => text !== seen.texts[i]);
    return at < 0 ? undefined : whole(at, quote(wanted.texts[at]), quote(seen.texts[at]));
  }
  if (wanted.kind !== 'numbers' || seen.kind !== 'numbers') throw new Error('The types differ.');
  const { type, values } = wanted;
  // As stored, 4294967295 is -1, and 0.1 is the nearest float.
  const stored = bytesToNumbers(type, numbersToBytes(type, values));
  const at = stored.findIndex((should, i) => {
    const was = seen.values[i];
    if (!isReal(type) || !Number.isFinite(should)) return !Object.is(should, was);
    return !isClose(should, was, tolerance ?? (ROUNDING[type] ?? 0) * (Math.abs(should) || 1));
  });
  if (at < 0) return undefined;
  return whole(at, describeNumber(type, values[at]), describeNumber(type, seen.values[at]));
}
