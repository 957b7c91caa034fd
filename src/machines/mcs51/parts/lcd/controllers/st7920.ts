import { decodeSt7920 } from '../../../../../debug/lcd/st7920.ts';
import { GRAPHICS, ROW_WORDS, ROWS, St7920, TEXT } from '../../../../../devices/displays/st7920.ts';
import { type LcdType, TEXT_LCD } from './type.ts';

export const ST7920: LcdType<St7920> = {
  name: 'st7920',
  buses: ['parallel', 'serial', 'mapped'],
  settings: ['psb', 'rst'],
  takesFourBits: true,
  switchOn: '0x0C',
  graphics: {
    size: ROWS * ROW_WORDS,
    isOverText: true,
    isShownBy: (command) => (command & 0xe6) === 0x26,
    next: ({ memory, address }) => (memory === GRAPHICS ? address : -1),
    shown: (lcd) =>
      Array.from(
        { length: lcd.graphics ? 8 * 64 : 0 },
        (_, i) => lcd.wordsAt(16 * (i & 7), i >> 3)[1] - GRAPHICS,
      ),
  },
  text: {
    isNext: ({ memory, address }) => memory === TEXT && address < 2 * ROW_WORDS,
    faults: [
      {
        kind: 'utf-8',
        // A row may end in the middle of a character.
        pattern: /^[ -~]*(?:[\xe2-\xe9\xef][\x80-\xbf]{2}[ -~]*)+(?:[\xe2-\xef][\x80-\xbf]?)?$/,
        message: "This text is UTF-8, but an ST7920's font is in GB2312, so it is garbled.",
        remedy: 'Save the source file as GB2312 or GBK, and build it again.',
      },
      {
        kind: 'half-character',
        pattern: /^(?:[ -~]|[\xa1-\xfe]{2})*[\xa1-\xfe](?:[ -~]|$)/,
        message: 'This text has lost half of a Chinese character, so the rest is garbled.',
        remedy:
          'Keil drops the byte 0xFD from strings. Write \\xFD after a character that ends in it, such as 数 or 过.',
      },
      {
        kind: 'odd-column',
        pattern: /^(?:[ -~]{2}|[\xa1-\xf7][\xa1-\xfe])*[ -~][\xb0-\xf7][\xa1-\xfe]/,
        message: 'A Chinese character in this text starts in an odd column, so it is garbled.',
        remedy: 'Put an even number of ASCII characters before it, by adding a space.',
      },
    ],
  },
  signature: {
    valid: /0[^0]|[4-9ab].|1[048c]|[23][02468ce]|3f/,
    opening: /[23][0468e]|0c/,
    landmarks: [
      ...TEXT_LCD,
      [/^(.. ){0,7}[23][0468] /, 1.5],
      [/[23][46e] (.. )*[89]. 8. (DD|GG)/, 3],
      [/9[0-9a-f] (DD|GG)/, 1],
      [/[89]. GG/, 1],
    ],
  },
  create: (_wiring, { roms }) => new St7920(roms.wideFont),
  chips: (device) => [device],
  decoder: decodeSt7920,
};
