/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { play } from '../support/play.ts';
import { load, wiring } from './firmware.ts';
import { DIRECT, eachLine, game, PUZHONG, pinKeys } from './led-firmware.ts';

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
