/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { openFiles } from '../../src/load/open.ts';
import { encodeReplay } from '../../src/load/replay-file.ts';
import { debug, firmware } from '../debug/rig.ts';
import { machineContract } from '../support/contract.ts';
import { debugContract } from '../support/debug-contract.ts';
import { play } from '../support/play.ts';
import * as fw from './firmware.ts';
import { commands, data, dotsOf, hexOf, load, text, wiring, withWord } from './firmware.ts';
import { FLAG, PUZHONG, scanner } from './led-firmware.ts';

const run = (program, set = {}) => play(program, { set }).wait(400).machine;
const loadMain = (main, driver) => load(hexOf(main.join('\n'), driver));
const textOf = (machine) =>
  String.fromCharCode(...machine.cells().characters)
    .replace(/ +/g, ' ')
    .trim();
const TWO_LINES = [commands(0x80), text('Hello'), commands(0xc0), text('there')];
const FOUR_BIT_START = commands(0x33, 0x32, 0x28, 0x0c, 0x06, 0x01);

/** Four data lines on P0.4-7, from a driver that writes the whole port. */
const WHOLE_PORT_NIBBLES = `
  command: CLR P2.6; SJMP send
  data: SETB P2.6
  send: CLR P2.7; LCALL half; SWAP A; ANL A,#0xf0
  half: MOV P0,A; SETB P2.7; CLR P2.7; RET`;

/** A PCF8574 at 0x4E, with the I2C routines of `I2C`. */
const BACKPACK = `
  command: MOV R6,#8; SJMP send
  data: MOV R6,#9
  send: MOV R5,A; SETB P2.0; SETB P2.1; CLR P2.0; MOV A,#0x4e; LCALL byte
  MOV A,R5; LCALL half; MOV A,R5; SWAP A; LCALL half
  CLR P2.0; SETB P2.1; SETB P2.0; RET
  half: ANL A,#0xf0; ORL A,R6; MOV B,A; ORL A,#4; LCALL byte; MOV A,B
  ${fw.I2C.slice(fw.I2C.indexOf('byte: '))}`;

describe('an HD44780 is found', () => {
  test.each([
    [
      'eight lines',
      fw.parallel(),
      fw.HD44780_START,
      { data: 'P0', rs: 'P2.6', rw: 'P2.5', e: 'P2.7' },
    ],
    ['four lines', fw.FOUR_BITS, FOUR_BIT_START, { data: 'P1.4-7', rs: 'P1.0', e: 'P1.2' }],
    ['half of a port', WHOLE_PORT_NIBBLES, FOUR_BIT_START, { data: 'P0.4-7' }],
    ['addresses', fw.MAPPED, `MOV R5,#0x80; ${fw.HD44780_START}`, { bus: 'mapped', rs: 'A0' }],
    ['an I2C backpack', BACKPACK, FOUR_BIT_START, { bus: 'pcf8574', scl: 'P2.1', sda: 'P2.0' }],
  ])('on %s', async (_, driver, start, expected) => {
    const program = await loadMain([start, ...TWO_LINES], driver);
    expect(wiring(program)).toMatchObject({
      display: 'hd44780',
      size: '16x2',
      display2: 'none',
      ...expected,
    });
    const machine = run(program);
    expect([textOf(machine), machine.diagnostics]).toEqual(['Hello there', []]);
  });

  test("even at a backpack's unshifted address, which is explained", async () => {
    const driver = BACKPACK.replace('#0x4e', '#0x27');
    const machine = run(await loadMain([FOUR_BIT_START, ...TWO_LINES], driver));
    machine.run(1_100_000);
    expect(machine.diagnostics[0].message).toMatch(/0x27 is on the wire.* needs 0x4E/);
  });

  test('as a 20x4 where text starts on four rows, unless it scrolls that in', async () => {
    const main = [
      fw.HD44780_START,
      ...TWO_LINES,
      commands(0x94),
      text('three'),
      commands(0xd4),
      text('four'),
    ];
    expect(textOf(run(await loadMain(main, fw.parallel())))).toBe('Hello there three four');
    expect(wiring(await loadMain([...main, commands(0x18)], fw.parallel())).size).toBe('16x2');
  });

  test('and its busy flag holds firmware up for as long as a clear takes', async () => {
    const program = await loadMain([fw.HD44780_START, text('H')], fw.parallel());
    expect([1, 2].map((ms) => textOf(play(program).wait(ms).machine))).toEqual(['', 'H']);
  });

  test('and a busy flag that is read after E has fallen does not hang it', async () => {
    const driver = fw.parallel(fw.PINS, fw.POLLS.late).replace('.7,poll', '.7,$');
    expect(textOf(run(await loadMain([fw.HD44780_START, ...TWO_LINES], driver)))).toBe(
      'Hello there',
    );
  });
});

describe('a PCD8544 is found', () => {
  test.each([
    ['with the usual start-up', [fw.PCD8544_START]],
    [
      'when it is cleared before it is switched on',
      [
        commands(0x21, 0xa0, 0x11, 0x20, 0x09),
        'MOV R4,#200\nclear: CLR A; LCALL data; DJNZ R4,clear',
        commands(0x08, 0x0c),
      ],
    ],
  ])('%s', async (_, start) => {
    // CS is on a lower pin than D/C, so that it is tried as D/C first.
    const driver = fw.SPI.replaceAll('P1.4', 'P1.2');
    const program = await loadMain([...start, commands(0x83, 0x41), data(2)], driver);
    expect(wiring(program)).toMatchObject({ display: 'pcd8544', rs: 'P1.3', cs1: 'P1.2' });
    const machine = run(program);
    expect([dotsOf(machine), machine.diagnostics]).toEqual([['3,9'], []]);
  });
});

describe('an ST7565 is found', () => {
  test.each([
    ['spi', fw.SPI, { scl: 'P1.0', sda: 'P1.1', rs: 'P1.3' }],
    ['parallel', fw.parallel(), { e: 'P2.7', rw: 'P2.5' }],
    [
      '8080',
      fw.intel8080({ commandLevel: 'CLR', dataLevel: 'SETB', ready: 'JB B.7' }),
      { wr: 'P3.2', rd: 'P3.1', cs1: 'P3.3' },
    ],
  ])('on the %s bus', async (bus, driver, expected) => {
    const program = await loadMain([fw.ST7565_START, commands(0xb1, 0x18, 2), data(4)], driver);
    expect(wiring(program)).toMatchObject({ display: 'st7565', size: '132x64', bus, ...expected });
    const machine = run(program);
    expect([dotsOf(machine), machine.diagnostics]).toEqual([['130,10'], []]);
  });

  test('with the size that it clears, and upright whichever way its glass is bonded', async () => {
    const clear = [0xb0, 0xb1, 0xb2, 0xb3].map(
      (page) =>
        `${commands(page, 0x10, 4)}; MOV R4,#128\nrow${page}: CLR A; LCALL data; DJNZ R4,row${page}`,
    );
    const main = [
      fw.ST7565_START,
      commands(0xa1, 0xc0),
      ...clear,
      commands(0xb0, 0x10, 5),
      data(1),
    ];
    const program = await loadMain(main, fw.SPI);
    expect(wiring(program)).toMatchObject({ size: '128x32', first_column: 0, upright: 'a1c0' });
    expect(dotsOf(run(program))).toEqual(['1,0']);
    expect(dotsOf(run(program, { upright: 'a0c8' }))).toEqual(['126,31']);
  });
});

describe('a T6963C is found', () => {
  const dot = [withWord(0x24, 0x1000 + 1), data(1), commands(0xc0)];
  const mapped = `
    command: MOV DPTR,#0x8100; SJMP send
    data: MOV DPTR,#0x8000
    send: MOVX @DPTR,A; RET`;

  test.each([
    [
      fw.T6963C_BUS,
      30,
      { bus: '8080', data: 'P1', rs: 'P3.0', rd: 'P3.1', wr: 'P3.2', size: '240x128' },
      '15,0',
    ],
    [fw.T6963C_BUS, 40, { size: '240x128', font_width: 6 }, '11,0'],
    [mapped, 20, { bus: 'mapped', address: '0x8000', rs: 'A8', size: '160x128' }, '15,0'],
    [mapped, 16, { size: '128x64' }, '15,0'],
  ])('case %#', async (driver, width, expected, lit) => {
    const program = await loadMain([fw.t6963cStart(width), ...dot], driver);
    expect(wiring(program)).toMatchObject({ display: 't6963c', ...expected });
    const machine = run(program);
    expect([dotsOf(machine), machine.diagnostics]).toEqual([[lit], []]);
  });

  test('and read back through RD', async () => {
    const copy = [withWord(0x24, 0x1001), commands(0xc1), 'LCALL read; LCALL data', commands(0xc0)];
    const program = await loadMain([fw.t6963cStart(), ...dot, ...copy], fw.T6963C_BUS);
    expect(dotsOf(run(program))).toEqual(['15,0', '23,0']);
  });

  test('with keys, on a screen larger than any other', async () => {
    const hex = hexOf(
      [fw.t6963cStart(), ...dot].join('\n'),
      fw.T6963C_BUS,
      'MOV C,P2.0; MOV C,P2.1',
    );
    expect(wiring(await load(hex)).keys).toBe('P2.0-1');
  });
});

test('a colour TFT on an SPI unit is named from its code', async () => {
  const main = [0x11, 0x36, 0x3a, 0x29].map((byte) => `MOV R7,#${byte}; LCALL send`);
  const machine = run(await loadMain(main, 'send: MOV 0xcf,R7; RET'));
  expect(machine.diagnostics[0].message).toContain('colour TFT');
});

test('a size is checked against its controller, and gives way when the user picks another', async () => {
  const program = await loadMain([fw.HD44780_START, ...TWO_LINES], fw.parallel());
  expect(() => program.settings({ size: '40x4' })).toThrow(
    'size cannot be "40x4" for the hd44780.',
  );
  expect(() => program.settings({ display2: 'pcd8544', display2_bus: 'i2c' })).toThrow(
    'display2_bus cannot be "i2c" for the pcd8544. Use spi.',
  );
  expect(wiring(program, { display: 't6963c' })).toMatchObject({ size: '240x128', bus: '8080' });
});

test('a teaching board is known by its pins, and gives them when it is chosen', async () => {
  const pins = { bus: 'P0', rs: 'P1.0', rw: 'P1.1', e: 'P1.5' };
  const program = await loadMain([fw.HD44780_START, ...TWO_LINES], fw.parallel(pins));
  expect(wiring(program).board).toBe('kst-51');
  expect(wiring(program, { board: 'tx-1c' })).toMatchObject({ display: 'hd44780', e: 'P3.4' });
});

test('an LCD on pins of its own does not get the RW of a board that its LEDs suggest', async () => {
  const start = [FOUR_BIT_START, ...TWO_LINES, PUZHONG.start].join('\n');
  const program = await load(
    scanner(FLAG, PUZHONG.loop, { start, driver: PUZHONG.driver + fw.FOUR_BITS }),
  );
  expect(wiring(program)).toMatchObject({ board: 'puzhong', e: 'P1.2', rw: 'none' });
  expect(textOf(run(program))).toBe('Hello there');
});

describe('a 1602 and a Nokia LCD on one board', async () => {
  const hex = fw.TWO_DISPLAYS;
  const program = await load(hex);

  test('both are found, and shown as panels of one screen', () => {
    expect(wiring(program)).toMatchObject({
      display: 'pcd8544',
      display2: 'hd44780',
      display2_e: 'P2.7',
    });
    const { panels, pixels, width } = run(program).screen();
    expect(panels.map(({ look }) => look)).toEqual(['nokia-lcd', 'character-lcd']);
    for (const { x, y, firstColour } of panels) expect(pixels[y * width + x]).toBe(firstColour + 1);
  });

  test('the debugger finds the byte behind a dot of either', async () => {
    const entries = [];
    for (const { x, y } of run(program).screen().panels) {
      const rig = await firmware(hex);
      rig.play(50);
      await rig.api.go({ to: 'pixel', x, y });
      entries.push(...(await rig.api.lcdLog(0, 1)));
    }
    expect(entries).toMatchObject([
      { chip: 'display 1', text: 'Write 0x01 to bank 0, column 0' },
      { chip: 'display 2', text: 'Write "H" to text address 0x00' },
    ]);
  });

  test('a replay from before the second display existed runs without it', async () => {
    const replay = (await firmware(hex)).session.record();
    const settings = Object.entries(replay.settings).filter(
      ([name]) => !name.startsWith('display2'),
    );
    const bytes = encodeReplay({ ...replay, settings: Object.fromEntries(settings) });
    const { machine } = await debug(openFiles(new Map([['a.dotplay', bytes]])));
    expect(machine.screen()).toMatchObject({ look: 'nokia-lcd', width: 84 });
  });

  machineContract('It', program, { ms: 200, runs: 3 });
  debugContract('It', program, {
    ticks: 3000,
    dots: [
      [11, 0],
      [11, 1],
    ],
    variable: '0x30',
    register: 'R5',
  });
});
