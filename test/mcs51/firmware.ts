/** Small firmware for tests: display drivers in assembly, on any pins and with any habits. */
import MemoryMap from 'nrf-intel-hex';
import { folderOf } from '../../src/core/files.ts';
import { valuesOf } from '../../src/core/settings.ts';
import { loadFirmware } from '../../src/machines/mcs51/program.ts';
import { assemble } from './bare-chip.ts';

export const commands = (...bytes) =>
  bytes.map((byte) => `MOV A,#${byte}; LCALL command`).join('\n');
export const data = (...bytes) => bytes.map((byte) => `MOV A,#${byte}; LCALL data`).join('\n');
export const text = (words) => data(...Buffer.from(words));

export const PINS = { bus: 'P0', rs: 'P2.6', rw: 'P2.5', e: 'P2.7', cs1: 'P2.3', cs2: 'P2.4' };

export const POLLS = {
  none: () => '',
  proper: ({ bus, rs, rw, e }) => `
    MOV ${bus},#255; CLR ${rs}; SETB ${rw}
    poll: SETB ${e}; MOV C,${bus}.7; CLR ${e}; JC poll`,
  late: ({ bus, rs, rw, e }) => `
    MOV ${bus},#255; CLR ${rs}; SETB ${rw}
    poll: SETB ${e}; CLR ${e}; blamed: JB ${bus}.7,poll`,
  wrongPort: ({ bus, rs, rw, e }) => `
    MOV ${bus},#255; CLR ${rs}; SETB ${rw}
    poll: SETB ${e}; CLR ${e}; JB P0.7,poll`,
  strobeHeld: ({ bus, rs, rw, e }) => `
    MOV ${bus},#255; CLR ${rs}; SETB ${rw}; SETB ${e}; JB ${bus}.7,$`,
};

export function parallel(pins = PINS, poll = POLLS.proper) {
  const { bus, rs, rw, e } = pins;
  return `
    command: LCALL wait; CLR ${rw}; CLR ${rs}; SJMP send
    data: LCALL wait; CLR ${rw}; SETB ${rs}
    send: MOV ${bus},A; SETB ${e}; CLR ${e}; RET
    read: MOV ${bus},#255; SETB ${rs}; SETB ${rw}; SETB ${e}; MOV A,${bus}; CLR ${e}; RET
    wait: ${poll(pins).trim()}
    RET`;
}

/** DB4 to DB7 on P1.4 to P1.7, with RS on P1.0 and E on P1.2. */
export const FOUR_BITS = `
  command: CLR P1.0; SJMP send
  data: SETB P1.0
  send: CLR P1.2; LCALL nibble; SWAP A
  nibble: MOV B,A; ANL A,#0xf0; ANL P1,#0x0f; ORL P1,A; SETB P1.2; CLR P1.2; MOV A,B; RET`;

const shiftOut = (clock, line) => `
  shift: MOV R7,#8
  bit: CLR ${clock}; RLC A; MOV ${line},C; SETB ${clock}; DJNZ R7,bit; CLR ${clock}; RET`;

/** SCLK on P1.5, SID on P3.4 and CS on P1.1. */
export const SERIAL = `
  command: MOV R6,#0xf8; SJMP send
  data: MOV R6,#0xfa
  send: MOV B,A; SETB P1.1; MOV A,R6; LCALL shift
  MOV A,B; ANL A,#0xf0; LCALL shift; MOV A,B; SWAP A; ANL A,#0xf0; LCALL shift; CLR P1.1; RET
  ${shiftOut('P1.5', 'P3.4')}`;

/** The clock on P1.0, data on P1.1, D/C on P1.3 and CS on P1.4. */
export const SPI = `
  command: CLR P1.3; SJMP send
  data: SETB P1.3
  send: CLR P1.4; LCALL shift; SETB P1.4; RET
  ${shiftOut('P1.0', 'P1.1')}`;

/** SCL on P2.1 and SDA on P2.0. It waits for every acknowledgement. */
export const I2C = `
  command: MOV R6,#0; SJMP send
  data: MOV R6,#0x40
  send: MOV B,A; SETB P2.0; SETB P2.1; CLR P2.0
  MOV A,#0x78; LCALL byte; MOV A,R6; LCALL byte; MOV A,B; LCALL byte
  CLR P2.0; SETB P2.1; SETB P2.0; RET
  byte: LCALL shift; SETB P2.0; SETB P2.1; JB P2.0,$; CLR P2.1; RET
  ${shiftOut('P2.1', 'P2.0')}`;

/** RS is A0 and RW is A1. R5 holds the high byte of the address. */
export const MAPPED = `
  command: MOV R6,#0; SJMP send
  data: MOV R6,#1
  send: MOV B,A; MOV DPH,R5; MOV DPL,#2
  poll: MOVX A,@DPTR; JB ACC.7,poll
  MOV DPL,R6; MOV A,B; MOVX @DPTR,A; RET`;

/** Data on P1, C/D on P3.0, RD on P3.1, WR on P3.2 and CE on P3.3. It waits for `ready` bits. */
export function intel8080({ commandLevel, dataLevel, ready }) {
  return `
    command: LCALL wait; ${commandLevel} P3.0; SJMP send
    data: LCALL wait; ${dataLevel} P3.0
    send: CLR P3.3; CLR P3.2; MOV P1,A; SETB P3.2; SETB P3.3; RET
    read: MOV P1,#255; ${dataLevel} P3.0; CLR P3.3; CLR P3.1; MOV A,P1; SETB P3.1; SETB P3.3; RET
    wait: MOV P1,#255; ${commandLevel} P3.0
    poll: CLR P3.3; CLR P3.1; MOV B,P1; SETB P3.1; SETB P3.3; ${ready},poll; RET`;
}

export const T6963C_BUS = intel8080({ commandLevel: 'SETB', dataLevel: 'CLR', ready: 'JNB B.1' });

/** A T6963C's command, after its two bytes of parameter. */
export const withWord = (command, word) => `${data(word & 0xff, word >> 8)}\n${commands(command)}`;

/** Text at 0, and graphics at 0x1000, with this many bytes a row. */
export const t6963cStart = (width = 30) =>
  [
    withWord(0x40, 0),
    withWord(0x41, width),
    withWord(0x42, 0x1000),
    withWord(0x43, width),
    commands(0x80, 0x9c),
  ].join('\n');

export const HD44780_START = commands(0x38, 0x0c, 0x06, 0x01);
export const PCD8544_START = commands(0x21, 0xc8, 0x06, 0x13, 0x20, 0x0c);
export const ST7565_START = commands(0xe2, 0xa2, 0xa0, 0xc8, 0x2f, 0x81, 0x20, 0xaf);
export const ST7920_START = commands(0x30, 0x0c, 0x01, 0x06);
export const SSD1306_START = commands(0xae, 0x8d, 0x14, 0xa1, 0xc8, 0xaf);

/** Ways to select a KS0108's halves with this level. */
export function selects({ cs1, cs2 } = PINS, level = 'high') {
  const [on, off] = level === 'high' ? ['SETB', 'CLR'] : ['CLR', 'SETB'];
  return {
    left: `${on} ${cs1}; ${off} ${cs2}`,
    right: `${off} ${cs1}; ${on} ${cs2}`,
    both: `${on} ${cs1}; ${on} ${cs2}`,
    neither: `${off} ${cs1}; ${off} ${cs2}`,
  };
}

/** Lights the dots of KS0108_DOTS. */
export function ks0108Picture({ left, right, both } = selects(), start = [0x3f, 0xc0]) {
  return [
    [both, commands(...start, 0xb8, 0x40), data(0, 0)],
    [left, commands(0xb8, 0x41), data(1, 2)],
    [right, commands(0xb9, 0x45), data(4)],
  ]
    .flat()
    .join('\n');
}

export const KS0108_DOTS = ['1,0', '2,1', '69,10'];

/** `main` runs once, and then `loop` for ever. */
export function hexOf(main, driver = '', loop = '') {
  const blocks = assemble(`
    LJMP start
    0x40:
    start: ${main.trim()}
    loop: ${loop.trim()}
    LJMP loop
    ${driver}`);
  return new MemoryMap(blocks).join().asHexString();
}

export function folderWith(files) {
  return folderOf(new Map(Object.entries(files).map(([path, file]) => [path, Buffer.from(file)])));
}

export function load(hex, beside = {}) {
  return loadFirmware(folderWith({ 'test.hex': hex, ...beside }), 'test.hex');
}

export function wiring(program, choices = {}) {
  return valuesOf(program.settings(choices));
}

/** The dots that are lit, row by row, as "x,y". */
export function dotsOf(source) {
  const { pixels, width } = source.screen();
  return [...pixels].flatMap((dot, at) => (dot ? [`${at % width},${Math.floor(at / width)}`] : []));
}

const second = (source) => source.replace(/\b(command|data|send)\b/g, '$1_2');

/** A 1602 that says H, and a PCD8544 that lights its top left dot and then counts in column 6. */
export const TWO_DISPLAYS = hexOf(
  `${HD44780_START}; ${second(`${PCD8544_START}; ${data(1)}`)}; ${text('H')}`,
  `${parallel()}\n${second(SPI)}`,
  second(`${commands(0x86)}; INC 0x30; MOV A,0x30; LCALL data`),
);
