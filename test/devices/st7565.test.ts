import { expect, test } from 'vitest';
import { St7565 } from '../../src/devices/displays/st7565.ts';
import { dotsOf } from '../mcs51/firmware.ts';
import { send } from './lcd-support.ts';

const GLASS = {
  width: 132,
  height: 64,
  firstColumn: 0,
  reversesColumns: false,
  reversesRows: false,
};
const lcdOf = (glass = {}) => send(new St7565({ ...GLASS, ...glass }), 0xaf);
const lit = (...items) => dotsOf(send(lcdOf(), ...items));

test('a byte is a column of a page, and the column stops at 131', () => {
  expect(lit(0xb1, 0x18, 0x02, [1, 0x80, 0xff])).toEqual(['130,8', '131,15']);
  expect(lit(0xb8, [0xff])).toEqual([]);
});

test('a parameter is not taken for a command', () => {
  expect(lit(0x81, 0x05, 0xf8, 0x01, 0xad, 0x03, 0x81, 0xae, [1])).toEqual(['0,0']);
});

test('directions, the start line, inverse, all dark and off act on the picture at once', () => {
  expect([0xa1, 0xc8, 0x41].flatMap((command) => lit([1], command))).toEqual([
    '131,0',
    '0,63',
    '0,63',
  ]);
  expect([0xa7, 0xa5, 0xae].map((command) => lit([1], command).length)).toEqual([8447, 8448, 0]);
});

test('128 dots of glass that is upright after A1 start at column 4', () => {
  const lcd = lcdOf({ width: 128, reversesColumns: true, reversesRows: true });
  expect(dotsOf(send(lcd, 0xa1, 0xc8, 0x03, [1, 2]))).toEqual(['0,1']);
});

test('reads need a dummy, and in read-modify-write only writes move on', () => {
  const lcd = send(lcdOf(), [5, 6], 0x00, 0xe0);
  lcd.read();
  lcd.read();
  send(lcd, [lcd.data | 2]);
  expect([...lcd.ram.subarray(0, 2), lcd.column]).toEqual([7, 6, 1]);
  expect(send(lcd, 0xee).column).toBe(0);
});

test('the reset command keeps the display on, and the pin does not', () => {
  const lcd = send(lcdOf(), 0xa1, 0xb3, 0x45, 0xe2, [1]);
  expect([dotsOf(lcd), lcd.status]).toEqual([['131,0'], 0]);
  lcd.reset();
  expect([dotsOf(lcd), lcd.status]).toEqual([[], 0x60]);
});
