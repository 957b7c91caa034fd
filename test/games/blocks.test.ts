import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BlocksGame } from '../../src/games/blocks/controller.ts';
import blocks from '../../src/games/blocks/index.ts';
import { SHAPES } from '../../src/games/blocks/pieces.ts';
import { drawNumber, drawText, LcdBoard } from '../../src/kit/index.ts';
import { machineContract } from '../support/contract.ts';
import { play, playController } from '../support/play.ts';

const [LONG, SQUARE, TEE] = [0, 1, 2];

/** The well as the LCD shows it, a string a row: `#` solid, `o` settled and `.` the ghost. */
function well(game) {
  const picture = game.picture();
  return Array.from({ length: 20 }, (_, y) =>
    Array.from({ length: 10 }, (_, x) => {
      const count = picture.count(1, { x: 49 + 3 * x, y: 1 + 3 * y, width: 3, height: 3 });
      return { 0: ' ', 1: '.', 8: 'o', 9: '#' }[count];
    }).join(''),
  );
}

const cellsOf = (game, sign = '#') =>
  well(game).flatMap((row, y) => [...row].flatMap((each, x) => (each === sign ? [[x, y]] : [])));

/** Whether the picture has this lettering at (x, y), in either colour. */
function shows(game, x, y, draw) {
  const picture = game.picture();
  const columns = [];
  draw({ width: 128, height: 8, column: (i, _, bits) => columns.push([i, bits]) });
  const matches = (flip) =>
    columns.every(([i, bits]) =>
      [0, 1, 2, 3, 4, 5, 6].every((j) => (picture.at(x + i, y + j) ^ flip) === ((bits >> j) & 1)),
    );
  return matches(0) || matches(1);
}
const showsNumber = (game, x, y, value, digits) =>
  shows(game, x, y, (to) => drawNumber(to, value, digits, 0, 0, 1));
const showsText = (game, x, y, text) => shows(game, x, y, (to) => drawText(to, text, 0, 0, 1));

const controls = Object.fromEntries(play(blocks).machine.controls.map((it) => [it.name, it]));
const withController = (options) =>
  playController(
    blocks,
    {
      board: (seed) => new LcdBoard(seed),
      start: (board, values) => new BlocksGame(board, values),
      controls,
    },
    options,
  );

/** A game with this piece just come in, over these bottom rows. */
function arrange(piece, rows = [], set = {}) {
  const game = withController({ set }).wait(1).tap('start');
  const { rules } = game.controller;
  const bits = (row) => [...row].reduce((sum, sign, x) => sum | ((sign === 'o') << x), 0);
  rules.well.rows.set(rows.map(bits), 20 - rows.length);
  rules.next = piece;
  rules.spawn();
  game.controller.redraw();
  return Object.assign(game, { rules });
}

machineContract('Blocks', blocks, { opening: ['start'], choices: { level: 8 } });

describe('a piece', () => {
  test('has four stored shapes, each a quarter turn of the last', () => {
    const cells = (shape) =>
      [...Array(16).keys()].flatMap((i) => ((shape >> i) & 1 ? [[i % 4, i >> 2]] : []));
    const form = (list) => {
      const [left, top] = [0, 1].map((axis) => Math.min(...list.map((cell) => cell[axis])));
      return list
        .map(([x, y]) => `${x - left},${y - top}`)
        .sort()
        .join(' ');
    };
    for (const turns of SHAPES) {
      for (const [i, shape] of turns.entries()) {
        expect(cells(shape)).toHaveLength(4);
        expect(form(cells(shape).map(([x, y]) => [-y, x]))).toBe(form(cells(turns[(i + 1) % 4])));
      }
    }
    expect(new Set(SHAPES.map(([shape]) => form(cells(shape)))).size).toBe(7);
  });

  test.each([
    [1, 800],
    [5, 410],
    [10, 115],
  ])('at level %i moves whole every %i ms, whatever is pressed', (level, ms) => {
    const game = arrange(TEE, [], { level });
    const before = cellsOf(game);
    expect(
      cellsOf(
        game
          .wait(ms / 2)
          .tap('left', 'right', 'up', 'b')
          .wait(ms / 2),
      ),
    ).toEqual(before);
    expect(cellsOf(game.wait(1))).toEqual(before.map(([x, y]) => [x, y + 1]));
    expect(cellsOf(game.wait(3 * ms))).toEqual(before.map(([x, y]) => [x, y + 4]));
  });

  test('a held key repeats, and the wall stops it', () => {
    const game = arrange(SQUARE).hold('left');
    const left = (ms) => cellsOf(game.wait(ms))[0][0];
    expect([left(160), left(20), left(50), left(400)]).toEqual([3, 2, 1, 0]);
    expect(cellsOf(game.release('left').press('down', 330))[0]).toEqual([0, 5]);
  });

  test('a drop lands on its ghost', () => {
    const game = arrange(TEE, ['   o      ']).tap('up', 'left');
    const ghost = cellsOf(game, '.');
    expect(ghost).toEqual([
      [3, 16],
      [3, 17],
      [4, 17],
      [3, 18],
    ]);
    expect(cellsOf(game.tap('a'), 'o')).toEqual([...ghost, [3, 19]]);
  });

  test('a turn kicks off the wall and the floor, and fails where there is no room', () => {
    expect(well(arrange(LONG).tap('down', 'up').press('left', 500).tap('up'))[2]).toBe(
      '####      ',
    );
    expect(well(arrange(TEE).press('down', 1100).tap('up')).slice(17)).toEqual([
      '    #     ',
      '    ##    ',
      '    #     ',
    ]);
    const shaft = arrange(LONG, Array(12).fill('ooooo oooo')).tap('up').press('down', 900);
    const before = well(shaft);
    expect(well(shaft.tap('up'))).toEqual(before);
  });

  test('it slides on the ground for half a second, and cannot be kept there', () => {
    const landed = () => arrange(TEE, [], { level: 10 }).tap(...Array(18).fill('down'));
    const game = landed().wait(490).tap('left').wait(490);
    expect(cellsOf(game, 'o')).toEqual([]);
    expect(cellsOf(game.wait(20), 'o')).toHaveLength(4);
    const spun = landed();
    expect(spun.until(() => cellsOf(spun.tap('up'), 'o').length > 0, 15_000)).toBe(true);
  });

  test('each of the seven comes once in every seven, as the preview says', () => {
    const game = withController({ seed: 4 }).wait(1).tap('start');
    const dealt = Array.from({ length: 21 }, () => {
      const preview = game.picture().find(1, { x: 85, y: 10, height: 10 });
      const top = cellsOf(game);
      game.controller.rules.well.rows.fill(0);
      const next = cellsOf(game.tap('a'));
      const [{ x, y }] = preview;
      const corners = preview.filter((dot) => (dot.x - x) % 4 === 0 && (dot.y - y) % 4 === 0);
      expect(corners.map((dot) => [next[0][0] + (dot.x - x) / 4, (dot.y - y) / 4])).toEqual(next);
      return String(top);
    });
    const bags = [0, 7, 14].map((at) => dealt.slice(at, at + 7));
    expect(bags.map((bag) => new Set(bag).size)).toEqual([7, 7, 7]);
    expect(bags[0]).not.toEqual(bags[1]);
  });
});

describe('the game', () => {
  const FULL = 'ooooo oooo';

  test.each([
    [1, 21],
    [2, 61],
    [3, 101],
    [4, 161],
  ])('%i lines at level 2 score %i', (lines, score) => {
    const rows = [...Array(4 - lines).fill(' oooo oooo'), ...Array(lines).fill(FULL)];
    const game = arrange(LONG, rows, { level: 2 }).tap('up', 'a');
    expect(well(game.wait(120))[19]).toBe('###    ###');
    expect(cellsOf(game.wait(200), 'o')).toHaveLength(9 * (4 - lines));
    expect(game.standing).toMatchObject({ score, best: score });
    expect(showsNumber(game, 2, 11, score, 5) && showsNumber(game, 18, 53, lines, 3)).toBe(true);
  });

  test('rows between full ones come down in order, and ten lines shorten the clock', () => {
    const game = arrange(LONG, ['o         ', FULL, ' o        ', FULL]);
    game.rules.lines = 8;
    expect(
      well(game.tap('up', 'a').wait(301))
        .slice(18)
        .map((row) => row.replaceAll('.', ' ')),
    ).toEqual(['o    o    ', ' o   o    ']);
    expect(showsNumber(game, 111, 32, 2, 2)).toBe(true);
    expect(cellsOf(game.wait(690))[0][1]).toBe(1);
  });

  test('a pause stops everything', () => {
    const game = arrange(TEE).wait(1000);
    const before = game.picture();
    expect(showsText(game.tap('start', 'left').wait(60_000), 87, 55, 'PAUSE')).toBe(true);
    expect(game.tap('start').picture().equals(before)).toBe(true);
  });

  test('a full well ends it with its cause in view, and it is retried at once', () => {
    const game = play(blocks, { set: { best: 3 } })
      .wait(1)
      .tap('a');
    while (game.standing.phase === 'playing') game.tap('a');
    const { score } = game.standing;
    expect(game.standing).toMatchObject({
      phase: 'lost',
      score,
      best: score,
      message: 'The stack reached the top.',
    });
    expect(showsText(game, 91, 55, 'ROOM')).toBe(true);
    expect(game.wait(300).tap('a').standing.phase).toBe('lost');
    expect(game.fork().wait(500).tap('a').standing.phase).toBe('playing');
    expect(game.tap('start').standing).toEqual({
      phase: 'playing',
      score: 0,
      best: score,
      message: '',
    });
    expect(cellsOf(game, 'o')).toEqual([]);
    expect(showsNumber(game, 2, 32, score, 5)).toBe(true);
  });

  test('each thing that happens has its own sound', () => {
    const heard = (rows, ...keys) =>
      arrange(LONG, rows)
        .wait(1)
        .tap(...keys)
        .notes(2)
        .map(({ pitch }) => pitch)
        .join();
    const lines = [1, 4].map((count) => heard(Array(count).fill(FULL), 'up', 'a'));
    const lost = heard(Array(19).fill('ooooooooo '), 'a');
    const sounds = [heard([], 'left'), heard([], 'up'), heard([], 'a'), ...lines, lost, ''];
    expect(new Set(sounds).size).toBe(sounds.length);
  });

  test('drawing by differences equals a full redraw, in dots and in cells', {
    tags: ['slow'],
  }, () => {
    const key = fc.constantFrom('up', 'down', 'left', 'right', 'a', 'b', null);
    fc.assert(
      fc.property(fc.integer(), fc.array(key, { minLength: 50 }), (seed, keys) => {
        const game = withController({ seed, set: { level: 9 }, bot: true }).wait(8000);
        for (const key of keys) {
          if (key) game.tap(key);
          if (game.wait(70).standing.phase !== 'playing') game.tap('start');
          const [drawn, state] = [game.picture(), game.machine.save()];
          game.controller.redraw();
          expect(game.picture().equals(drawn)).toBe(true);
          game.machine.restore(state);
        }
        const { characters, columns } = game.machine.cells();
        const sign = (x, y) =>
          ' .o#'[' ·[█'.indexOf(String.fromCharCode(characters[y * columns + 18 + 2 * x]))];
        expect(well(game).map((row, y) => [...row].map((_, x) => sign(x, y)).join(''))).toEqual(
          well(game),
        );
      }),
      { seed: 1, numRuns: 6 },
    );
  });

  test.each([1, 2, 3])('the bot clears 100 lines from the picture alone, seed %i', (seed) => {
    const game = withController({ seed, bot: true }).wait(150_000);
    expect(game.controller.rules.lines).toBeGreaterThan(100);
  });
});
