import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GPFSEL0, GPLEV0 } from '../../src/devices/pi/gpio.ts';
import { Pad, PadButton, PiBoard } from '../../src/kit/index.ts';

const NAMES = Object.keys(PadButton);
const named = (bits) => NAMES.filter((name) => bits & PadButton[name]).join('+');

function wire() {
  const board = new PiBoard(1, { width: 8, height: 8, palette: [0] });
  const pad = new Pad(board);
  const set = (name, down) =>
    board.setControl(
      board.controls.findIndex((control) => control.name === name),
      down,
    );
  const tap = (...names) => {
    for (const name of names) {
      set(name, true);
      set(name, false);
    }
  };
  /** The new presses that each of some reads finds. */
  const reads = (count) =>
    Array.from({ length: count }, () => {
      pad.read();
      return named(pad.pressed);
    });
  return { board, pad, set, tap, reads };
}

test('the driver makes GPIO 9 and 11 outputs and 10 an input', () => {
  const { board } = wire();
  expect(board.readGpio(GPFSEL0)).toBe(1 << 27);
  expect(board.readGpio(GPFSEL0 + 4)).toBe(1 << 3);
});

test('a read is a latch of 12 µs and sixteen clocks of 12 µs: 204 µs in all', () => {
  const { board, pad } = wire();
  const trace = [];
  const write = board.writeGpio.bind(board);
  board.writeGpio = (offset, value) => {
    write(offset, value);
    const levels = board.readGpio(GPLEV0);
    trace.push({ at: board.timer.now, latch: (levels >> 9) & 1, clock: (levels >> 11) & 1 });
  };
  pad.read();
  expect(trace).toEqual([
    { at: 0, latch: 1, clock: 1 },
    ...Array.from({ length: 33 }, (_, i) => ({ at: 12 + 6 * i, latch: 0, clock: 1 - (i % 2) })),
  ]);
  expect(board.timer.now).toBe(204);
});

test.each(NAMES)('%s is pressed once, and held until it is released', (name) => {
  const { pad, set, reads } = wire();
  set(name, true);
  expect(reads(3)).toEqual([name, '', '']);
  expect(pad.held).toBe(PadButton[name]);
  set(name, false);
  pad.read();
  expect(pad.held).toBe(0);
});

test('a tap shorter than a frame is seen once', () => {
  const { pad, tap, reads } = wire();
  tap('a');
  expect(reads(2)).toEqual(['a', '']);
  expect(pad.held).toBe(0);
});

test('two presses in one frame keep their order', () => {
  for (const names of [
    ['up', 'left'],
    ['left', 'up'],
  ]) {
    const { set, reads } = wire();
    for (const name of names) set(name, true);
    expect(reads(3)).toEqual([...names, '']);
  }
});

test('any burst of taps comes out whole and in order', () => {
  const burst = fc.array(fc.constantFrom(...NAMES), { maxLength: 16 });
  fc.assert(
    fc.property(burst, (names) => {
      const { tap, reads } = wire();
      tap(...names);
      expect(reads(40).filter(Boolean)).toEqual(names);
    }),
    { seed: 1 },
  );
});

test('a key that repeats is seen as a new press', () => {
  const { set, reads } = wire();
  set('left', true);
  reads(1);
  set('left', true);
  expect(reads(3).filter(Boolean)).toEqual(['left']);
});

test('more changes than can wait leave no button stuck', () => {
  const { pad, set, tap, reads } = wire();
  set('b', true);
  for (let i = 0; i < 50; i++) tap('x');
  set('b', false);
  set('l', true);
  reads(40);
  expect(named(pad.held)).toBe('l');
});

test('cancel forgets presses that have not been read, held or not', () => {
  const { board, pad, set, tap, reads } = wire();
  set('b', true);
  reads(1);
  tap('up');
  set('left', true);
  board.cancel();
  expect(reads(3)).toEqual(['', '', '']);
  expect(named(pad.held)).toBe('b');
});
