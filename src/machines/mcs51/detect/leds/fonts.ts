/** Tells seven-segment digits from dots, by the shapes of their numerals. */
import { DASH, NUMERALS, POINT } from '../../../../devices/leds/segments.ts';
import { range, valueOn } from '../../board/pins.ts';
import { bitCount, type WeightTally } from './tally.ts';

/** How a byte lights a digit. */
export interface Font {
  /** The bit of each segment, from a to the point. */
  readonly bits: readonly number[];
  readonly activeHigh: boolean;
}

/** Besides the numerals: 6, 7 and 9 with other tails, a dash, and the letters that digits can show. */
const OTHER_GLYPHS = [0x7c, 0x27, 0x67, DASH, 0x77, 0x39, 0x5e, 0x79, 0x71, 0x76, 0x38, 0x73, 0x3e];
/** 0, 2, 3, 4, 5, 6 and 9. The other numerals are runs of bits, which any picture has. */
const TELLING = [0, 2, 3, 4, 5, 6, 9].map((numeral) => NUMERALS[numeral]);

export const USUAL_FONTS: readonly Font[] = [range(0, 7), range(7, 0)].flatMap((bits) =>
  [true, false].map((activeHigh) => ({ bits, activeHigh })),
);

/** Finds tables of the ten numerals, however their segments are wired. */
export function fontsIn(bytes: Uint8Array): Font[] {
  const fonts: Font[] = [];
  /** For one bit of ten bytes, the numerals that have it. */
  const column = (table: ArrayLike<number>, bit: number): number =>
    range(0, 9).reduce((mask, numeral) => mask | (((table[numeral] >> bit) & 1) << numeral), 0);
  // 6, 7 and 9 are drawn in two ways, so they are left out.
  const steady = 0b01_0011_1111;
  const wanted = range(0, 7).map((segment) => column(NUMERALS, segment) & steady);
  for (let at = 0; at + 10 <= bytes.length; at++) {
    // An 8 is a 0 with one more segment, and a 1 with five more.
    if (bitCount(bytes[at] ^ bytes[at + 8]) !== 1 || bitCount(bytes[at + 1] ^ bytes[at + 8]) !== 5)
      continue;
    for (const activeHigh of [true, false]) {
      const table = bytes.subarray(at, at + 10).map((byte) => (activeHigh ? byte : ~byte));
      const columns = range(0, 7).map((bit) => column(table, bit) & steady);
      const bits: number[] = [];
      for (const [segment, mask] of wanted.entries()) {
        // Segments a and d differ only in the 7.
        const fits = range(0, 7).filter((bit) => columns[bit] === mask && !bits.includes(bit));
        const inSeven = fits.find((bit) => ((table[7] >> bit) & 1) === Number(segment === 0));
        bits.push(inSeven ?? fits[0] ?? -1);
      }
      if (bits.slice(0, 7).includes(-1)) continue;
      bits[7] = range(0, 7).find((bit) => !bits.slice(0, 7).includes(bit)) as number;
      fonts.push({ bits, activeHigh });
    }
  }
  return fonts;
}

function segmentsOf({ bits, activeHigh }: Font, byte: number): number {
  const lit = activeHigh ? byte : ~byte;
  return valueOn(bits, lit) & ~POINT;
}

/** The share of these bytes, leaving out blanks, that are characters in a font. */
export function legibility(font: Font, bytes: WeightTally<number>): number {
  const isBlank = (byte: number): boolean => segmentsOf(font, byte) === 0;
  const isGlyph = (byte: number): boolean =>
    // An 8 with its point is likelier to be a blank of the other polarity.
    byte !== (font.activeHigh ? 0xff : 0) &&
    [NUMERALS, OTHER_GLYPHS].some((glyphs) => glyphs.includes(segmentsOf(font, byte)));
  const shown = bytes.mean((byte) => !isBlank(byte));
  return shown && bytes.mean((byte) => !isBlank(byte) && isGlyph(byte)) / shown;
}

/** How many numerals among these bytes could hardly be anything else. */
export function tellingNumerals(font: Font, bytes: WeightTally<number>): number {
  return TELLING.filter((glyph) => bytes.mean((byte) => segmentsOf(font, byte) === glyph) > 0.005)
    .length;
}
