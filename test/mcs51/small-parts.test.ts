/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { machineContract } from '../support/contract.ts';
import { hexOf, I2C, load, SSD1306_START, wiring } from './firmware.ts';

/** Runs firmware with no settings but these, and gives what it has stored from 0x30 on. */
async function run(hex, { ms = 100, set = {}, beside = {} } = {}) {
  const program = await load(hex, beside);
  const settings = wiring(program, set);
  const machine = program.start(settings, 1);
  machine.run(ms * 1000);
  const stored = (count) => [...machine.board.chip.ram.subarray(0x30, 0x30 + count)];
  return { machine, settings, stored, messages: machine.diagnostics.map((it) => it.message) };
}

const pause = (ms) => `MOV R4,#${ms}; MOV R5,#0; LCALL pause`;
const PAUSE = 'pause: NOP; NOP; DJNZ R5,pause; DJNZ R4,pause; RET';

describe('a DS1302', async () => {
  /** CE on P3.5, SCLK on P3.6 and I/O on P3.4, which it never releases. */
  const DRIVER = `
    begin: CLR P3.5; CLR P3.6; SETB P3.5
    put: MOV R7,#8
    out: CLR P3.6; RRC A; MOV P3.4,C; SETB P3.6; DJNZ R7,out; RET
    get: MOV R7,#8
    in: CLR P3.6; MOV C,P3.4; RRC A; SETB P3.6; DJNZ R7,in; MOV @R0,A; INC R0; RET
    ${PAUSE}`;
  const begin = (command) => `MOV A,#${command}; LCALL begin`;
  const write = (command, ...bytes) =>
    [begin(command), ...bytes.map((byte) => `MOV A,#${byte}; LCALL put`), 'CLR P3.5'].join('; ');
  const read = (command, count) =>
    `MOV R0,#0x30; ${begin(command)}; ${'LCALL get; '.repeat(count)}CLR P3.5`;

  test('is found by its reads, and starts at a fixed time', async () => {
    const { settings, stored } = await run(hexOf('NOP', DRIVER, read(0xbf, 7)), { ms: 2500 });
    expect(settings).toMatchObject({
      rtc: 'ds1302',
      rtc_ce: 'P3.5',
      rtc_sclk: 'P3.6',
      rtc_io: 'P3.4',
    });
    expect(stored(7)).toEqual([0x02, 0, 0x12, 1, 1, 1, 0x24]);
  });

  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ['a year', [0x59, 0x59, 0x23, 0x31, 0x12, 7, 0x99], [0, 0, 0, 1, 1, 1, 0]],
    ['28 February of a leap year', [0x59, 0x59, 0x23, 0x28, 2, 3, 0x24], [0, 0, 0, 0x29, 2, 4, 0x24]],
    ['28 February', [0x59, 0x59, 0x23, 0x28, 2, 3, 0x23], [0, 0, 0, 1, 3, 4, 0x23]],
    ['a morning, in 12-hour mode', [0x59, 0x59, 0x91, 9, 9, 1, 0], [0, 0, 0xb2, 9, 9, 1, 0]],
    ['a day, in 12-hour mode', [0x59, 0x59, 0xb1, 9, 9, 1, 0], [0, 0, 0x92, 0x10, 9, 2, 0]],
    ['nothing while it is halted', [0xd9, 0, 0, 1, 1, 1, 0], [0xd9, 0, 0, 1, 1, 1, 0]],
  ])('counts past the end of %s', async (_, before, after) => {
    const hex = hexOf(write(0xbe, ...before, 0), DRIVER, read(0xbf, 7));
    expect((await run(hex, { ms: 1500 })).stored(7)).toEqual(after);
  });

  test('keeps its RAM, unless it is write-protected', async () => {
    const main = [
      write(0xc0, 5),
      write(0x8e, 0x80),
      write(0xc2, 6),
      write(0x8e, 0),
      write(0xc4, 7),
    ];
    const { stored } = await run(hexOf(main.join('; '), DRIVER, read(0xff, 3)));
    expect(stored(3)).toEqual([5, 0, 7]);
  });

  test('takes no burst while it is write-protected, not even into the control register', async () => {
    const burst = write(0xbe, 0, 0x30, 0, 1, 1, 1, 0, 0);
    const hex = hexOf([write(0x8e, 0x80), burst, burst].join('; '), DRIVER, read(0xbf, 8));
    expect((await run(hex)).stored(8)).toEqual([0, 0, 0x12, 1, 1, 1, 0x24, 0x80]);
  });

  const count = `${read(0xc1, 1)}; ${begin(0xc0)}; MOV A,0x30; INC A; LCALL put; ${read(0xbf, 2)}`;
  machineContract('Its board', await load(hexOf('NOP', DRIVER, count)), { ms: 20, runs: 3 });

  test('is not attached to a shift register on the same pins', async () => {
    const { settings } = await run(hexOf('NOP', DRIVER, `${write(0x81, 0x55)}; MOV C,P3.4`));
    expect(settings.rtc).toBe('none');
  });
});

/** SCL on P2.1 and SDA on P2.0. After `put`, the carry is set if nothing acknowledged. */
const BUS = `
  go: SETB P2.0; SETB P2.1; CLR P2.0; CLR P2.1
  put: MOV R7,#8
  out: RLC A; MOV P2.0,C; SETB P2.1; CLR P2.1; DJNZ R7,out
  SETB P2.0; SETB P2.1; MOV C,P2.0; CLR P2.1; RET
  get: MOV R7,#8; SETB P2.0
  in: SETB P2.1; MOV C,P2.0; RLC A; CLR P2.1; DJNZ R7,in; MOV @R0,A; INC R0; RET
  more: CLR P2.0; SETB P2.1; CLR P2.1; RET
  stop: CLR P2.0; SETB P2.1; SETB P2.0; RET
  ${PAUSE}`;
const send = (address, ...bytes) =>
  [`MOV A,#${address}; LCALL go`, ...bytes.map((byte) => `MOV A,#${byte}; LCALL put`)].join('; ');

describe('a 24Cxx', async () => {
  const write = (...bytes) => `${send(...bytes)}; LCALL stop; ${pause(5)}`;
  /** Like many drivers, it ends with a stop and no ninth clock. */
  const read = (count, device, ...address) =>
    `MOV R0,#0x30; ${send(device, ...address)}; ${send(device + 1)}
    ${'LCALL get; LCALL more; '.repeat(count - 1)}LCALL get; LCALL stop`;

  test.each([
    ['24c16', [0x20]],
    ['24c512', [0x12, 0x20]],
  ])('is found as a %s, starts erased and keeps what is written', async (chip, address) => {
    const hex = hexOf(`${write(0xa0, ...address, 7, 0)}; ${read(3, 0xa0, ...address)}`, BUS);
    const { settings, stored, messages } = await run(hex);
    expect(settings).toMatchObject({ eeprom: chip, eeprom_scl: 'P2.1', eeprom_sda: 'P2.0' });
    expect(stored(3)).toEqual([7, 0, 0xff]);
    expect(messages.join()).not.toContain('seems to use');
  });

  test('has the size that the source names, and wraps a write within its page', async () => {
    const hex = hexOf(`${write(0xa0, 7, 1, 2)}; ${read(9, 0xa0, 0)}`, BUS);
    const { settings, stored } = await run(hex, { beside: { 'test.c': '// for an AT24C02' } });
    expect(settings.eeprom).toBe('24c02');
    expect(stored(9)).toEqual([2, 255, 255, 255, 255, 255, 255, 1, 255]);
  });

  test.each([
    ['24c16', [0xf0], [0x70]],
    ['24c256', [0x70, 0], [0x30, 0]],
  ])('is a %s where the driver lists the whole family', async (chip, high, low) => {
    const family = ['01', '02', '16', '32', '256'].map((size) => `#define AT24C${size} 0\n`);
    const main = [write(0xa0, ...high, 1), write(0xa0, ...low, 2), read(1, 0xa0, ...high)];
    const beside = { 'test.c': family.join('') };
    const { settings, stored } = await run(hexOf(main.join('; '), BUS), { beside });
    expect([settings.eeprom, stored(1)]).toEqual([chip, [1]]);
  });

  const count = `${read(1, 0xa0, 3)}; ${send(0xa0, 3)}; MOV A,0x30; INC A; LCALL put; LCALL stop`;
  machineContract('Its board', await load(hexOf('NOP', BUS, count)), { ms: 20, runs: 3 });

  test('has its size found though the driver gives up where nothing acknowledges', async () => {
    const main = `${send(0xa0)}; JC loop; LCALL stop; ${write(0xa0, 1, 2, 7)}; ${read(1, 0xa0, 1, 2)}`;
    const { settings, stored } = await run(hexOf(main, BUS));
    expect([settings.eeprom, stored(1)]).toEqual(['24c512', [7]]);
  });

  test('does not acknowledge while it writes', async () => {
    const ask = `${send(0xa0)}; CLR A; RLC A; MOV @R1,A; INC R1; LCALL stop`;
    const main = `${read(1, 0xa0, 0)}; MOV R1,#0x30; ${send(0xa0, 0, 1)}; LCALL stop; ${ask}; ${pause(5)}; ${ask}`;
    expect((await run(hexOf(main, BUS))).stored(2)).toEqual([1, 0]);
  });

  test('is not attached beside an OLED alone', async () => {
    const { settings, messages } = await run(hexOf(SSD1306_START, I2C));
    expect(settings).toMatchObject({ display: 'ssd1306', eeprom: 'none' });
    expect(messages.join()).not.toContain('seems to use');
  });
});

test.each([
  ['a DS1307 or DS3231 clock', hexOf(`${send(0xd0, 0)}; LCALL stop`, BUS), {}],
  ['one-wire sensor', hexOf(`CLR P3.7; ${pause(1)}; SETB P3.7; JB P3.7,$`, PAUSE), {}],
  ['infrared receiver on P3.2', hexOf('JB P3.2,$'), { 'test.c': 'sbit IRIN = P3^2;' }],
])('firmware that waits for %s is told so', async (part, hex, beside) => {
  expect((await run(hex, { beside })).messages).toContainEqual(expect.stringContaining(part));
});

test('keys to VCC are found where a port is cleared, and a tap is seen', async () => {
  const loop = 'JNB P3.3,loop; INC 0x30; JB P3.3,$; JNB P3.4,loop';
  const { machine, settings, stored } = await run(hexOf('CLR A; MOV P3,A', '', loop));
  expect(settings).toMatchObject({ keys: 'P3.3-4', key_level: 'high' });
  expect(stored(1)).toEqual([0]);
  for (const type of ['press', 'release'])
    machine.input({ type, control: machine.controls[0].name });
  machine.run(500_000);
  expect(stored(1)).toEqual([1]);
});

test.each([
  ['stc89c58rd+', 'MOV P2,#0xfe; MOVX @R0,A; MOV P2,#0xfd'],
  ['generic', 'MOV P2,#1; MOVX @R0,A; MOV P2,#2; MOVX @R0,A'],
])('pdata is paged as on the chip %s for: %s', async (chip, stores) => {
  const hex = hexOf(`MOV R0,#9; MOV A,#42; ${stores}; CLR A; MOVX A,@R0; MOV 0x30,A`);
  const { settings, stored } = await run(hex);
  expect([settings.chip, stored(1)]).toEqual([chip, [42]]);
});

test("firmware that waits for an STC8's I2C unit is told so", async () => {
  const wait = 'MOV DPTR,#0xfe82\nwait: MOVX A,@DPTR; JNB ACC.6,wait';
  const messages = async (main) => {
    const program = await load(hexOf(main));
    return program
      .start(wiring(program), 1)
      .diagnostics.map(({ message }) => message)
      .join();
  };
  expect(await messages(`MOV 0xba,#0x80; ${wait}`)).toContain("an STC8's own I2C unit");
  expect(await messages(wait)).not.toContain('STC8');
});

test('firmware that uses more xdata than a chip has inside keeps it, however it pages', async () => {
  const probe = 'MOV R0,#9; MOV P2,#1; MOVX @R0,A; MOV P2,#2; MOVX A,@R0';
  const far = 'MOV DPTR,#0x2000; MOV A,#42; MOVX @DPTR,A; CLR A; MOVX A,@DPTR; MOV 0x30,A';
  expect((await run(hexOf(`${probe}; ${far}`))).stored(1)).toEqual([42]);
});

test('a port of LEDs that is read back is not taken for keys to VCC', async () => {
  const wait = `MOV R3,#10; wait: ${pause(200)}; DJNZ R3,wait`;
  const blink = `${wait}; MOV A,P1; CPL A; MOV P1,A; MOV 0x30,A; INC 0x31`;
  const { stored } = await run(hexOf('CLR A; MOV P1,A', PAUSE, blink), { ms: 4500 });
  expect(stored(2)).toEqual([0, 2]);
});
