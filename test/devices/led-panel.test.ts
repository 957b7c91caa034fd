import { expect, test } from 'vitest';
import { LED_BYTES, LED_OFFSET, LedPanel } from '../../src/devices/displays/led-panel.ts';
import { GREEN, LedBoard, Leds, OFF, RED, YELLOW } from '../../src/kit/index.ts';

function panel() {
  const page = new Uint8Array(LED_OFFSET + LED_BYTES + 4);
  const device = new LedPanel(page);
  return { page, pixels: () => [...device.screen().pixels] };
}

test('a byte is four LEDs, the leftmost in its top two bits', () => {
  const { page, pixels } = panel();
  page[8] = 0b01_10_11_00;
  expect(pixels().slice(0, 5)).toEqual([RED, YELLOW, GREEN, OFF, OFF]);
});

test('a row is 16 bytes, and the last LED is in byte 0x407', () => {
  const { page, pixels } = panel();
  page[8 + 16] = 0b01_00_00_00;
  page[0x407] = 0b00_00_00_11;
  expect(pixels().flatMap((colour, led) => (colour ? [[led, colour]] : []))).toEqual([
    [64, RED],
    [4095, GREEN],
  ]);
});

test('the key registers and the memory past the panel light nothing', () => {
  const { page, pixels } = panel();
  page.fill(0xff, 0, 8).fill(0xff, 0x408);
  expect(pixels().some(Boolean)).toBe(false);
});

test('every store shows at once', () => {
  const { page, pixels } = panel();
  page[8] = 0xff;
  expect(pixels()[0]).toBe(GREEN);
  page[8] = 0;
  expect(pixels()[0]).toBe(OFF);
});

test('the driver sets one LED, leaves its neighbours and reads it back', () => {
  const board = new LedBoard(1);
  const leds = new Leds(board);
  leds.fill(4, 9, 4, 1, GREEN);
  leds.dot(6, 9, RED);
  expect(board.loadByte(8 + 16 * 9 + 1)).toBe(0b11_11_01_11);
  expect([3, 4, 5, 6, 7, 8].map((x) => leds.get(x, 9))).toEqual([0, 3, 3, 1, 3, 0]);
});

test('the driver leaves out what is off the panel, and so never reaches the keypad', () => {
  const board = new LedBoard(1);
  const leds = new Leds(board);
  for (const [x, y] of [
    [35, -1],
    [-1, 5],
    [64, 5],
    [5, 64],
  ]) {
    leds.dot(x, y, GREEN);
    expect(leds.get(x, y)).toBe(OFF);
  }
  expect(board.screen().pixels.some(Boolean)).toBe(false);
  expect(board.loadByte(0)).toBe(0);
});

test('only the rows that a store has changed get a new version', () => {
  const page = new Uint8Array(LED_OFFSET + LED_BYTES);
  const panel = new LedPanel(page);
  const before = [...panel.screen().rowVersions];
  page[LED_OFFSET + 5 * 16 + 15] = 1;
  page[LED_OFFSET + 63 * 16] = 0x80;
  const after = panel.screen().rowVersions;
  expect([...before.keys()].filter((row) => before[row] !== after[row])).toEqual([5, 63]);
});
