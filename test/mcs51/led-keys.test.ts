/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { play } from '../support/play.ts';
import { hexOf, load, PCD8544_START, SPI, wiring } from './firmware.ts';
import { DIRECT, eachLine, game, PUZHONG, pinKeys, store } from './led-firmware.ts';

const PINS = { up: 'P3.3', down: 'P3.0', left: 'P3.1', right: 'P3.7' };
const SOURCE = Object.entries(PINS)
  .map(([way, pin]) => `sbit key_${way} = ${pin.replace('.', '^')};`)
  .join('\n');
/** The game's rows are on the data port, so as wired it lies on its side. */
const SIDEWAYS = `
  MOV R3,#0x80
  column: MOV R4,#0
  ${eachLine(8, 'MOV A,@R0; ANL A,R3; ADD A,#255; MOV A,R4; RLC A; MOV R4,A')}
  MOV P1,#0; MOV P2,R3; MOV P1,R4; LCALL hold; MOV A,R3; RR A; MOV R3,A; CJNE R3,#0x80,column`;

/** Steers each way in turn, and says which way the dot then goes on the screen. */
function headings(program, set = {}, ways = ['down', 'left', 'up', 'right']) {
  const player = play(program, { set }).wait(100);
  const dotAfter = (from) => {
    const dots = () => player.picture().find(1);
    player.until(
      () => dots().length === 1 && `${dots()[0].x},${dots()[0].y}` !== `${from?.x},${from?.y}`,
      1000,
      10,
    );
    return dots()[0];
  };
  return ways.map((way) => {
    player.tap(way);
    const from = dotAfter(dotAfter(dotAfter()));
    const to = dotAfter(from);
    return { '0,7': 'up', '0,1': 'down', '7,0': 'left', '1,0': 'right' }[
      `${(to.x - from.x) & 7},${(to.y - from.y) & 7}`
    ];
  });
}

describe('the arrow keys steer a game on a matrix', () => {
  const RIGHT = ['down', 'left', 'up', 'right'];

  test('with no source, they are found by pressing each key', async () => {
    const program = await load(game({ loop: DIRECT }, pinKeys(PINS)));
    expect(wiring(program)).toMatchObject({ ...PINS, turn: 0, mirror: false });
    expect(headings(program)).toEqual(RIGHT);
  });

  test('they follow the picture when it is turned or mirrored', async () => {
    const program = await load(game({ loop: DIRECT }, pinKeys(PINS)));
    expect(headings(program, { turn: 90 })).toEqual(RIGHT);
    expect(headings(program, { turn: 270, mirror: true })).toEqual(RIGHT);
  });

  test('names in the source turn the picture the right way up', async () => {
    const program = await load(game({ loop: SIDEWAYS }, pinKeys(PINS)), { 'main.c': SOURCE });
    expect(wiring(program)).toMatchObject({ ...PINS, turn: 90, mirror: true });
    expect(headings(program)).toEqual(RIGHT);
  });

  test('with no names, the scan runs from the left, whichever of left and right is wired first', async () => {
    const keys = { up: 'P3.0', down: 'P3.1', right: 'P3.2', left: 'P3.3' };
    const program = await load(game({ loop: SIDEWAYS }, pinKeys(keys)));
    expect(wiring(program)).toMatchObject({ ...keys, turn: 90, mirror: true });
  });

  test('a named key that starts the game shows which way it points', async () => {
    // The rows are scanned from the bottom. Up starts the game, and only left turns it after that.
    const fromBottom = (label) =>
      eachLine(8, 'MOV P2,R2; XRL 0,#7; MOV A,@R0; XRL 0,#7; CPL A; MOV P1,A; LCALL hold', label);
    const start = `
      ${store([1, 0x20, 1, 40], 0x40)}
      title: ${fromBottom('title_line').trim()}; JB P3.3,title; LJMP loop`;
    const hex = game({ loop: fromBottom('line'), start }, 'MOV C,P3.0; MOV C,P3.7; JNB P3.1,left');
    expect(wiring(await load(hex, { 'main.c': SOURCE }))).toMatchObject({
      turn: 180,
      mirror: true,
    });
  });

  test('pieces fall down', async () => {
    const keys = pinKeys({ left: 'P3.0', right: 'P3.1' });
    const program = await load(game({ loop: SIDEWAYS }, keys, { falls: true }));
    expect(wiring(program)).toMatchObject({ left: 'P3.0', right: 'P3.1', turn: 90, mirror: true });
  });

  test('on a known board, they are found among the 16 of its keypad', async () => {
    const keys = `
      MOV P1,#0x7f; JNB P1.2,up; MOV P1,#0xbf; JNB P1.3,left; JNB P1.1,right
      MOV P1,#0xdf; JNB P1.2,down; MOV P1,#0xef; MOV A,P1`.replace(
      /(MOV P1,#\w+);/g,
      '$1; MOV A,P1;',
    );
    const program = await load(game(PUZHONG, keys));
    expect(wiring(program)).toMatchObject({
      board: 'puzhong',
      up: 'P1.2xP1.7',
      right: 'P1.1xP1.6',
    });
    expect(headings(program)).toEqual(RIGHT);
  });
});

test('on an LCD, they are found in a snake that reads its keys only once a step', async () => {
  // R2 and R3 are its column and row, and R4 and R5 its step. It sets out downwards.
  const draw = (byte) => `
    MOV A,R2; ORL A,#0x80; LCALL command
    MOV A,R3; RR A; RR A; RR A; ANL A,#7; ORL A,#0x40; LCALL command; ${byte}; LCALL data`;
  const turn = (pin, way, busy, steps) =>
    `JB ${pin},not_${way}; CJNE ${busy},#0,not_${way}; ${steps}; not_${way}: NOP`;
  const loop = `
    ${turn('P3.0', 'down', 'R5', 'MOV R4,#0; MOV R5,#1')}
    ${turn('P3.1', 'up', 'R5', 'MOV R4,#0; MOV R5,#255')}
    ${turn('P3.2', 'left', 'R4', 'MOV R4,#255; MOV R5,#0')}
    ${turn('P3.3', 'right', 'R4', 'MOV R4,#1; MOV R5,#0')}
    ${draw('CLR A')}
    MOV A,R2; ADD A,R4; MOV R2,A; MOV A,R3; ADD A,R5; MOV R3,A
    ${draw('MOV A,R3; ANL A,#7; MOV DPTR,#bits; MOVC A,@A+DPTR')}
    MOV 0x30,#3; wait: DJNZ 0x32,$; DJNZ 0x31,wait; DJNZ 0x30,wait`;
  const start = `${PCD8544_START}; MOV R2,#40; MOV R3,#16; MOV R4,#0; MOV R5,#1`;
  const program = await load(hexOf(start, `${SPI}\nbits: DB 1,2,4,8,16,32,64,128`, loop));
  expect(wiring(program)).toMatchObject({ down: 'P3.0', up: 'P3.1', left: 'P3.2', right: 'P3.3' });
});
