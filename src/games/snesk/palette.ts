/** Plain colours, which are also their places in the palette. */
export const Colour = {
  floor: 0,
  floorLight: 1,
  panel: 2,
  strip: 3,
  alarm: 4,
  alarmGlow: 5,
  rule: 6,
  white: 7,
  black: 8,
} as const;

const PLAIN = [
  0x12152a, 0x181c36, 0x090a18, 0x06070f, 0xf02a44, 0x7a1430, 0x4a528c, 0xffffff, 0x0b0b16,
];

/**
 * Each thing is painted in an ink of three shades: dark, main and light. The fourth colour is the
 * main shade of the colour-safe palette, where things that could be confused differ in brightness.
 */
const INKS = {
  body: [0x1c7f48, 0x36d161, 0xc4f76e, 0x2fbf9b],
  portalBody: [0x1b4fb8, 0x2f8cff, 0xb0f0ff, 0x2f62f0],
  biteBody: [0x961a38, 0xf2384a, 0xffc27a, 0xffdf70],
  head: [0x1c7f48, 0x4fe673, 0xc4f76e, 0x38caa6],
  portalHead: [0x1b4fb8, 0x4aa0ff, 0xb0f0ff, 0x3a6cf8],
  biteHead: [0x961a38, 0xff4554, 0xffc27a, 0xffe585],
  ghost: [0x7d7fb8, 0xbfc4f0, 0xf4f4ff, 0xf0f0f0],
  rock: [0x524b63, 0x8f879e, 0xc7c0cf, 0x7c7c7c],
  flag: [0xc9951a, 0xffe03d, 0xfff8b8, 0xfff59a],
  grow: [0x7420b0, 0xc04dff, 0xecb8ff, 0x9330c8],
  shrink: [0xb8500c, 0xff9214, 0xffd391, 0xffbe4d],
  portal: [0x1b4fd8, 0x2fa4ff, 0xc2f6ff, 0x45aaff],
  bite: [0x961028, 0xf5283c, 0xff8f8f, 0xe04e14],
  dim: [0x252a4a, 0x41487a, 0x5a629a, 0x444a70],
  text: [0x41487a, 0xf0f2ff, 0xffffff, 0xf0f2ff],
  quiet: [0x2c3157, 0x99a1d4, 0xc5cbf0, 0xa6add6],
} as const;

export const SHADES = 3;

/** An ink is the palette place of its dark shade. The other two follow it. */
export const Ink = Object.fromEntries(
  Object.keys(INKS).map((name, i) => [name, PLAIN.length + i * SHADES]),
) as Readonly<Record<keyof typeof INKS, number>>;

export const PALETTE: readonly number[] = [
  ...PLAIN,
  ...Object.values(INKS).flatMap((ink) => ink.slice(0, SHADES)),
];

export const SAFE_PALETTE: readonly number[] = [
  ...PLAIN,
  ...Object.values(INKS).flatMap(([, , , safe]) => [mix(safe, 0, 0.4), safe, mix(safe, 255, 0.45)]),
];

/** Moves a colour part of the way to a grey. */
function mix(colour: number, grey: number, part: number): number {
  const channel = (shift: number): number =>
    Math.round(((colour >> shift) & 255) * (1 - part) + grey * part) << shift;
  return channel(16) | channel(8) | channel(0);
}
