/** The ST7920's character ROM. The shapes are those of free fonts, not the chip's own. */
import { inflateSync } from 'fflate';
import { fromByteString } from '../../core/byte-string.ts';
import ascii from './fonts/ascii.ts';

/** Codes 0x01 to 0x1F, eight rows each: faces, suits, notes, arrows and triangles. */
const SYMBOLS = `
  3c42a581a599423c 3c7edbffdbe77e3c 0066ffff7e3c1800 00183c7e7e3c1800 183c18dbffdb183c
  183c7effff5a183c 0000183c3c180000 ffffe7c3c3e7ffff 0018244242241800 ffe7dbbdbddbe7ff
  0703057888888870 3844444438103810 0c0a090808387830 1f111f111173f660 105438ee38541000
  4060707878706040 02060e1e1e0e0602 1038541010543810 2424242424002424 3e7a7a3a0a0a0a0a
  1c20182424180438 0000007e7e7e0000 103854105438107c 1038549210101010 1010101092543810
  080402ff02040800 102040ff40201000 0040404040407e00 002442ff42240000 0018183c3c7e7e00
  007e7e3c3c181800`.replace(/\s/g, '');

const FIRST_TEXT = 0x20;

function unpack(packed: string): Uint8Array {
  return inflateSync(fromByteString(atob(packed)));
}

/** 128 half-width glyphs of 16 rows, a byte a row with bit 7 on the left. */
export function narrowFont(): Uint8Array {
  const font = new Uint8Array(128 * 16);
  font.set(unpack(ascii), FIRST_TEXT * 16);
  for (let row = 0; row < SYMBOLS.length / 2; row++) {
    const code = 1 + (row >> 3);
    font[code * 16 + 4 + (row & 7)] = Number.parseInt(SYMBOLS.slice(2 * row, 2 * row + 2), 16);
  }
  return font;
}

/** The GB2312 characters, two bytes a row. They take 160 kB, so they are fetched on demand. */
export async function loadWideFont(): Promise<Uint8Array> {
  return unpack((await import('./fonts/gb2312.ts')).default);
}
