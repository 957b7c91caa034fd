import { expect, test } from 'vitest';
import { CS1, CS2, E, Ks0108, RS, RST, RW } from '../../src/devices/displays/ks0108.ts';

function bench() {
  const lcd = new Ks0108();
  const strobe = (pins, data = 0xff) => {
    lcd.drive(pins | RST | E, data);
    const { bus } = lcd;
    lcd.drive(pins | RST, data);
    return bus;
  };
  return {
    lcd,
    command: (chips, ...bytes) => bytes.map((byte) => strobe(chips, byte)),
    write: (chips, ...bytes) => bytes.map((byte) => strobe(chips | RS, byte)),
    read: (chips) => strobe(chips | RS | RW),
    status: (chips) => strobe(chips | RW),
    dark: () => [...lcd.screen().pixels].flatMap((dot, i) => (dot ? [`${i % 128},${i >> 7}`] : [])),
  };
}

test('a byte is a column of 8 dots with bit 0 on top, on the selected chip', () => {
  const { command, write, dark } = bench();
  command(CS1 | CS2, 0x3f);
  write(CS1, 0x01);
  command(CS2, 0xb8 + 2, 0x40 + 5);
  write(CS2, 0x80, 0x02);
  expect(dark()).toEqual(['0,0', '70,17', '69,23']);
});

test('both chips take a write when both are selected, and neither when none is', () => {
  const { command, write, dark } = bench();
  command(CS1 | CS2, 0x3f);
  write(0, 0xff);
  write(CS1 | CS2, 0x01);
  expect(dark()).toEqual(['0,0', '64,0']);
});

test('the column wraps within its page', () => {
  const { command, write, dark } = bench();
  command(CS1, 0x3f, 0x40 + 63);
  write(CS1, 1, 1);
  expect(dark()).toEqual(['0,0', '63,0']);
});

test('the first read after an address change is stale', () => {
  const { command, write, read } = bench();
  write(CS1, 0x11, 0x22, 0x33);
  command(CS1, 0x40);
  expect([read(CS1), read(CS1), read(CS1)]).toEqual([0, 0x11, 0x22]);
  command(CS1, 0x40);
  expect([read(CS1), read(CS1)]).toEqual([0x33, 0x11]);
});

test('it starts off, and switching off hides the picture but keeps it', () => {
  const { command, write, status, dark } = bench();
  write(CS1, 1);
  expect([status(CS1), dark()]).toEqual([0x20, []]);
  command(CS1, 0x3f);
  expect([status(CS1), status(CS2), dark()]).toEqual([0, 0x20, ['0,0']]);
  command(CS1, 0x3e);
  expect(dark()).toEqual([]);
});

test('the start line scrolls, and reset undoes it and switches off', () => {
  const { lcd, command, write, dark } = bench();
  command(CS1, 0x3f, 0xc0 + 3);
  write(CS1, 1);
  expect(dark()).toEqual(['0,61']);
  lcd.drive(CS1 | RW | E, 0xff);
  expect(lcd.bus).toBe(0x30);
  lcd.drive(0, 0);
  command(CS1, 0x3f);
  expect(dark()).toEqual(['0,0']);
});

test('it drives the bus only while E is high in a read', () => {
  const { lcd } = bench();
  const busWith = (pins) => {
    lcd.drive(pins | RST, 0xff);
    return lcd.bus;
  };
  expect([CS1 | RW, RW | E, CS1 | RW | E, CS1 | E].map(busWith)).toEqual([-1, -1, 0x20, -1]);
});

test('a transfer is what the pins said just before E fell', () => {
  const { lcd, command, dark } = bench();
  command(CS1, 0x3f);
  lcd.drive(CS1 | RST | RW | E, 0xff);
  lcd.drive(CS1 | RST | RS | E, 0x04);
  expect(dark()).toEqual([]);
  lcd.drive(RST, 0xff);
  expect(dark()).toEqual(['0,2']);
});

test("another controller's commands do nothing", () => {
  const { command, write, dark } = bench();
  command(CS1, 0x3f, 0x38, 0x0f, 0x01, 0x06, 0x80);
  write(CS1, 1);
  expect(dark()).toEqual(['0,0']);
});
