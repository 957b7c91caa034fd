import { describe, expect, test } from 'vitest';
import { KEY_CODES, Keypad } from '../../src/devices/input/keypad.ts';
import { Rollover } from '../../src/devices/input/rollover.ts';

const { up, down, left, right, b } = KEY_CODES;

describe('the keypad', () => {
  const connect = () => {
    const page = new Uint8Array(8);
    return { page, keypad: new Keypad(page) };
  };

  test('has the codes of the MARS tool', () => {
    expect([up, down, left, right, b]).toEqual([0xe0, 0xe1, 0xe2, 0xe3, 0x42]);
  });

  test('a key sets the waiting bit, keeps the interrupt bit and fills the whole code word', () => {
    const { page, keypad } = connect();
    page.set([2, 0, 0, 0, 9, 9, 9, 9]);
    keypad.press(left);
    expect([...page]).toEqual([3, 0, 0, 0, 0xe2, 0, 0, 0]);
  });

  test('only a load from exactly the code clears the waiting bit, and the code stays', () => {
    const { page, keypad } = connect();
    page[0] = 2;
    keypad.press(up);
    for (const offset of [0, 3, 5, 8]) keypad.loaded(offset);
    expect(page[0]).toBe(3);
    keypad.loaded(4);
    expect([page[0], page[4]]).toEqual([2, up]);
  });

  test('a new key overwrites an unread one', () => {
    const { page, keypad } = connect();
    keypad.press(up);
    keypad.press(right);
    keypad.loaded(4);
    expect([page[0], page[4]]).toEqual([0, right]);
  });
});

describe('the rollover', () => {
  function connect() {
    const page = new Uint8Array(8);
    const rollover = new Rollover(new Keypad(page), 1000);
    const press = (code, now) => rollover.press(code, { now });
    const drain = () => {
      const codes = [];
      while (page[0] & 1) {
        rollover.loaded(0);
        codes.push(page[4]);
        rollover.loaded(4);
      }
      return codes;
    };
    return { rollover, press, drain };
  }

  test('hands over keys pressed together one by one, in order', () => {
    const { press, drain } = connect();
    press(left, 100);
    press(up, 100);
    press(right, 124);
    expect(drain()).toEqual([left, up, right]);
  });

  test('lets a later key overwrite all that are unread', () => {
    const { press, drain } = connect();
    press(left, 100);
    press(up, 110);
    press(right, 125);
    expect(drain()).toEqual([right]);
  });

  test('loses nothing to a program that reads every 20 ms', () => {
    const { press, drain } = connect();
    const read = [];
    for (let ms = 1; ms <= 700; ms++) {
      if (ms % 7 === 0) press(ms / 7, ms);
      if (ms % 20 === 0) read.push(...drain());
    }
    expect(read).toEqual(Array.from({ length: 100 }, (_, i) => i + 1));
  });

  test('keeps the first nine keys of a flood', () => {
    const { press, drain } = connect();
    for (let code = 1; code <= 50; code++) press(code, 0);
    expect(drain()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });

  test('forgets every unread key when cancelled', () => {
    const { rollover, press, drain } = connect();
    press(left, 0);
    press(up, 0);
    rollover.cancel();
    expect(drain()).toEqual([]);
    press(right, 1);
    expect(drain()).toEqual([right]);
  });
});
