import { expect, test } from 'vitest';
import { T6963c } from '../../src/devices/displays/t6963c.ts';
import { dotsOf } from '../mcs51/firmware.ts';
import { artOf, send } from './lcd-support.ts';

const GRAPHICS = 0x1000;
const word = (value, command) => [[value & 0xff, value >> 8], command];
const writing = (address, ...bytes) => [...word(address, 0x24), 0xb0, bytes, 0xb2];
const T = 'T'.charCodeAt(0) - 0x20;

function lcdOf(fontWidth = 8, clock = { now: 0 }) {
  const lcd = new T6963c(240, 128, fontWidth, () => clock.now);
  const width = 240 / fontWidth;
  return send(lcd, ...word(width, 0x41), ...word(GRAPHICS, 0x42), ...word(width, 0x43), 0x9c);
}

const topRow = (...items) => artOf(send(lcdOf(), ...items), 0, 0, 8, 1)[0];

test('a byte of graphics is 8 dots of a row, or its low 6 with the narrow font', () => {
  expect(dotsOf(send(lcdOf(), ...writing(GRAPHICS + 31, 0x81)))).toEqual(['8,1', '15,1']);
  expect(dotsOf(send(lcdOf(6), ...writing(GRAPHICS + 41, 0xe1)))).toEqual(['6,1', '11,1']);
});

test('single writes count up, down or not at all, and bits are set and cleared', () => {
  const lcd = send(lcdOf(), ...word(9, 0x24), [1], 0xc0, [2], 0xc2, [3], 0xc4, 0xff, 0xf0);
  expect([...lcd.ram.subarray(9, 11)]).toEqual([0x82, 2]);
});

test('text is ASCII less 0x20, and is joined to the graphics by OR, XOR or AND', () => {
  const both = [...writing(0, T), ...writing(GRAPHICS, 0x3c)];
  expect([0x80, 0x81, 0x83, 0x94, 0x98, 0x90].map((command) => topRow(...both, command))).toEqual([
    '..######',
    '..#...##',
    '...###..',
    '...#####',
    '..####..',
    '........',
  ]);
});

test('codes from 0x80 are own glyphs, and so is every code without the ROM', () => {
  const glyphs = [
    ...word(3, 0x22),
    ...writing(0x1c00 + 8, 0xa0),
    ...writing(0x1800 + 8 * T, 1),
    0x94,
  ];
  expect(topRow(...glyphs, ...writing(0, 0x81))).toBe('#.#.....');
  expect(topRow(...glyphs, ...writing(0, T), 0x88)).toBe('.......#');
});

test('attributes invert, hide and blink a character', () => {
  const clock = { now: 0 };
  const lcd = send(lcdOf(8, clock), 0x84, ...writing(0, T, T, T), ...writing(GRAPHICS, 5, 3, 8));
  expect(artOf(lcd, 0, 0, 24, 1)).toEqual(['###................#####']);
  clock.now = 600_000;
  expect(artOf(lcd, 16, 0, 8, 1)).toEqual(['........']);
});

test('the cursor has its own place and height', () => {
  const lcd = send(lcdOf(), [2, 1], 0x21, 0xa1, 0x96);
  expect(artOf(lcd, 16, 13, 9, 3)).toEqual(['.........', '########.', '########.']);
});

test('memory and the screen can be read, and a row of the screen copied', () => {
  const lcd = send(lcdOf(), ...writing(0, T, 7), ...word(0, 0x24), 0xb1);
  const first = lcd.data;
  lcd.read();
  expect([first, lcd.data, lcd.status & 0x4f]).toEqual([T, 7, 0x0f]);
  expect(send(lcd, 0xb2, 0xc5).data).toBe(7);
  expect(send(lcd, ...word(GRAPHICS, 0x24), 0xe0).data).toBe(0x1f);
  expect(artOf(send(lcd, 0xe8, 0x98), 0, 0, 8, 2)).toEqual(['...#####', '........']);
});
