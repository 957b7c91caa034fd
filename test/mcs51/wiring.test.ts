/** @module-tag slow */
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { play } from '../support/play.ts';
import {
  commands,
  data,
  dotsOf,
  FOUR_BITS,
  hexOf,
  I2C,
  KS0108_DOTS,
  ks0108Picture,
  load,
  MAPPED,
  PINS,
  POLLS,
  parallel,
  SERIAL,
  SPI,
  SSD1306_START,
  ST7920_START,
  selects,
  text,
  wiring,
} from './firmware.ts';

const run = (program, set = {}) => play(program, { set }).wait(400).machine;
const ST7920_DOT = [ST7920_START, commands(0x34, 0x36, 0x82, 0x89), data(0x80, 0x01)].join('\n');
const OLED_DOT = [SSD1306_START, commands(0xb1, 0x03, 0x12), data(0x04)].join('\n');

describe('the display is found from port activity', () => {
  test('a KS0108 on any pins, with either level of select and any way of polling', {
    tags: ['slow'],
  }, async () => {
    const boards = fc.integer({ min: 0, max: 3 }).chain((port) => {
      const others = [0, 1, 2, 3].filter((each) => each !== port);
      const free = others.flatMap((each) => [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `P${each}.${i}`));
      return fc
        .shuffledSubarray(free, { minLength: 5, maxLength: 5 })
        .map(([rs, rw, e, cs1, cs2]) => ({ bus: `P${port}`, rs, rw, e, cs1, cs2 }));
    });
    const levels = fc.constantFrom('high', 'low');
    const polls = fc.constantFrom('proper', 'none', 'strobeHeld');
    await fc.assert(
      fc.asyncProperty(boards, levels, polls, async (pins, level, poll) => {
        const { bus, ...lines } = pins;
        const picture = ks0108Picture(selects(pins, level));
        const program = await load(hexOf(picture, parallel(pins, POLLS[poll])));
        expect(wiring(program)).toMatchObject({
          display: 'ks0108',
          data: bus,
          ...lines,
          select_level: level,
        });
        const machine = run(program);
        expect(dotsOf(machine)).toEqual(KS0108_DOTS);
        expect(machine.diagnostics).toEqual([]);
      }),
      { numRuns: 25, seed: 4 },
    );
  });

  test('a KS0108 that is started as if it were an ST7920', async () => {
    const main = ks0108Picture(selects(), [0x30, 0x01, 0x06, 0x0c]);
    const machine = run(await load(hexOf(main, parallel())));
    expect(dotsOf(machine)).toEqual(KS0108_DOTS);
    expect(machine.diagnostics[0].message).toContain('is for an ST7920');
  });

  test('the least that lights one dot of a KS0108', async () => {
    const main = `${selects().left}; ${commands(0x3f, 0xb8, 0x40)}; ${data(1)}`;
    const machine = run(await load(hexOf(main, parallel())));
    expect(dotsOf(machine)).toEqual(['0,0']);
    expect(machine.diagnostics).toEqual([]);
  });

  test('drawing that runs over the middle tells left from right, whichever is set up first', async () => {
    const { left, right } = selects();
    const main = [
      [right, commands(0x3f, 0xc0), left, commands(0x3f, 0xc0)],
      [commands(0xb8, 0x7f), data(1), right, commands(0xb8, 0x40), data(2)],
    ];
    const program = await load(hexOf(main.flat().join('\n'), parallel()));
    expect(dotsOf(run(program))).toEqual(['63,0', '64,1']);
    expect(dotsOf(run(program, { swap: true }))).toEqual(['127,0', '0,1']);
  });

  test('a KS0108 in the external data space', async () => {
    const halves = { left: 'MOV R5,#0x84', right: 'MOV R5,#0x88', both: 'MOV R5,#0x8c' };
    const program = await load(hexOf(ks0108Picture(halves), MAPPED));
    expect(wiring(program)).toMatchObject({
      bus: 'mapped',
      address: '0x8000',
      rs: 'A0',
      rw: 'A1',
      cs1: 'A10',
      cs2: 'A11',
    });
    expect(dotsOf(run(program))).toEqual(KS0108_DOTS);
  });

  test.each([
    ['eight lines', parallel(), { bus: 'parallel', data: 'P0', rs: 'P2.6', rw: 'P2.5', e: 'P2.7' }],
    ['four lines', FOUR_BITS, { bus: 'parallel', data: 'P1.4-7', rs: 'P1.0', e: 'P1.2' }],
    ['its serial bus', SERIAL, { bus: 'serial', scl: 'P1.5', sda: 'P3.4', cs1: 'P1.1' }],
  ])('an ST7920 on %s', async (_, driver, expected) => {
    const main =
      driver === FOUR_BITS
        ? ST7920_DOT.replace(/#48/, '#32').replace(/#52/, '#36').replace(/#54/, '#38')
        : ST7920_DOT;
    const program = await load(hexOf(main, driver));
    expect(wiring(program)).toMatchObject({ display: 'st7920', ...expected });
    const machine = run(program);
    expect(dotsOf(machine)).toEqual(['16,34', '31,34']);
    expect(machine.diagnostics).toEqual([]);
  });

  test.each([
    ['I2C', I2C, { bus: 'i2c', scl: 'P2.1', sda: 'P2.0' }],
    ['SPI', SPI, { bus: 'spi', scl: 'P1.0', sda: 'P1.1', rs: 'P1.3', cs1: 'P1.4' }],
  ])('an SSD1306 on %s', async (_, driver, expected) => {
    const program = await load(hexOf(OLED_DOT, driver));
    expect(wiring(program)).toMatchObject({ display: 'ssd1306', keys: 'none', ...expected });
    const machine = run(program);
    expect(machine.screen().look).toBe('oled');
    expect(dotsOf(machine)).toEqual(['35,10']);
    expect(machine.diagnostics).toEqual([]);
  });

  test('a serial ST7920 is known by its frames, with next to no start-up', async () => {
    const program = await load(hexOf(`${commands(0x0c)}; ${text('Hi')}`, SERIAL));
    expect(wiring(program)).toMatchObject({ display: 'st7920', bus: 'serial' });
  });

  test('firmware that waits for a key before it starts the display', async () => {
    const program = await load(hexOf(`JB P1.0,$; ${ST7920_DOT}`, parallel()));
    expect(dotsOf(run(program))).toEqual([]);
    expect(dotsOf(play(program, { keys: '0:P1.0' }).wait(100).machine)).toHaveLength(2);
  });

  test('reading back goes through the dummy read', async () => {
    const readBack = `${commands(0xb8, 0x41)}; LCALL read; LCALL read; MOV R4,A`;
    const copy = `${commands(0xb8, 0x48)}; MOV A,R4; LCALL data`;
    const main = [ks0108Picture(), selects().left, readBack, copy].join('\n');
    expect(dotsOf(run(await load(hexOf(main, parallel()))))).toContain('8,0');
  });

  test('Chinese text has its font as soon as the machine starts', async () => {
    // The character for "one" is a single long stroke.
    const main = [ST7920_START, commands(0x80), data(0xd2, 0xbb)].join('\n');
    const rows = dotsOf(run(await load(hexOf(main, parallel())))).map((dot) => dot.split(',')[1]);
    expect(rows.length).toBeGreaterThan(12);
    expect(new Set(rows).size).toBeLessThanOrEqual(3);
  });
});

describe('what is not one of its displays', () => {
  test('a colour TFT is named', async () => {
    const main = [commands(0x11, 0x3a), data(5), commands(0x29, 0x2a), data(0, 0, 0, 127)];
    const drawing = [commands(0x2b), data(0, 0, 0, 159), commands(0x2c), data(0xf8, 0)];
    const machine = run(await load(hexOf([...main, ...drawing].join('\n'), SPI)));
    expect(machine.screen()).toBeNull();
    expect(machine.diagnostics).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('colour TFT') },
    ]);
  });

  test('counting on the ports is no display', { tags: ['slow'] }, async () => {
    const loop = 'INC P0; CPL P2.0; MOV A,P0; RL A; MOV P1,A; CLR P2.1; SETB P2.1';
    const machine = run(await load(hexOf('', '', loop)));
    expect(machine.screen()).toBeNull();
    expect(machine.diagnostics[0].message).toContain('No display was found');
  });
});

describe('settings', () => {
  const hex = hexOf(ks0108Picture(), parallel());

  test('each says where it came from, and those of other displays are hidden', async () => {
    const settings = (await load(hex)).settings({ crystal: '11.0592' });
    const named = (name) => settings.find((setting) => setting.name === name);
    expect(named('e')).toMatchObject({
      source: 'detected',
      detected: 'from port activity',
      group: 'Display',
    });
    expect(named('crystal')).toMatchObject({ source: 'user', value: 11.0592 });
    expect(named('chip')).toMatchObject({ source: 'default', value: 'generic' });
    expect([named('sda').hidden, named('cs1').hidden]).toEqual([true, undefined]);
  });

  test('delays of many seconds before the first picture point to a one-clock chip', async () => {
    const delay = 'MOV R2,#40\nwait2: DJNZ R4,$; DJNZ R3,wait2; DJNZ R2,wait2';
    expect(wiring(await load(hexOf(`${delay}; ${ks0108Picture()}`, parallel()))).clocks).toBe(2);
    expect(wiring(await load(hex)).clocks).toBe(12);
  });

  test('the user overrules, in any case and any compiler’s spelling', async () => {
    const program = await load(hex);
    expect(dotsOf(run(program, { CS1: 'p2^4', cs2: 'P2_3' }))).toEqual(['65,0', '66,1', '5,10']);
    expect(run(program, { crystal: 24, clocks: 6 }).ticksPerSecond).toBe(4e6);
    expect(run(program, { display: 'none' }).screen()).toBeNull();
  });

  test.each([
    [{ e: 'P4.0' }, 'e cannot be "P4.0". Use a pin such as P2.6, or none.'],
    [{ data: 'P0.0-2' }, 'data names 3 pins. The ks0108 needs 8, such as P0.'],
    [{ bus: 'i2c' }, 'bus cannot be "i2c" for the ks0108. Use parallel or mapped.'],
    [{ rows: 'P1', columns: 'P3' }, 'These settings make 64 keys. The limit is 32.'],
  ])('%j is refused', async (choices, message) => {
    const program = await load(hex);
    expect(() => program.settings(choices)).toThrow(message);
  });
});

describe('source beside the HEX', () => {
  const hex = hexOf(
    `CLR P2.2; SETB P2.2; ${ks0108Picture()}`,
    parallel(),
    'MOV C,P1.2; MOV C,P1.5; CPL P3.7',
  );
  const header = `/* sbit key_up = P1^5; */
#define LCD_PORT P0
sbit RS = P2^6;
sbit RW = P2^5;
sbit LCD_EN = P2 ^ 7;
sbit RST = 0xA2;
#define CS1 P2_3
__sbit __at (0xA4) CS2;`;
  const keys =
    '#define KEYS P1\r\nsbit leftb = KEYS^5; // left\r\nsbit BTN_JUMP = P1^2;\r\nsbit Beep = P3^7;';

  test('it names the keys, the buzzer, the reset pin, the chip and the crystal', async () => {
    const main = '#include <STC12C5A60S2.H>\n#define FOSC 11059200L\n';
    const program = await load(hex, { 'src/lcd.h': header, 'src/keys.h': keys, 'test.c': main });
    expect(wiring(program)).toMatchObject({
      left: 'P1.5',
      a: 'P1.2',
      up: 'none',
      buzzer: 'P3.7',
      rst: 'P2.2',
      chip: 'stc12c5a60s2',
      clocks: 2,
      crystal: 11.0592,
    });
    const left = program.settings({}).find(({ name }) => name === 'left');
    expect(left.detected).toBe('from leftb on line 2 of src/keys.h');
    expect(run(program).controls.map(({ label }) => label)).toEqual([
      'BTN_JUMP (P1.2)',
      'leftb (P1.5)',
    ]);
  });

  test('with its settings fixed, the HEX alone runs the same', async () => {
    const program = await load(hex, { 'lcd.h': header, 'keys.h': keys });
    const settings = wiring(program);
    expect(program.files(settings, true)).toEqual(['test.hex']);
    const [alone, whole] = [run(await load(hex), settings), run(program)];
    expect(alone.controls).toEqual(whole.controls);
    expect(isDeepStrictEqual(alone.save(), whole.save())).toBe(true);
  });

  test('assembly is read too', async () => {
    const source = 'E EQU P2.7 ; strobe\nKEY_DOWN BIT P1.2\n';
    expect(wiring(await load(hex, { 'TEST.ASM': source })).down).toBe('P1.2');
  });

  test('what belongs to another program is neither believed nor gathered', async () => {
    const program = await load(hex, {
      'lcd.h': header,
      'notes.c': 'int secret;',
      'stale.c': 'sbit E = P3^1;\nsbit key_up = P1^2;',
      'other/other.hex': hex,
      'other/keys.h': keys,
    });
    expect(wiring(program)).toMatchObject({ e: 'P2.7', up: 'none', left: 'none' });
    expect(program.files()).toEqual(['test.hex', 'lcd.h']);
  });

  test('a clock chip’s RST is not the display’s', async () => {
    const source = `sbit E = P2^7;\n\n\nsbit IO = P1^0;\nsbit RST = P1^1;`;
    expect(wiring(await load(hex, { 'test.c': source })).rst).toBe('none');
  });

  test('names give the wiring of firmware too broken to recognise', async () => {
    const broken = hexOf(data(1, 2, 3), parallel());
    const program = await load(broken, { 'lcd.h': header });
    expect(wiring(program)).toMatchObject({ display: 'ks0108', data: 'P0', e: PINS.e });
    expect(run(program).diagnostics[0].message).toContain('never switches the display on');
  });
});
