import { expect, test } from 'vitest';
import { knownLayout } from '../../src/hosts/web/input/pad-layouts.ts';
import { PadReader } from '../../src/hosts/web/input/pad-reader.ts';

/** A pad at rest, and a function that reports a change to it and gives what is then held. */
function plug(id, { mapping = '', rest = [0.00392, 0.00392] } = {}) {
  const reader = new PadReader();
  const report = ({ button, axes = {} } = {}) => {
    const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: i === button }));
    const pad = { id, mapping, buttons, axes: Object.assign([...rest], axes) };
    reader.read(pad, knownLayout(pad));
    return [...reader.held].join(' ');
  };
  report();
  return report;
}

test.each([
  ['Xbox (STANDARD GAMEPAD Vendor: 045e Product: 028e)', 'standard', [0, 1, 2, 3, 4, 5, 8, 9]],
  ['USB gamepad            (Vendor: 081f Product: e401)', '', [2, 1, 3, 0, 4, 5, 8, 9]],
  ['81f-e401-USB gamepad', '', [2, 1, 3, 0, 4, 5, 8, 9]],
  ['583-2060-USB,2-axis 8-button gamepad', '', [1, 0, 3, 2, 4, 5, 6, 7]],
  ['8Bitdo SFC30 (Vendor: 2dc8 Product: ab21)', '', [1, 0, 4, 3, 6, 7, 10, 11]],
  ['SNES Controller (Vendor: 057e Product: 2017)', '', [0, 1, 2, 3, 4, 5, 8, 9]],
  ['Never heard of it', '', [2, 1, 3, 0, 4, 5, 8, 9]],
])('%s has its buttons in place', (id, mapping, indexes) => {
  const report = plug(id, { mapping });
  expect(indexes.map((button) => report({ button })).join(' ')).toBe('b a y x l r select start');
});

test('a standard pad steers by its cross or its stick', () => {
  const report = plug('pad', { mapping: 'standard' });
  expect([12, 13, 14, 15].map((button) => report({ button })).join(' ')).toBe('up down left right');
  expect(report({ axes: { 0: -1, 1: 1 } })).toBe('down left');
});

test('an axis presses past 0.5 and releases under 0.3', () => {
  const report = plug('pad');
  const held = [0.45, 0.6, 0.35, 0.2].map((x) => report({ axes: { 0: x } }));
  expect(held).toEqual(['', 'right', 'right', '']);
});

test('a Retrolink steers by axes 3 and 4', () => {
  const report = plug('USB Gamepad (Vendor: 0079 Product: 0011)', { rest: [0, 0, 0, 0, 0] });
  expect(report({ axes: { 3: 1, 4: -1 } })).toBe('up right');
});

test('a hat on axis 9 is read once it has been seen at rest', () => {
  const report = plug('pad', { rest: Array(10).fill(0) });
  const held = [0, 3.286, -1, -0.429, 0.143, 0.714, 1, 0].map((hat) =>
    report({ axes: { 9: hat } }),
  );
  expect(held).toEqual(['', '', 'up', 'right', 'down', 'left', 'up left', '']);
});

test('a hat on the last two axes steers, but triggers resting there do not', () => {
  expect(plug('pad', { rest: [0, 0, 0, 0, 0, 0] })({ axes: { 5: -1 } })).toBe('up');
  expect(plug('pad', { rest: [0, 0, 0, 0, -1, -1] })()).toBe('');
});
