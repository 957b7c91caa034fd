import { expect, test } from 'vitest';
import { PAD_BUTTONS, SnesPad } from '../../src/devices/input/snes-pad.ts';

const bits = (...names) => names.reduce((all, name) => all | (1 << PAD_BUTTONS.indexOf(name)), 0);

function latched(...names) {
  const pad = new SnesPad();
  pad.buttons = bits(...names);
  pad.drive(true, true);
  pad.drive(false, true);
  return pad;
}

/** The levels on the data line, each read while the clock is low. */
function shift(pad, count) {
  let levels = '';
  for (let i = 0; i < count; i++) {
    pad.drive(false, false);
    levels += pad.data;
    pad.drive(false, true);
  }
  return levels;
}

test.each([
  [[], '1111111111111111'],
  [['b'], '0111111111111111'],
  [['start'], '1110111111111111'],
  [['up', 'a'], '1111011101111111'],
  [['r'], '1111111111101111'],
  [['y', 'select', 'down', 'right', 'l'], '1001101011011111'],
  [['left', 'x'], '1111110110111111'],
])('%j is %s on the wire', (names, levels) => {
  expect(shift(latched(...names), 16)).toBe(levels);
});

test('the line is low after the sixteenth bit', () => {
  expect(shift(latched(), 20).slice(16)).toBe('0000');
});

test('while latch is high the line follows B, and the clock does nothing', () => {
  const pad = new SnesPad();
  pad.drive(true, true);
  expect(pad.data).toBe(1);
  pad.buttons = bits('b');
  pad.drive(true, false);
  pad.drive(true, true);
  expect(pad.data).toBe(0);
  pad.buttons = bits('y');
  pad.drive(false, true);
  expect(shift(pad, 3)).toBe('101');
});

test('the rising edge brings the next bit, and the falling edge does not', () => {
  const pad = latched('y');
  pad.drive(false, false);
  expect(pad.data).toBe(1);
  pad.drive(false, true);
  expect(pad.data).toBe(0);
  pad.drive(false, true);
  expect(pad.data).toBe(0);
});

test('a change after latch falls waits for the next read', () => {
  const pad = latched('start');
  pad.buttons = bits('b', 'r');
  expect(shift(pad, 16)).toBe('1110111111111111');
  pad.drive(true, true);
  pad.drive(false, true);
  expect(shift(pad, 16)).toBe('0111111111101111');
});
