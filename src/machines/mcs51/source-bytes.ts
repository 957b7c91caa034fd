import { toByteString } from '../../core/byte-string.ts';
import { decodeText } from '../../core/files.ts';

/**
 * C or assembly source with a character a byte, since its strings must reach the display as they
 * are, GB2312 too. UTF-16 is read as if saved in UTF-8. Ctrl+Z ends a file from DOS.
 */
export function sourceBytes(file: Uint8Array): string {
  const isUtf16 = (file[0] === 0xff && file[1] === 0xfe) || (file[0] === 0xfe && file[1] === 0xff);
  const bytes = isUtf16 ? new TextEncoder().encode(decodeText(file)) : file;
  return toByteString(bytes)
    .replace(/^\xef\xbb\xbf/, '')
    .split('\x1a')[0];
}
