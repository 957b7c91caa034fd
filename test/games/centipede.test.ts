import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import centipede from '../../src/games/centipede/index.ts';
import { CentipedeView } from '../../src/games/centipede/view.ts';
import { GREEN, LedBoard, Leds, OFF, RED, YELLOW } from '../../src/kit/index.ts';
import { machineContract } from '../support/contract.ts';
import { play } from '../support/play.ts';
import { lit, mushrooms, row, segments, shots, stage } from './centipede-stage.ts';

/** Draws a game from nothing on a new panel, from its lists of segments and shots. */
function redraw({ rules, spider }) {
  const field = rules.field.map((content) => (content === GREEN ? GREEN : OFF));
  for (const cell of rules.segments) if (cell >= 0) field[cell] = RED;
  for (const cell of rules.shots.subarray(0, rules.shotCount)) field[cell] = YELLOW;
  field[62 * 64 + rules.cannonX] = YELLOW;
  field.fill(YELLOW, 63 * 64 + rules.cannonX - 1, 63 * 64 + rules.cannonX + 2);
  const board = new LedBoard(0);
  const view = new CentipedeView(new Leds(board), board.speaker);
  for (let cell = 0; cell < field.length; cell++) view.cell(cell, { field }, spider);
  return board.screen().pixels;
}

describe.each(['classic', 'arcade'])('in %s mode', (mode) => {
  machineContract('Centipede', centipede, { choices: { mode }, ms: 30_000 });

  test('the picture drawn by differences equals a full redraw', { tags: ['slow'] }, () => {
    const keys = ['up', 'up', 'left', 'right', 'down', 'b'];
    let points = 0;
    for (let seed = 0; seed < 25; seed++) {
      const game = stage(null, { mode, seed });
      const random = new Random(seed);
      for (let look = 0; look < 100; look++) {
        for (let i = 0; i < 20; i++) {
          game.player[random.below(2) ? 'press' : 'release'](keys[random.below(keys.length)]);
          game.wait(random.below(mode === 'classic' ? 400 : 80));
        }
        if (game.machine.status !== 'running') break;
        expect(isDeepStrictEqual(game.pixels(), redraw(game.controller)), `seed ${seed}`).toBe(
          true,
        );
      }
      points += game.machine.standing.score;
    }
    expect(points).toBeGreaterThan(500);
  });

  test.each([1, 2, 3])(
    'the bot clears several rounds from the picture alone, seed %i',
    { tags: ['slow'] },
    (seed) => {
      const game = play(centipede, { set: { mode }, seed });
      const bot = centipede.bot({ mode });
      const panel = { screen: () => game.machine.screen(), standing: null };
      while (game.machine.status === 'running' && game.machine.standing.message !== 'Round 4') {
        const control = bot.look(panel);
        if (control) game.tap(control);
        game.wait(bot.intervalMs);
      }
      expect(game.machine.standing.message).toBe('Round 4');
    },
  );

  test('a game left alone is lost, and the best score handed in stands', () => {
    const { machine } = play(centipede, { set: { mode, best: 77 } }).wait(800_000);
    expect(machine).toMatchObject({ status: 'ended', output: 'Game over. Score: 0\n' });
    expect(machine.standing).toMatchObject({ phase: 'lost', best: 77 });
  });
});

describe('arcade mode', () => {
  const arcade = (scene, options) => stage(scene, { mode: 'arcade', ...options });
  const spiderBody = (game) => lit(game, YELLOW).filter(([, y]) => y < 62);

  /** Waits until the spider's body is whole, `lead` columns short of the cannon's. */
  function awaitSpider(game, lead) {
    const seen = () => spiderBody(game).length === 3 && spiderBody(game)[1][0] === 32 - lead;
    expect(game.until(seen, 20_000, 20)).toBe(true);
    return spiderBody(game)[1];
  }

  test('starts at once with a long, quick centipede in a thick field', () => {
    const game = play(centipede, { set: { mode: 'arcade' } });
    expect([segments(game), mushrooms(game).length]).toEqual([row(0, 0, 29), 150]);
    expect(segments(game.wait(601))).toEqual(row(0, 10, 39));
  });

  test('has four shots, which climb two cells a tick and miss nothing on the way', () => {
    const game = arcade({ mushrooms: [[32, 10]] }, { keys: '0:up+400ms' });
    expect(shots(game.wait(20))).toEqual([[32, 59]]);
    expect(shots(game.wait(380))).toHaveLength(4);
    expect(mushrooms(game.wait(200))).toEqual([]);
  });

  test('a new round is longer and quicker, and the field grows back', () => {
    const game = arcade({ segments: [[20, 10]], shots: [[20, 11]] }).wait(20);
    expect([segments(game), mushrooms(game).length]).toEqual([row(0, 0, 31), 148]);
    expect(segments(game.wait(1140))).toEqual(row(0, 20, 51));
  });

  test('the pulse quickens as the centipede comes down', () => {
    const beats = (y) =>
      arcade({ segments: [[0, y]] })
        .wait(3000)
        .machine.notes(0).length;
    expect(beats(56)).toBeGreaterThan(3 * beats(0));
  });

  test('the spider comes from the far side, and crosses without harming the mushrooms', () => {
    const field = [...row(52, 0, 63), ...row(58, 0, 63)];
    const game = arcade({ mushrooms: field }, { keys: '0:left+2s' });
    game.until(() => spiderBody(game).length > 0, 20_000, 20);
    expect(spiderBody(game)[0][0]).toBe(63);
    game.wait(3000).until(() => spiderBody(game).length === 0 && segments(game).length === 1, 9000);
    expect(mushrooms(game)).toEqual(field);
  });

  test('a shot takes the spider, for more points the lower it is', { tags: ['slow'] }, () => {
    const paid = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const game = arcade({}, { seed });
      awaitSpider(game, 2);
      game.tap('up').wait(300);
      expect([spiderBody(game), segments(game).length]).toEqual([[], 1]);
      paid.add(game.machine.standing.score);
    }
    expect([...paid].every((points) => [25, 50, 100].includes(points))).toBe(true);
    expect(paid.size).toBeGreaterThan(1);
  });

  test('the spider ends the game if it comes down on the cannon', () => {
    const game = arcade({});
    const [x, y] = awaitSpider(game, 26);
    for (let column = 32; column > x + 62 - y; column--) game.tap('left').wait(20);
    expect(game.wait(5000).machine).toMatchObject({
      status: 'ended',
      output: 'Game over. Score: 0\n',
      standing: { phase: 'lost', message: 'The spider caught you.' },
    });
  });

  test('the last picture rings the culprit under a notice', () => {
    const game = arcade({ segments: [[20, 59]], mushrooms: [[19, 59]] }).wait(100);
    expect(game.machine.status).toBe('ended');
    expect(segments(game).filter(([, y]) => y > 40)).toEqual([[20, 60]]);
    expect(lit(game, YELLOW)).toEqual(
      expect.arrayContaining([
        [20, 54],
        [14, 60],
        [26, 60],
      ]),
    );
    expect(segments(game).filter(([, y]) => y < 30).length).toBeGreaterThan(100);
  });
});
