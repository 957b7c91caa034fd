import { describe, expect, test } from 'vitest';
import { St7920 } from '../../src/devices/displays/st7920.ts';
import { loadWideFont } from '../../src/devices/displays/st7920-font.ts';
import {
  DATA,
  NibblePairs,
  NO_BYTE,
  SerialFrames,
} from '../../src/devices/displays/st7920-framing.ts';

const font = await loadWideFont();

/** Numbers are commands, and arrays or strings are data. */
function lcd(...steps) {
  const device = new St7920(font);
  for (const step of [0x30, 0x0c, ...steps]) {
    if (typeof step === 'number') device.command(step);
    else for (const byte of Buffer.from(step)) device.write(byte);
  }
  return device;
}

const lit = (device) =>
  [...device.screen().pixels].flatMap((dot, at) => (dot ? [[at % 128, at >> 7]] : []));
/** The 16x16 cells with something in them, as "column,line". */
const cells = (device) => [...new Set(lit(device).map(([x, y]) => `${x >> 4},${y >> 4}`))].sort();

describe('text', () => {
  test('lines begin at 80, 90, 88 and 98, so the first runs on into the third', () => {
    expect([0x80, 0x90, 0x88, 0x99].map((at) => cells(lcd(at, 'A'))[0])).toEqual([
      '0,0',
      '0,1',
      '0,2',
      '1,3',
    ]);
    expect(cells(lcd(0x87, 'ABCD'))).toEqual(['0,2', '7,0']);
  });

  test('every symbol, letter and digit has its own shape', () => {
    const codes = Array.from({ length: 126 }, (_, i) => i + 1);
    expect(new Set(codes.map((code) => String(lit(lcd(0x80, [code]))))).size).toBe(126);
  });

  test('a Chinese character fills a cell, and shows as a box with no font', () => {
    // "Middle" has a stroke from the top of its cell to the bottom.
    const dots = lit(lcd(0x80, [0xd6, 0xd0]));
    expect(dots.filter(([x]) => x === 7)).toHaveLength(16);
    const bare = new St7920();
    bare.command(0x0c);
    for (const byte of [0xd6, 0xd0]) bare.write(byte);
    expect(lit(bare)).toHaveLength(52);
  });

  test('CGRAM holds four glyphs', () => {
    expect(lit(lcd(0x51, [0x80, 0x01], 0x81, [0, 2]))).toEqual([
      [16, 1],
      [31, 1],
    ]);
  });

  test('counting down, shifting, going home and inverting', () => {
    expect(cells(lcd(0x04, 0x83, 'AABB'))).toEqual(['2,0', '3,0']);
    expect(cells(lcd(0x83, 'A', 0x18))).toEqual(['2,0']);
    expect(cells(lcd(0x83, 'A', 0x1c, 0x02))).toEqual(['3,0']);
    expect(lit(lcd(0x34, 0x04))).toHaveLength(2 * 128 * 16);
    expect(lit(lcd(0x34, 0x04, 0x04))).toEqual([]);
  });
});

describe('graphics', () => {
  const dot = [0x36, 0x85, 0x89, [0x40, 0]];

  test('the lower half continues the upper to the right', () => {
    expect(lit(lcd(...dot))).toEqual([[17, 37]]);
  });

  test('30 and a clear keep them, and 34 hides them', () => {
    expect(lit(lcd(...dot, 0x30, 0x01))).toHaveLength(1);
    expect(lit(lcd(...dot, 0x34))).toEqual([]);
  });

  test('the word wraps and the row stays', () => {
    expect(lit(lcd(0x36, 0x82, 0x8f, [0, 0, 0x80, 0]))).toEqual([[0, 2]]);
  });

  test('they are combined with text by XOR, and scroll with it', () => {
    const glyph = [0x40, [0xc0, 0], 0x80, [0, 0]];
    expect(lit(lcd(...glyph, 0x36, 0x80, 0x80, [0x60, 0]))).toEqual([
      [0, 0],
      [2, 0],
    ]);
    expect(lit(lcd(...dot, 0x03, 0x42))).toEqual([[17, 35]]);
  });

  test('a read gives nothing at first, and then each byte', () => {
    const device = lcd(0x36, 0x80, 0x80, [1, 2, 3], 0x80, 0x80);
    const bytes = [0, 0, 0, 0].map(() => {
      const byte = device.data;
      device.read();
      return byte;
    });
    expect(bytes).toEqual([0, 1, 2, 3]);
  });
});

test('serial frames are found after any noise, and may share a header', () => {
  const frames = new SerialFrames();
  const bits = '0110 111 11111000 00110000 00000000 11111010 01000000 00010000 11110000 11110000';
  const bytes = [...bits.replace(/ /g, '')].map((bit) => frames.clock(Number(bit)));
  expect(bytes.filter((byte) => byte !== NO_BYTE)).toEqual([0x30, DATA + 0x41, DATA + 0xff]);
});

test.each(['333228', '0228', '2020', '220', '20'])(
  'nibbles pair up after an opening of %s',
  (opening) => {
    const pairs = new NibblePairs();
    const bytes = [...`${opening}0c22`].map((digit) => pairs.strobe(0, Number.parseInt(digit, 16)));
    expect(bytes.filter((byte) => byte !== NO_BYTE).slice(-2)).toEqual([0x0c, 0x22]);
  },
);
