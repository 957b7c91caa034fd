import { expect, test } from 'vitest';
import { EMPTY } from '../../src/games/snesk/field.ts';
import snesk from '../../src/games/snesk/index.ts';
import { Colour, Ink, PALETTE, SAFE_PALETTE } from '../../src/games/snesk/palette.ts';
import { play } from '../support/play.ts';
import { arrange, begin, circle, open, SQUARE } from './snesk-support.ts';

const apart = ([x, y], [u, v]) => Math.max(Math.abs(x - u), Math.abs(y - v));
const threatens = (cell, head) =>
  apart(cell, head) <= 5 || (cell[1] === head[1] && cell[0] > head[0] && cell[0] <= head[0] + 8);

test('a new or revived snake survives 8 steps straight ahead, for 1,000 seeds', {
  tags: ['slow'],
}, () => {
  for (let seed = 1; seed <= 1000; seed++) {
    const game = begin({ seed });
    const { rules } = game.controller;
    // Every other seed plays the round with more ghosts.
    if (seed % 2 === 0) rules.startRound(1);
    expect(game.wait(800).ink(28, 10), `new, seed ${seed}`).toMatch(/head$/i);
    expect(rules.lives).toBe(7);
    game.until(() => rules.lives === 6, 10_000);
    game.wait(1000).tap('a').wait(10);
    expect(game.wait(800).ink(28, 10), `revived, seed ${seed}`).toMatch(/head$/i);
    expect(rules.lives).toBe(6);
  }
});

test('no hazard starts near the head, and every flag can be run through from any side', () => {
  for (let seed = 1; seed <= 60; seed++) {
    const game = begin({ seed });
    const [rocks, flags, ghosts] = ['rock', 'flag', 'ghost'].map(game.all);
    expect([rocks.length, flags.length]).toEqual([8, 12]);
    expect([...rocks, ...ghosts].filter((cell) => threatens(cell, [20, 10]))).toEqual([]);
    // Rocks that touch neither each other nor the edge cannot wall anything in.
    for (const cell of [...rocks, ...flags]) {
      expect(rocks.filter((rock) => rock !== cell && apart(rock, cell) < 2)).toEqual([]);
      expect(cell[0] % 39 !== 0 && cell[1] % 20 !== 0).toBe(true);
    }
  }
});

test('ghosts around the centre are moved, not lost, when the snake restarts there', () => {
  const ghosts = [15, 18, 20, 21, 24, 28]
    .map((x) => [x, 10])
    .concat([
      [20, 14],
      [23, 6],
    ]);
  const snake = Array.from({ length: 10 }, (_, i) => [39 - i, 2]);
  const game = arrange({ snake, ghosts, round: 1, grow: [19, 10] })
    .wait(1000)
    .tap('a')
    .wait(10);
  expect(game.snake()).toHaveLength(10);
  expect(game.all('ghost').filter((cell) => !threatens(cell, [20, 10]))).toHaveLength(8);
});

test('a new ghost appears away from the head, wherever that is', () => {
  const snake = SQUARE.map(([x, y]) => [x + 15, y + 8]);
  const game = arrange({ snake });
  const { ghosts, field } = game.rules;
  for (let i = 0; i < 100; i++) {
    game.rules.elapsedMs = 3900;
    circle(game, 1);
    const [ghost, ...others] = game.all('ghost');
    expect(others).toEqual([]);
    expect(apart(ghost, game.head())).toBeGreaterThan(5);
    field.cells[ghosts.cell[0]] = EMPTY;
    ghosts.removeAt(ghosts.cell[0]);
  }
});

test('a full field skips its spawns', () => {
  const rocks = Array.from({ length: 840 }, (_, i) => [i % 40, Math.floor(i / 40)]).filter(
    (cell) => !SQUARE.some((segment) => apart(segment, cell) === 0),
  );
  const game = circle(arrange({ snake: SQUARE, rocks }), 50);
  expect([game.all('ghost'), game.powerUps(), game.strip().lives]).toEqual([[], [], 7]);
});

test('everything on the field has an outline of its own', () => {
  const scene = { grow: [9, 9], shrink: [10, 9], portal: [11, 9], bite: [12, 9] };
  const game = arrange({ ...scene, rocks: [[13, 9]], flags: [[14, 9]], ghosts: [[15, 9]] });
  const shapes = [9, 10, 11, 12, 13, 14, 15].map((x) => game.shape(x, 9));
  for (const [i, shape] of shapes.entries()) {
    for (const other of shapes.slice(i + 1)) {
      expect((shape ^ other).toString(2).replaceAll('0', '').length).toBeGreaterThanOrEqual(10);
    }
  }
});

/** CIE lightness, from 0 to 100. */
function lightness(colour) {
  const linear = (shift) => ((((colour >> shift) & 255) / 255 + 0.055) / 1.055) ** 2.4;
  return 116 * Math.cbrt(0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0)) - 16;
}

test.each([
  [['grow', 'bite', 'portal', 'shrink', 'flag']],
  [['portalBody', 'body', 'biteBody']],
  [['dim', 'rock', 'ghost']],
])('the safe palette steps up in brightness through %j', (names) => {
  expect(play(snesk).machine.screen()).toMatchObject({
    palette: PALETTE,
    safePalette: SAFE_PALETTE,
  });
  expect(SAFE_PALETTE).toHaveLength(PALETTE.length);
  const colours = [Colour.floorLight, ...names.map((name) => Ink[name] + 1)];
  const steps = colours.map((colour) => lightness(SAFE_PALETTE[colour]));
  for (let i = 1; i < steps.length; i++) expect(steps[i] - steps[i - 1]).toBeGreaterThan(10);
});

test('nothing large changes more than three times in a second', () => {
  const game = open({ bot: true });
  const large = [];
  let before = new Uint32Array(game.pixels().buffer);
  for (let ms = 0; game.machine.standing.best === 0 || ms % 5000 !== 0; ms += 50) {
    const after = new Uint32Array(game.wait(50).pixels().buffer);
    let changed = 0;
    for (let i = 0; i < after.length; i++) if (after[i] !== before[i]) changed++;
    if (changed > after.length / 10) large.push(ms);
    before = after;
  }
  expect(large.length).toBeGreaterThan(3);
  for (let i = 3; i < large.length; i++) expect(large[i] - large[i - 3]).toBeGreaterThan(1000);
});
