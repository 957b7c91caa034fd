/**
 * The paths of a zip's entries. A zip does not say which legacy code page its names are in, so they
 * are read as code page 437, as the format prescribes. That may garble a name, but it gives every
 * byte a character of its own, so two names never become one.
 */
import { toByteString } from '../core/byte-string.ts';

export interface StoredName {
  readonly bytes: Uint8Array;
  /** The zip says that it is UTF-8. */
  readonly isUtf8: boolean;
}

export interface ZipPath {
  readonly path: string;
  /** It is in a legacy code page, so it may not read as its owner wrote it. */
  readonly isLegacy: boolean;
}

const CP437_UPPER =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';
/** Stands for the byte of `\` where that is half of a Shift JIS, GBK or Big5 character. */
const NO_SEPARATOR = '＼';
const SLASH = 0x2f;
const CODE_PAGES = {
  gbk: 'GBK',
  big5: 'Big5',
  shift_jis: 'Shift JIS',
  'euc-kr': 'Korean',
  ibm866: 'Cyrillic',
};

export function decodePaths(names: readonly StoredName[]): ZipPath[] {
  const texts = names.map(({ bytes }) => decode(bytes, 'utf-8'));
  // macOS and Linux write UTF-8 without saying so.
  const allUtf8 = names.every(({ isUtf8 }, i) => isUtf8 || texts[i] !== undefined);
  const hasSlashes = names.some(({ bytes }) => bytes.includes(SLASH));
  return names.map(({ bytes, isUtf8 }, i) => {
    const text = isUtf8 || allUtf8 || bytes.every((byte) => byte < 0x80) ? texts[i] : undefined;
    const path = (text ?? legacy(bytes, hasSlashes)).replaceAll('\\', '/');
    return { path: path.replace(/^(\.?\/)+/, ''), isLegacy: text === undefined };
  });
}

/** How a garbled name reads in other code pages, such as "张三 (GBK)", for a person to recognise. */
export function legacyReadings(name: string): string[] {
  // A letter or two with accents is what code page 437 is for.
  if (!/[^ -~]{3}|[^ -~À-ÿ]/.test(name)) return [];
  const bytes = Uint8Array.from(name.replaceAll(NO_SEPARATOR, '\\'), (character) => {
    const index = CP437_UPPER.indexOf(character);
    return index < 0 ? character.charCodeAt(0) : 0x80 + index;
  });
  return Object.entries(CODE_PAGES).flatMap(([encoding, label]) => {
    const text = decode(bytes, encoding);
    return text && /^[\p{L} -~]+$/u.test(text) ? [`${text} (${label})`] : [];
  });
}

function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function legacy(bytes: Uint8Array, hasSlashes: boolean): string {
  // Some Windows tools separate folders with `\`. In their zips, only a second byte is not one.
  const withinName = hasSlashes ? /\\/g : /[\x81-\xfe]./gs;
  return toByteString(bytes)
    .replace(withinName, (found) => found.replace('\\', NO_SEPARATOR))
    .replace(/[\x80-\xff]/g, (byte) => CP437_UPPER[byte.charCodeAt(0) - 0x80]);
}
