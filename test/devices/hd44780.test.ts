import { expect, test } from 'vitest';
import { CHARACTERS, Hd44780 } from '../../src/devices/displays/hd44780.ts';
import { dotsOf } from '../mcs51/firmware.ts';
import { artOf, send } from './lcd-support.ts';

const lcdOf = (columns = 16, rows = 2, clock = { now: 0 }) =>
  send(new Hd44780(columns, rows, () => clock.now), 0x38, 0x0c);

function textOf(lcd) {
  const { characters, columns, rows } = lcd.cells();
  return Array.from({ length: rows }, (_, row) =>
    String.fromCharCode(...characters.subarray(row * columns, (row + 1) * columns)).trimEnd(),
  );
}

test('it wakes switched off, with one line, and keeps text that is written meanwhile', () => {
  const lcd = send(new Hd44780(16, 2, () => 0), 'Hi', 0xc0, 'there');
  expect(dotsOf(lcd)).toEqual([]);
  expect(textOf(send(lcd, 0x0c))).toEqual(['Hi', '']);
  expect(textOf(send(lcd, 0x3c))).toEqual(['Hi', 'there']);
});

test('a 1602 is 95x17 dots, with a blank line round each character', () => {
  const lcd = send(lcdOf(), '\xffT', 0xc0, '\xff');
  expect(lcd.screen()).toMatchObject({ width: 95, height: 17, cell: { width: 5, height: 8 } });
  expect(artOf(lcd, 0, 0, 11, 2)).toEqual(['#####.#####', '#####...#..']);
  expect(artOf(lcd, 0, 7, 6, 3)).toEqual(['#####.', '......', '#####.']);
});

test('the ROM has a yen sign, arrows, a degree and a block, and a shape for each character', () => {
  expect(textOf(send(lcdOf(), '\x5c\x7e\x7f\xdf\xff\xb1\xf4'))[0]).toBe('¥→←°█ｱΩ');
  const blank = [...CHARACTERS].filter(
    (character, code) => character !== ' ' && dotsOf(send(lcdOf(8, 1), [code])).length === 0,
  );
  expect([CHARACTERS.length, blank]).toEqual([256, []]);
});

test('each line of 40 runs over into the other, in both directions', () => {
  expect(textOf(send(lcdOf(), 0x80 + 39, 'ab', 0xc0 + 39, 'cd'))).toEqual(['d', 'b']);
  expect(textOf(send(lcdOf(40), 0x04, 0xc0, 'ab'))).toEqual([`${' '.repeat(39)}b`, 'a']);
});

test('the rows of a 20x4 start at 0x00, 0x40, 0x14 and 0x54', () => {
  expect(textOf(send(lcdOf(20, 4), 0x80, '1', 0xc0, '2', 0x94, '3', 0xd4, '4'))).toEqual([
    ...'1234',
  ]);
  expect(textOf(send(lcdOf(16, 4), 0x90, '3', 0xd0, '4'))).toEqual(['', '', '3', '4']);
});

test('a shift turns both lines as rings, and home undoes it', () => {
  const lcd = send(lcdOf(), 'ab', 0xc0 + 39, 'z');
  expect(textOf(send(lcd, 0x18))).toEqual(['b', '']);
  expect(textOf(send(lcd, 0x1c, 0x1c))).toEqual([' ab', 'z']);
  expect(textOf(send(lcd, 0x02, 0x14, 'c'))).toEqual(['ac', '']);
  expect(textOf(send(lcd, 0x01, 0x07, 0x90, 'xy'))[0]).toBe('xy'.padStart(16));
});

test('own glyphs answer to two codes, and change on the screen at once', () => {
  const lcd = send(lcdOf(), 0x48, [0xf1, 0x0a], 0x80, [1, 9]);
  expect(artOf(lcd, 0, 0, 11, 2)).toEqual(['#...#.#...#', '.#.#...#.#.']);
  expect(artOf(send(lcd, 0x48, [4]), 0, 0, 5, 1)).toEqual(['..#..']);
  expect(textOf(lcd)[0]).toBe('░░');
});

test('the cursor is the bottom row, and blinks as a block every 409.6 ms', () => {
  const clock = { now: 0 };
  const lcd = send(lcdOf(16, 2, clock), 0x0f, 0x81);
  expect(dotsOf(lcd)).toEqual(['6,7', '7,7', '8,7', '9,7', '10,7']);
  clock.now = 410_000;
  expect(dotsOf(lcd)).toHaveLength(40);
});

test('it is busy for 37 µs, or 1.52 ms after a clear, and reads give the address and the text', () => {
  const clock = { now: 0 };
  const lcd = send(lcdOf(16, 2, clock), 0xc5, 'ab', 0xc5);
  const statusAfter = (microseconds) => {
    clock.now += microseconds;
    return lcd.status;
  };
  expect([statusAfter(36), statusAfter(1)]).toEqual([0xc5, 0x45]);
  const first = lcd.data;
  lcd.read();
  expect(String.fromCharCode(first, lcd.data)).toBe('ab');
  lcd.command(0x01);
  expect([statusAfter(1519), statusAfter(1)]).toEqual([0x80, 0]);
});
