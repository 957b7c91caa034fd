import { describe, expect, test } from 'vitest';
import { machineContract } from '../../support/contract.ts';
import { mips, print } from '../../support/mips.ts';
import { play } from '../../support/play.ts';

const poke = (op, offset, value) => `li $t0, ${value}; ${op} $t0, ${0xffff0000 + offset}`;
const word = (offset, value) => poke('sw', offset, value);
const byte = (offset, value) => poke('sb', offset, value);
const mode = (layers, ms = 20) => word(0, (ms << 16) | 0x100 | layers);
const FRAME = 'sw $0, 0xffff0004; lw $t0, 0xffff0004';

/** The lit dots after one frame, as "x,y=index". */
function dots(...steps) {
  const pixels = play(mips([...steps, FRAME].join(';')))
    .wait(50)
    .pixels();
  return [...pixels].flatMap((index, i) => (index ? [`${i % 128},${i >> 7}=${index}`] : []));
}

describe('the 128x128 display', () => {
  const PIXEL = byte(0x1000 + 128 * 2 + 127, 5);
  const MAP_TILE = `${byte(0x6040 + 8 + 2, 7)}; ${byte(0x5000, 1)}`;
  const sprite = (n, x, y, tile, flags) =>
    word(0x5800 + 4 * n, (x & 255) | ((y & 255) << 8) | (tile << 16) | (flags << 24));

  test('scrolls, recolours and clears its framebuffer', () => {
    expect(dots(mode(1), PIXEL)).toEqual(['127,2=5']);
    expect(dots(mode(1), PIXEL, word(0x1c, 2), word(0x20, -3), word(0x18, 10))).toEqual([
      '1,127=15',
    ]);
    expect(dots(mode(1), PIXEL, word(0x10, 0))).toEqual([]);
    expect(dots(mode(2), PIXEL)).toEqual([]);
  });

  test('flips, recolours and scrolls its map, which wraps round', () => {
    expect(dots(mode(2), MAP_TILE)).toEqual(['2,1=7']);
    expect(dots(mode(2), MAP_TILE, byte(0x5001, 0x24))).toEqual(['5,1=39']);
    expect(dots(mode(2), MAP_TILE, byte(0x5001, 0x02))).toEqual(['2,6=7']);
    expect(dots(mode(2), MAP_TILE, word(0x30, -3), word(0x34, 1))).toEqual(['5,0=7']);
  });

  test('draws a solid row of a tile at any offset, clipped, flipped or recoloured', () => {
    const row = [word(0x6040, 0x04030201), word(0x6044, 0x08000605), byte(0x5000, 1)].join(';');
    const drawn = (...steps) => dots(mode(2), row, ...steps).join(' ');
    expect(drawn(word(0x30, -1))).toBe('1,0=1 2,0=2 3,0=3 4,0=4 5,0=5 6,0=6 8,0=8');
    expect(drawn(word(0x30, -125))).toBe('125,0=1 126,0=2 127,0=3');
    expect(drawn(word(0x30, 4), byte(0x5001, 0x04))).toBe('0,0=4 1,0=3 2,0=2 3,0=1');
    expect(drawn(word(0x30, -124), byte(0x5001, 0x10))).toBe('124,0=17 125,0=18 126,0=19 127,0=20');
  });

  test('makes a large sprite of four tiles, flips it whole and clips it', () => {
    const third = byte(0xa000 + 64 * 6 + 1, 9);
    expect(dots(mode(1), third, sprite(3, 20, -4, 4, 0b1001))).toEqual(['21,4=9']);
    expect(dots(mode(1), third, sprite(3, 20, 0, 4, 0b1111))).toEqual(['34,7=9']);
    expect(dots(mode(1), third, sprite(3, -2, 0, 4, 0b1001))).toEqual([]);
    expect(dots(mode(1), third, sprite(3, 20, 0, 4, 0b1000))).toEqual([]);
  });

  test('stacks framebuffer, low tiles, sprites from the last, and high tiles', () => {
    const layers = [
      [byte(0x1000 + 128 + 2, 1), 1],
      [MAP_TILE, 7],
      [`${byte(0xa000, 3)}; ${sprite(9, 2, 1, 0, 1)}`, 3],
      [sprite(8, 2, 1, 0, 0x11), 19],
      [byte(0x5001, 1), 7],
      [word(0x14, 1), 1],
    ];
    layers.forEach(([, index], i) => {
      const steps = layers.slice(0, i + 1).map(([step]) => step);
      expect(dots(mode(3), ...steps)).toEqual([`2,1=${index}`]);
    });
  });

  test('starts with its own palette, takes changes at a frame, and resets', () => {
    const palette = (...steps) =>
      play(mips(steps.join(';')))
        .wait(50)
        .machine.screen().palette;
    const first = palette(mode(1), FRAME);
    expect([0, 27, 65, 100, 255].map((i) => first[i])).toEqual([
      0, 0x3f7fff, 0xff0000, 0, 0xfefefe,
    ]);
    expect(palette(mode(1), word(0xc04, 0x123456), FRAME)[1]).toBe(0x123456);
    expect(palette(mode(1), FRAME, word(0xc04, 0x123456))).toEqual(first);
    expect(palette(mode(1), word(0xc04, 0x123456), word(8, 0), FRAME)).toEqual(first);
    expect(dots(mode(1), PIXEL, word(8, 0))).toEqual([]);
  });

  test.each([
    [20, 50],
    [1, 100],
    [200, 10],
  ])('asked for frames of %i ms, it counts %i a second', (ms, frames) => {
    const source = `${mode(1, ms)}; go: ${FRAME}; lw $s0, 0xffff000c; j go`;
    expect(play(mips(source)).wait(1001).machine.cpu.registers[16]).toBe(frames);
  });

  const ask = (offset, code) =>
    `${word(offset, code)}; lw $s0, ${0xffff0000 + offset}; ${print('$s0')}`;
  const KEYS = `${mode(1)}; go: ${[0x40, 0x44, 0x48].map((at) => ask(at, 37)).join(';')}; ${FRAME}; j go`;
  const frames = (game) => game.machine.output.replaceAll(' ', '').match(/.../g);

  test('tells held, pressed and released apart, and keeps a brief tap', () => {
    expect(frames(play(mips(KEYS), { keys: '5ms:left+40ms' }).wait(90))).toEqual([
      '000',
      '110',
      '100',
      '001',
      '000',
    ]);
    expect(frames(play(mips(KEYS), { keys: '5ms:left+1ms' }).wait(50))).toEqual([
      '000',
      '111',
      '000',
    ]);
  });

  test('keeps a brief click where it happened, and then reports its release', () => {
    const registers = [0x4c, 0x50, 0x54, 0x58, 0x5c, 0x64];
    const reads = registers.map((at) => `lw $s0, ${0xffff0000 + at}; ${print('$s0')}`).join(';');
    const game = play(mips(`${mode(1)}; go: ${FRAME}; ${reads}; j go`)).wait(5);
    expect(game.machine.pointer).toBe(true);
    game.machine.input({ type: 'pointer', x: 30.6, y: 40, buttons: 2, wheelY: 3 });
    game.machine.input({ type: 'pointer', x: 200, y: 40, buttons: 0 });
    expect(game.wait(60).machine.output).toBe('-1 -1 0 0 0 0 30 40 2 2 0 3 -1 -1 0 0 2 0 ');
  });

  machineContract('a 128x128 game', mips(`${PIXEL}; ${KEYS}`), { ms: 500, runs: 3 });
});
