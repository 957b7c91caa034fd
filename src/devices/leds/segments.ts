/** The numerals 0 to 9 on a seven-segment digit. Bits 0 to 6 are a to g, and bit 7 is the point. */
export const NUMERALS: readonly number[] = [
  0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f,
];
export const DASH = 0x40;
export const POINT = 0x80;
