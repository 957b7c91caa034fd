/** @module-tag slow */
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { encodePng } from '../../src/hosts/export/png.ts';
import { play } from '../support/play.ts';
import { commands, data, hexOf, load, parallel, text, wiring } from './firmware.ts';
import {
  DIRECT,
  drawn,
  eachLine,
  FLAG,
  NUMERALS,
  PUZHONG,
  scanner,
  shift,
  store,
} from './led-firmware.ts';

const shown = (program, set = {}) => play(program, { set }).wait(300).picture();
const ON_PORTS = { leds: 'matrix', matrix_rows: 'P2.7-0', matrix_columns: 'P1.7-0' };

/** The segments that each digit of a picture has lit, as bytes. */
function segmentsOf(picture) {
  const places = [
    [3, 0],
    [5, 2],
    [5, 6],
    [3, 8],
    [1, 6],
    [1, 2],
    [3, 4],
    [6, 8],
  ];
  return Array.from({ length: picture.width / 7 }, (_, digit) =>
    places.reduce(
      (byte, [x, y], bit) => byte | (Math.sign(picture.at(7 * digit + x, y)) << bit),
      0,
    ),
  );
}

/** Sends 16-bit words to the MAX7219s on P1.0 to P1.2, and loads them. */
const words = (...all) =>
  `CLR P1.2\n${all.map((word) => `MOV A,#${word >> 8}; LCALL shift; MOV A,#${word & 255}; LCALL shift`).join('\n')}\nSETB P1.2`;
const max7219 = (loads) => hexOf(`CLR P1.1\n${loads.join('\n')}`, shift('P1.0', 'P1.1'));

describe('a matrix is found from port activity', () => {
  const TALL = [...FLAG, ...FLAG.toReversed()];
  const latch = 'SETB P3.2; CLR P3.2';
  const serial = { start: 'CLR P3.1; CLR P3.2', driver: shift('P3.0', 'P3.1') };
  const columns = 'MOV A,@R0; MOV P1,A; LCALL hold; MOV P1,#0';
  const walk = (pulse) =>
    `SETB P3.0\n${eachLine(16, `SETB P3.1; CLR P3.1; CLR P3.0; ${pulse}; ${columns}`)}`;
  const reversed = (byte) =>
    Number.parseInt([...drawn([byte])].reverse().join('').replaceAll('.', '0'), 2);
  const sixteenRows = (label, select) =>
    eachLine(
      8,
      `MOV A,#255; LCALL shift; MOV A,@R0; CPL A; LCALL shift; ${select}; SETB P3.5; CLR P3.5; LCALL hold`,
      label,
    )
      .replace('#0x80', '#1')
      .replace('RR A', 'RL A');
  test.each([
    ['on two ports', scanner(FLAG, DIRECT), FLAG, { matrix_rows: 'P2.7-0', column_level: 'low' }],
    [
      'on a decoder',
      scanner(TALL, eachLine(16, `MOV A,R1; ORL A,#0xf0; MOV P2,A; ${columns}`)),
      TALL,
      { u1: '74HC154 address=P2.0-3', matrix_rows: 'U1.0-15' },
    ],
    [
      'on a chain of two 74HC595s',
      scanner(
        FLAG,
        eachLine(8, `MOV A,@R0; LCALL shift; MOV A,R2; CPL A; LCALL shift; ${latch}; LCALL hold`),
        serial,
      ),
      FLAG,
      { u1: '74HC595 data=P3.0 clock=P3.1 latch=P3.2 chips=2', row_level: 'low' },
    ],
    [
      'on a bit that walks along 74HC164s',
      scanner(TALL, walk('NOP'), serial),
      TALL,
      { u1: '74HC164 data=P3.0 clock=P3.1 chips=2' },
    ],
    [
      'on a bit that walks along 74HC595s',
      scanner(TALL, walk(latch), serial),
      TALL,
      { u1: '74HC595 data=P3.0 clock=P3.1 latch=P3.2 chips=2' },
    ],
    [
      'on two latches',
      scanner(
        FLAG,
        eachLine(8, `MOV P0,R2; SETB P3.1; CLR P3.1; MOV P0,@R0; ${latch}; LCALL hold`),
        serial,
      ),
      FLAG,
      { u1: '74HC573 data=P0 latch=P3.1', u2: '74HC573 data=P0 latch=P3.2' },
    ],
    ['on the Puzhong board', scanner(FLAG, PUZHONG.loop, PUZHONG), FLAG, { board: 'puzhong' }],
    [
      'on a MAX7219',
      max7219(
        [0x0b07, 0x0c01, ...FLAG.map((row, i) => ((i + 1) << 8) | row)].map((word) => words(word)),
      ),
      FLAG,
      { max7219: 'data=P1.0 clock=P1.1 load=P1.2' },
    ],
    [
      'on the four chips of a Puzhong 16x16 board, which has its low bits on the left',
      scanner(
        FLAG,
        `${sixteenRows('first', 'CLR A; LCALL shift; MOV A,R2; LCALL shift')}
        ${sixteenRows('second', 'MOV A,R2; LCALL shift; CLR A; LCALL shift')}`,
        PUZHONG,
      ),
      [...FLAG, ...FLAG].map((row) => [reversed(row), 0]),
      { board: 'puzhong-16x16' },
    ],
    [
      'drawn a rectangle at a time',
      scanner(
        [],
        [
          [0x03, 0x0f],
          [0x1c, 0x03],
          [0xc0, 0x30],
        ]
          .map(
            ([rows, columns]) =>
              `MOV P1,#${columns}; MOV P0,#${rows ^ 255}; LCALL hold; MOV P1,#0; MOV P0,#255`,
          )
          .join('\n'),
      ),
      [0xf0, 0xf0, 0xc0, 0xc0, 0xc0, 0, 0x0c, 0x0c],
      { matrix_rows: 'P0', matrix_columns: 'P1' },
    ],
    [
      'on a chain of MAX7219s',
      max7219([
        words(0x0b07, 0x0b07),
        words(0x0c01, 0x0c01),
        ...FLAG.map((row, i) => words(((i + 1) << 8) | row, ((i + 1) << 8) | 1)),
      ]),
      FLAG.map((row) => [row, 1]),
      { max7219: 'data=P1.0 clock=P1.1 load=P1.2 chips=2' },
    ],
  ])('%s', async (_name, hex, rows, settings) => {
    const program = await load(hex);
    expect(wiring(program)).toMatchObject({ display: 'none', leds: 'matrix', ...settings });
    expect(String(shown(program))).toBe(drawn(rows));
  });

  test('two chains on one clock are two colours', async () => {
    const both = `
      both: MOV R7,#8
      pair: RLC A; MOV P3.0,C; XCH A,B; RLC A; MOV P3.3,C; XCH A,B; SETB P3.1; CLR P3.1; DJNZ R7,pair; RET`;
    const send = (green) => `MOV A,@R0; MOV B,#${green}; LCALL both`;
    const loop = eachLine(
      8,
      `${send(0x81)}; ${send(0)}; MOV P2,#0; ${latch}; MOV P2,R2; LCALL hold`,
    );
    const program = await load(scanner(FLAG, loop, { ...serial, driver: both }));
    const picture = shown(program);
    const hues = [
      [1, 0],
      [7, 0],
      [0, 0],
    ].map(([x, y]) => {
      const colour = picture.palette[picture.at(x, y)];
      return [colour >> 16 > 200, ((colour >> 8) & 255) > 200];
    });
    expect([picture.width, ...hues]).toEqual([16, [true, false], [false, true], [true, true]]);
  });

  test('an enable pin that is held low beside the data is no second colour', async () => {
    const send = 'MOV A,@R0; CPL A; LCALL shift;'.repeat(2);
    const loop = eachLine(8, `${send} MOV P2,#0; ${latch}; MOV P2,R2; LCALL hold`);
    const driver = serial.driver.replace('MOV R7,#8', 'CLR P3.3; MOV R7,#8');
    const picture = shown(await load(scanner(FLAG, loop, { ...serial, driver })));
    expect(String(picture)).toBe(drawn(FLAG.map((row) => [row, row])));
  });

  test('one that is blank until a key is pressed', async () => {
    const program = await load(
      scanner([], `JNB IE0,dark; MOV 0x30,#0x80; dark: NOP; ${DIRECT}`, { start: 'SETB IT0' }),
    );
    expect(wiring(program)).toMatchObject({ leds: 'matrix', matrix_columns: 'P1.7-0' });
    const player = play(program, { set: { a: 'P3.2' } }).wait(200);
    expect(player.picture().count(1)).toBe(0);
    expect(player.tap('a').wait(1700).picture().find(1)).toEqual([{ x: 0, y: 0 }]);
  });

  test('a panel that starts with a lamp test of several seconds', async () => {
    const send = `
      send: MOV A,R3; LCALL shift; MOV A,R4; LCALL shift; SETB P3.3; MOV A,R1
      ${[4, 5, 6, 7].map((pin) => `RRC A; MOV P3.${pin},C`).join('; ')}
      ${latch}; CLR P3.3; RET`;
    const lampTest = eachLine(
      16,
      'MOV R3,#0; MOV R4,#0; MOV 0x50,#12; again: LCALL send; DJNZ 0x51,again; DJNZ 0x50,again',
      'lamp',
    );
    const loop = eachLine(16, 'MOV A,@R0; CPL A; MOV R3,A; MOV R4,#255; LCALL send; LCALL hold');
    const program = await load(
      scanner(TALL, loop, { start: `${serial.start}; ${lampTest}`, driver: serial.driver + send }),
    );
    expect(String(play(program).wait(9000).picture())).toBe(drawn(TALL.map((row) => [row, 0])));
  });

  test('beside an LCD on the same port, the board is known from the code', async () => {
    const pins = { bus: 'P0', rs: 'P2.6', rw: 'P2.5', e: 'P2.7' };
    const start = `${commands(0x38, 0x0c, 0x06, 0x01)}\n${text('SCORE')}\n${PUZHONG.start}`;
    const program = await load(
      scanner(FLAG, PUZHONG.loop, { start, driver: PUZHONG.driver + parallel(pins) }),
    );
    expect(wiring(program)).toMatchObject({ display: 'hd44780', leds: 'matrix', board: 'puzhong' });
    expect(
      play(program)
        .wait(300)
        .machine.screen()
        .panels.map(({ look }) => look),
    ).toEqual(['character-lcd', 'matrix']);
  });

  test.each([
    [
      'a running light',
      scanner([], eachLine(8, 'MOV P2,R2; MOV P1,R1; MOV R4,#200; wait: LCALL hold; DJNZ R4,wait')),
    ],
    ['a keypad', scanner([], eachLine(4, 'MOV A,R2; CPL A; MOV P1,A; MOV A,P1; LCALL hold'))],
    [
      'an LCD that is redrawn for ever',
      hexOf(
        commands(0x30, 0x0c, 0x01, 0x06),
        parallel(),
        `${commands(0x80)}\n${data(...FLAG, 1, 2, 4, 8)}`,
      ),
    ],
    [
      'a DS1302 on the pins of the Puzhong matrix',
      scanner(
        [],
        'SETB P3.5; MOV A,#0x81; LCALL shift; MOV C,P3.4; CLR P3.5; MOV P0,A; LCALL hold',
        PUZHONG,
      ),
    ],
  ])('%s is no matrix', async (_name, hex) => {
    expect(wiring(await load(hex)).leds).toBe('none');
  });
});

describe('a matrix is turned so that its characters can be read', () => {
  /** Columns from the left, with the top in the high bit. Neither is in Dotcade's own fonts. */
  const A = [0, 0x7e, 0x88, 0x88, 0x88, 0x7e, 0, 0];
  const FOUR = [0, 0x18, 0x28, 0x48, 0xff, 0x08, 0, 0];
  const rowsOf = (columns, bitOf) =>
    columns.map((_, y) => columns.reduce((row, byte) => 2 * row + ((byte >> bitOf(y)) & 1), 0));
  const upright = (columns) => rowsOf(columns, (y) => 7 - y);
  const lowBitUp = (columns) => upright(upright(columns).toReversed());

  test.each([
    ['by columns', FOUR, FOUR],
    ['by columns with the top in the low bit', lowBitUp(A), A],
    ['by rows with the left in the low bit', upright(FOUR.toReversed()), FOUR],
    ['by rows, the right way up', upright(A), A],
  ])('%s', async (_name, bytes, columns) => {
    expect(String(shown(await load(scanner(bytes, DIRECT))))).toBe(drawn(upright(columns)));
  });

  test('keys stay on their buttons when the user turns it', async () => {
    const program = await load(scanner(FOUR, `MOV A,P3; ${DIRECT}`));
    expect(wiring(program, { turn: 180 })).toMatchObject({ turn: 180, mirror: true, up: 'P3.0' });
  });
});

describe('digits are found from port activity', () => {
  const YEAR = [2, 0, 4, 9].map((numeral) => NUMERALS[numeral]);
  test('scanned on two ports, with common anodes', async () => {
    const loop = eachLine(4, 'MOV P2,R2; MOV A,@R0; CPL A; MOV P0,A; LCALL hold; MOV P0,#255');
    const program = await load(scanner(YEAR, loop));
    expect(wiring(program)).toMatchObject({
      leds: 'digits',
      digits: 'P2.7-4',
      segment_level: 'low',
    });
    expect(segmentsOf(shown(program))).toEqual(YEAR);
    expect(segmentsOf(shown(program, { mirror: true }))).toEqual(YEAR.toReversed());
  });

  test('one that is not scanned, with its segments in any order', async () => {
    const orders = fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7], { minLength: 8 });
    await fc.assert(
      fc.asyncProperty(orders, async (order) => {
        const font = NUMERALS.map((glyph) =>
          order.reduce((byte, bit, i) => byte | (((glyph >> i) & 1) << bit), 0),
        );
        const program = await load(hexOf(`${store(font)}\nMOV P1,0x35`));
        expect(segmentsOf(shown(program))).toEqual([NUMERALS[5]]);
      }),
      { numRuns: 4, seed: 1 },
    );
  });

  test('decoded by a MAX7219', async () => {
    const program = await load(
      max7219([0x09ff, 0x0b02, 0x0c01, 0x0107, 0x0284, 0x030a, 0x0408].map((word) => words(word))),
    );
    expect(segmentsOf(shown(program))).toEqual([
      0,
      0,
      0,
      0,
      0,
      0x40,
      NUMERALS[4] | 0x80,
      NUMERALS[7],
    ]);
  });

  test('scanned through a BCD decoder', async () => {
    const program = await load(
      scanner([3, 5, 0, 9], eachLine(4, 'MOV P2,R2; MOV P1,@R0; LCALL hold')),
    );
    expect(segmentsOf(shown(program))).toEqual([3, 5, 0, 9].map((numeral) => NUMERALS[numeral]));
  });

  test('one behind a BCD decoder has to be typed', async () => {
    const set = { leds: 'digits', u1: 'CD4511 data=P1.0-3', segments: 'U1.0-6' };
    expect(segmentsOf(shown(await load(hexOf('MOV P1,#3')), set))).toEqual([NUMERALS[3]]);
  });
});

describe('a scanned matrix looks as it does to the eye', () => {
  const picturesOf = (program) => {
    const game = play(program, { set: ON_PORTS }).wait(400);
    return new Set(Array.from({ length: 150 }, () => String(game.wait(7).picture())));
  };

  test.each([1, 2, 5, 16])(
    'a still picture is steady, with %i waits on each row',
    async (waits) => {
      const loop = DIRECT.replace('LCALL hold', 'LCALL hold;'.repeat(waits));
      expect([...picturesOf(await load(scanner(FLAG, loop)))]).toEqual([drawn(FLAG)]);
    },
  );

  test('dots that are lit in fewer scans are steadily dimmer', async () => {
    const masks =
      'INC R4; MOV 0x30,#0x80; MOV A,R4; JB ACC.0,on; MOV 0x30,#0xc0; JB ACC.1,on; MOV 0x30,#0xe0; on: NOP';
    const pictures = picturesOf(await load(scanner(FLAG, `${masks}\n${DIRECT}`)));
    expect([...pictures].map((picture) => picture.slice(0, 8))).toEqual(['123.....']);
  });

  test('a scan that stops leaves one row lit', async () => {
    const loop = `${DIRECT}\nDJNZ R4,loop; SJMP $`;
    const game = play(await load(scanner(FLAG, loop, { start: 'MOV R4,#50' })), { set: ON_PORTS });
    expect(String(game.wait(150).picture())).toBe(drawn(FLAG));
    expect(String(game.wait(400).picture())).toBe(drawn([0, 0, 0, 0, 0, 0, 0, 1]));
  });

  test('it is the same however a run is cut, and after a restore', async () => {
    const program = await load(scanner(FLAG, `INC 0x33\n${PUZHONG.loop}`, PUZHONG));
    const start = () => program.start(wiring(program), 1);
    const whole = start();
    whole.run(200_000);
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 200_000 })), (cuts) => {
        let machine = start();
        for (const cut of cuts.toSorted((a, b) => a - b)) {
          machine.run(cut);
          machine.screen();
          const saved = machine.save();
          machine = start();
          machine.restore(saved);
        }
        machine.run(200_000);
        expect(isDeepStrictEqual(machine.save(), whole.save())).toBe(true);
        expect(machine.screen()).toEqual(whole.screen());
      }),
      { numRuns: 10, seed: 1 },
    );
  });
});

test('a saved picture has round LEDs', async () => {
  const { data: bytes, width } = decode(encodePng(shown(await load(scanner(FLAG, DIRECT))), 20));
  const redAt = (x, y) => bytes[3 * (y * width + x)];
  expect([redAt(10, 10), redAt(10, 3), redAt(3, 3)]).toEqual([255, 255, 0]);
});

describe('the wiring is ordinary settings', () => {
  const corner = scanner([0xc0, 0, 0, 0, 0, 0, 0, 0], DIRECT);
  test.each([
    [{ turn: 90 }, ['7,0', '7,1']],
    [{ turn: 180 }, ['6,7', '7,7']],
    [{ mirror: true }, ['6,0', '7,0']],
    [{ turn: 90, mirror: true }, ['0,0', '0,1']],
  ])('%o moves the picture', async (view, dots) => {
    const picture = shown(await load(corner), { ...ON_PORTS, ...view });
    expect(picture.find(1).map(({ x, y }) => `${x},${y}`)).toEqual(dots);
  });

  test('invert swaps lit and dark', async () => {
    const picture = shown(await load(scanner(FLAG, DIRECT)), { invert: true });
    expect(String(picture)).toBe(drawn(FLAG.map((row) => row ^ 0xff)));
  });

  test('a board can be chosen by name', async () => {
    const loop = eachLine(8, 'MOV P0,#255; MOV P1,R1; MOV A,@R0; CPL A; MOV P0,A; LCALL hold');
    const picture = shown(await load(scanner(FLAG, loop)), {
      board: 'kst-51',
      leds: 'matrix',
      mirror: true,
    });
    expect(String(picture)).toBe(drawn(FLAG));
  });

  test.each([
    [{ u1: '74HC999 data=P1.0' }, 'u1 cannot be a "74HC999". Use 74HC595'],
    [{ u1: '74ls595 data=P1.0 clock=P1.1' }, 'u1 needs a pin for latch, such as latch=P1.0.'],
    [{ u1: '74HC138 address=P1.0-2 g=P1.3' }, 'u1 has no "g". Use address or oe.'],
    [{ u1: '74HC164 data=P1.0 clock=P1.0' }, 'u1 has P1.0 as both data and clock.'],
    [{ matrix_cols: 'P1' }, 'no setting "matrix_cols". Use matrix_rows or matrix_columns.'],
    [{ matrix_rows: 'U2.0-7' }, 'matrix_rows names U2. Set u2 first.'],
    [{ u1: '74HC164 data=P1.0, clock=P1.1', matrix_rows: 'U1.0-15' }, 'add chips=2 or more'],
    [{ green_columns: 'P0.0-3' }, 'green_columns has 4 lines and matrix_columns has 8.'],
    [{ leds: 'digits', segments: 'P0.0-3' }, 'segments has 4 lines.'],
  ])('%o is refused with its reason', async (set, message) => {
    const program = await load(corner);
    expect(() => wiring(program, { ...ON_PORTS, ...set })).toThrow(message);
  });
});
