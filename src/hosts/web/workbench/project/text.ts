/** Between a file's bytes, held as the characters of a string, and the text that is edited. */
import { strToU8 } from 'fflate';
import { fromByteString, toByteString } from '../../../../core/byte-string.ts';
import { decodeText } from '../../../../core/files.ts';

/** A file's text, and how to write a changed text in the way that the file was written. */
export interface Decoded {
  readonly text: string;
  /** It is not UTF-8, and is shown as Latin-1. */
  readonly legacy: boolean;
  encode(text: string): string;
}

const UTF8_MARK = '\xef\xbb\xbf';

export function utf8(text: string): string {
  return toByteString(strToU8(text));
}

/** Null for a file that is not text. UTF-16, which MARS cannot read, is written back as UTF-8. */
export function decodeFile(bytes: string): Decoded | null {
  const decoded = decodeText(fromByteString(bytes));
  if (decoded.includes('\0')) return null;
  // Old comments are in any encoding. Shown a character a byte, they come through an edit unharmed.
  const legacy =
    decoded.includes('\ufffd') && utf8(decoded) !== bytes && !/^[\xfe\xff]/.test(bytes);
  const text = legacy ? bytes : decoded;
  const mark = !legacy && bytes.startsWith(UTF8_MARK) ? UTF8_MARK : '';
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const wide = legacy ? /[\u0100-\u{10ffff}]+/gu : /[\x80-\u{10ffff}]+/gu;
  return {
    text: text.replace(/\r\n?/g, '\n'),
    legacy,
    encode: (changed) => mark + changed.replace(wide, utf8).replaceAll('\n', lineEnd),
  };
}
