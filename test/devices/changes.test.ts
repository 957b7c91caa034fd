import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CS1, CS2, E, Ks0108, RS, RST } from '../../src/devices/ks0108.ts';
import { LCD_BUS } from '../../src/devices/lcd-tap.ts';
import { Ssd1306 } from '../../src/devices/ssd1306.ts';
import { St7920 } from '../../src/devices/st7920.ts';
import { coloursOf, dotsIn, unreported } from '../support/changes.ts';

function ks0108() {
  const lcd = new Ks0108();
  const send = (pins) => (byte) => {
    lcd.drive(RST | CS1 | CS2 | E | pins, byte);
    lcd.drive(RST | CS1 | CS2 | pins, byte);
  };
  return {
    command: send(0),
    write: send(RS),
    read: () => {},
    reset: () => lcd.drive(0, 0),
    screen: () => lcd.screen(),
    takeChanges: () => lcd.takeChanges(),
  };
}

const pick = (...values) => fc.constantFrom(...values);
const byte = fc.noBias(fc.integer({ min: 0, max: 255 }));

const MODULES = [
  ['KS0108', ks0108, [0x3f], [0x3e, 0x3f, 0x3f, 0xc0], [0xb8, 0x40], 0x3e],
  [
    'SSD1306',
    () => new Ssd1306(),
    [0xaf],
    [0xaf, 0xaf, 0xa4, 0xa6, 0xa8, 0xd3],
    [0xb0, 0, 0x10],
    0xae,
  ],
  [
    'ST7920',
    () => new St7920(),
    [0x0c, 0x36],
    [0x30, 0x30, 0x34, 0x36, 0x0c, 0x0e, 0x0e, 1, 3, 5, 7, 0x14, 0x1c, 0x40, 0x45, 0x80, 0x91],
    [0x80, 0x80],
    0x08,
  ],
];

describe.each(MODULES)('the %s', (_, create, start, commands, home, off) => {
  const started = () => {
    const lcd = create();
    for (const each of start) lcd.command(each);
    return lcd;
  };

  test('reports every dot that a transfer changes', () => {
    const step = fc.oneof(
      { arbitrary: fc.tuple(pick('write'), fc.oneof(byte, pick(0, 2, 0x41))), weight: 30 },
      { arbitrary: fc.tuple(pick('command'), fc.oneof(byte, pick(...commands))), weight: 30 },
      { arbitrary: fc.tuple(pick('read', 'read', 'reset')), weight: 2 },
    );
    let changes = 0;
    fc.assert(
      fc.property(fc.array(step, { minLength: 150, maxLength: 200 }), (steps) => {
        const lcd = started();
        let before = coloursOf(lcd);
        for (const [what, value] of steps) {
          lcd[what](value);
          const after = coloursOf(lcd);
          expect(unreported(before, after, lcd.takeChanges())).toEqual([]);
          changes += unreported(before, after, null).length > 0;
          before = after;
        }
      }),
      { seed: 3, numRuns: 20, endOnFailure: true },
    );
    expect(changes).toBeGreaterThan(300);
  });

  test('reports every dot once it has been switched too often to follow', () => {
    const lcd = create();
    for (let i = 0; i < 600; i++) lcd.command(i % 2 ? start[0] : off);
    expect(dotsIn(lcd.takeChanges()).length).toBeGreaterThan(LCD_BUS);
  });

  test('reports only its bus when it is told the same again, and nothing when left alone', () => {
    const lcd = started();
    const draw = () => {
      for (const each of [...start.slice(-1), ...home]) lcd.command(each);
      lcd.write(0x81);
      return dotsIn(lcd.takeChanges());
    };
    expect(draw().length).toBeGreaterThan(2);
    expect(draw()).toEqual([LCD_BUS]);
    expect(lcd.takeChanges()).toBeNull();
  });
});
