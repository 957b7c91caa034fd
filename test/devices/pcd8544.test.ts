import { expect, test } from 'vitest';
import { Pcd8544 } from '../../src/devices/displays/pcd8544.ts';
import { dotsOf } from '../mcs51/firmware.ts';
import { send } from './lcd-support.ts';

const lit = (...items) => dotsOf(send(new Pcd8544(), 0x20, 0x0c, ...items));

test('a byte is a column of a bank, bit 0 on top', () => {
  expect(lit(0x42, 0x80 + 70, [0x81, 2])).toEqual(['70,16', '71,17', '70,23']);
  expect(lit(0x74, [1])).toEqual(['0,32']);
});

test('addresses run across or down, and wrap after 504 bytes', () => {
  expect(lit(0x80 + 83, [0, 1])).toEqual(['0,8']);
  expect(lit(0x22, 0x44, [0, 0, 1])).toEqual(['1,0']);
  expect(lit(new Array(504).fill(0), [1])).toEqual(['0,0']);
});

test('in the extended set, 0x80 and above is contrast, and 0x08 does nothing', () => {
  expect(lit(0x21, 0xc8, 0x08, 0x20, [1])).toEqual(['0,0']);
});

test('blank, all on, inverse and power-down leave the memory alone', () => {
  const counts = [0x08, 0x09, 0x0d, 0x24].map((command) => lit([1], command).length);
  expect(counts).toEqual([0, 84 * 48, 84 * 48 - 1, 0]);
  expect(lit([1], 0x08, 0x24, 0x20, 0x0c)).toEqual(['0,0']);
});

test('it wakes powered down, and a reset returns to that', () => {
  const lcd = send(new Pcd8544(), 0x0c, [1]);
  expect(dotsOf(lcd)).toEqual([]);
  expect(dotsOf(send(lcd, 0x20))).toEqual(['0,0']);
  lcd.reset();
  expect(dotsOf(lcd)).toEqual([]);
});
