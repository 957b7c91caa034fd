/** Small firmware for tests: ways of scanning LEDs, in assembly. The picture is in RAM from 0x30. */
import { hexOf } from './firmware.ts';

/** It has no symmetry, so every turn and mirroring of it differs. */
export const FLAG = [0xf8, 0x80, 0xe0, 0x80, 0x80, 0x00, 0x02, 0x01];
export const NUMERALS = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];

export const store = (bytes, at = 0x30) =>
  bytes.map((byte, i) => `MOV ${at + i},#${byte}`).join('\n');

/** Rows of bytes, high bit first, as `Picture.toString` would give them. */
export const drawn = (rows) =>
  rows
    .map((row) =>
      [row]
        .flat()
        .map((byte) => byte.toString(2).padStart(8, '0'))
        .join(''),
    )
    .join('\n')
    .replaceAll('0', '.');

/** `hold` waits for about twice R5 cycles. */
const HOLD = 'hold: MOV R6,5; DJNZ R6,$; RET';

export const shift = (data, clock, name = 'shift') => `
  ${name}: MOV R7,#8
  ${name}_bit: RLC A; MOV ${data},C; SETB ${clock}; CLR ${clock}; DJNZ R7,${name}_bit; RET`;

/**
 * Runs `body` for each line. R0 points at the line's byte, R1 is its number, and R2 has a 1 that
 * moves down from bit 7.
 */
export const eachLine = (lines, body, label = 'line') => `
  MOV R0,#0x30; MOV R1,#0; MOV R2,#0x80
  ${label}: ${body.trim()}
  INC R0; INC R1; MOV A,R2; RR A; MOV R2,A; CJNE R1,#${lines},${label}`;

export function scanner(bytes, loop, { driver = '', start = '', hold = 250 } = {}) {
  return hexOf(`MOV R5,#${hold}\n${store(bytes)}\n${start}`, `${HOLD}\n${driver}`, loop);
}

/** Rows on P2 from bit 7, high to light, and columns on P1. It never blanks, so it has ghosts. */
export const DIRECT = eachLine(8, 'MOV P2,R2; MOV A,@R0; CPL A; MOV P1,A; LCALL hold');

export const PUZHONG = {
  loop: eachLine(
    8,
    'MOV A,R2; LCALL shift; SETB P3.5; CLR P3.5; MOV A,@R0; CPL A; MOV P0,A; LCALL hold; MOV P0,#255',
  ),
  start: 'CLR P3.5; CLR P3.6',
  driver: shift('P3.4', 'P3.6'),
};

/**
 * A dot that goes on the way that it was last steered, a step in about 0.2 s. `keys` jumps to the
 * label of a direction whose key is down. With `falls`, it is a bar that is only nudged aside.
 */
export function game({ loop, start = '', driver = '' }, keys, { falls = false } = {}) {
  const steer = (way, code) => `${way}: MOV 0x42,#${code}; SJMP steered`;
  const main = `
    ${loop}
    ${keys}
    SJMP steered
    ${steer('up', 1)}; ${steer('down', 2)}; ${steer('left', 3)}; ${steer('right', 4)}
    steered: DJNZ 0x43,again; MOV 0x43,#40
    MOV A,0x40; ADD A,#0x30; MOV R0,A; MOV @R0,#0; MOV R3,0x42; MOV A,0x41
    CJNE R3,#1,not_up; DEC 0x40
    not_up: CJNE R3,#2,not_down; INC 0x40
    not_down: CJNE R3,#3,not_left; RL A
    not_left: CJNE R3,#4,not_right; RR A
    not_right: MOV 0x41,A; ANL 0x40,#7; MOV A,0x40; ADD A,#0x30; MOV R0,A; MOV @R0,0x41
    ${falls ? 'MOV 0x42,#2' : ''}
    again: NOP`;
  const dot = falls ? 0x18 : 0x20;
  const state = store([1, dot, falls ? 2 : 4, 40], 0x40);
  return scanner([0, dot, 0, 0, 0, 0, 0, 0], main, { start: `${start}\n${state}`, driver });
}

/** Keys on pins of their own, as `{ up: 'P3.0' }`. */
export const pinKeys = (pins) =>
  Object.entries(pins)
    .map(([way, pin]) => `JNB ${pin},${way}`)
    .join('\n');
