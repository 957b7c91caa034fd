import { toByteString } from '../../../../../core/byte-string.ts';
import type { Detections } from '../../../../../core/settings.ts';
import { decodeHd44780 } from '../../../../../debug/lcd/hd44780.ts';
import { CGRAM, Hd44780 } from '../../../../../devices/displays/hd44780.ts';
import type { DetectorInput } from '../../../detect/parts.ts';
import { microsecondsOf } from '../../part.ts';
import type { LcdByte } from '../links/link.ts';
import { type LcdType, TEXT_LCD } from './type.ts';

/** The addresses at which the rows start, in modules of four. */
const FOUR_ROWS = [
  { size: '20x4', starts: [0x00, 0x40, 0x14, 0x54] },
  { size: '16x4', starts: [0x00, 0x40, 0x10, 0x50] },
];

export const HD44780: LcdType<Hd44780> = {
  name: 'hd44780',
  buses: ['parallel', 'mapped', 'pcf8574'],
  settings: ['size'],
  takesFourBits: true,
  sizes: {
    usual: '16x2',
    form: 'up to 80 characters in 1, 2 or 4 rows, such as 16x2 or 20x4',
    fits: ({ width, height }) => [1, 2, 4].includes(height) && width >= 8 && width * height <= 80,
  },
  switchOn: '0x0C',
  startUp: [
    {
      without: 'never chooses two lines with a function set, so the second row stays blank',
      remedy: 'Send command 0x38 at start-up, or 0x28 with four data lines.',
      isTakenBy: (command) => (command & 0xe8) === 0x28,
      // One long line that scrolls has text at the second row's address too, and before it.
      isNeeded: ({ ram, shift }) =>
        shift === 0 && hasText(ram, 0x40, 0x50) && !hasText(ram, 0x28, 0x40),
    },
  ],
  text: {
    isNext: ({ address }) => address < CGRAM,
    faults: [
      {
        kind: 'utf-8',
        pattern: /^[ -~]*(?:(?:[\xc2\xc3\xd0\xd1]|[\xe2-\xe9][\x80-\xbf])[\x80-\xbf][ -~]*)+$/,
        message: 'This text is UTF-8, but an HD44780 shows a character of its own for each byte.',
        remedy: 'Use its codes, such as \\xDF for a degree sign, or define a glyph.',
      },
    ],
  },
  signature: {
    valid: /0[^0]|[4-9a-e].|1[048c]|[23][0238c]/,
    opening: /[23][08c]/,
    landmarks: [
      ...TEXT_LCD,
      [/^(.. ){0,7}[23][8c] /, 2],
      [/[cd]. (DD|GG)/, 2.5],
      [/(^| )40 (DD|GG)/, 1.5],
      // A one-line module starts as an ST7920 does, but often shifts its text as it writes.
      [/^(.. ){0,7}07 /, 2],
    ],
  },
  measure,
  create: ({ size }, { chip }) => new Hd44780(size.width, size.height, microsecondsOf(chip)),
  chips: (device) => [device],
  decoder: decodeHd44780,
};

function hasText(ram: Uint8Array, start: number, end: number): boolean {
  return ram.subarray(start, end).some((code) => code !== 0x20);
}

/** Text that is written in one go from the start of a row is at least this long. */
const MIN_TEXT = 4;

/** A module's size never appears on the bus, but the places where its last two rows start do. */
function measure(bytes: readonly LcdByte[], { roms }: DetectorInput): Detections {
  // Text that is to be scrolled in is put beyond the edge too.
  const scrolls = bytes.some(
    ({ isData, byte }) => !isData && (byte >> 3 === 3 || (byte | 2) === 7),
  );
  const hasTextAt = (address: number): boolean =>
    bytes.some(({ isData, byte }, at) => {
      if (isData || byte !== 0x80 + address) return false;
      const text = bytes.slice(at + 1, at + 1 + MIN_TEXT).filter((each) => each.isData);
      return text.length === MIN_TEXT;
    });
  const seen = scrolls
    ? undefined
    : FOUR_ROWS.find(({ starts }) => starts.slice(2).every(hasTextAt));
  if (seen) return { size: { value: seen.size, evidence: 'from where its rows start' } };
  // Libraries have the 16x4's table whatever the module, so only the 20x4's counts.
  const code = toByteString(roms.code.bytes);
  const [{ size, starts }] = FOUR_ROWS;
  const isListed = [0, 0x80].some((command) =>
    code.includes(String.fromCharCode(...starts.map((start) => command + start))),
  );
  return isListed ? { size: { value: size, evidence: 'from a table of rows in its code' } } : {};
}
