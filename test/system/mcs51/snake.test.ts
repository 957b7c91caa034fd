import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderOf } from '../../../src/core/files.ts';
import { valuesOf } from '../../../src/core/settings.ts';
import { SnakeBot } from '../../../src/games/snake/bot.ts';
import cartridge from '../../../src/games/snake/index.ts';
import { drawText } from '../../../src/kit/index.ts';
import { readHex } from '../../../src/machines/mcs51/hex.ts';
import { loadFirmware } from '../../../src/machines/mcs51/program.ts';
import { StrictBoard } from '../../mcs51/strict-board.ts';
import { scratch } from '../../support/cli.ts';
import { play } from '../../support/play.ts';
import { isProgramMissing } from '../../support/programs.ts';

const EXAMPLE = resolve('examples/snake-8051');
const SHIPPED = readFileSync(join(EXAMPLE, 'snake.hex'));
const noSdcc = isProgramMissing('sdcc');

function build(...flags) {
  return readFileSync(join(buildFolder(...flags), 'main.ihx'));
}

function buildFolder(...flags) {
  const cwd = scratch();
  const args = ['--code-size', '8192', ...flags, join(EXAMPLE, 'main.c')];
  expect(spawnSync('sdcc', args, { cwd, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
  return cwd;
}

const load = (hex) => loadFirmware(folderOf(new Map([['snake.hex', hex]])));
const shipped = await load(SHIPPED);
const withBot = (program, grid) => ({
  settings: (choices) => program.settings(choices),
  start: (...both) => program.start(...both),
  bot: () => new SnakeBot(grid),
});

/** Whether the LCD shows this text at this place, in either ink. */
function shows(game, text, x, y) {
  const pixels = game.pixels();
  const matches = new Set();
  const column = (left, top, bits) => {
    for (let i = 0; i < 8; i++) matches.add(pixels[(top + i) * 128 + left] === ((bits >> i) & 1));
  };
  drawText({ column, width: 128, height: 64 }, text, x, y, 1, 0);
  return matches.size === 1;
}
const notices = (game, word) => shows(game, word, 65 + ((63 - word.length * 8) >> 1), 54);
const number = (game, y) => {
  const digits = [103, 111, 119].map((x) => [...'0123456789'].find((d) => shows(game, d, x, y)));
  return digits.includes(undefined) ? Number.NaN : Number(digits.join(''));
};
const score = (game) => number(game, 3);
const best = (game) => number(game, 15);

/** The cells that hold a segment and those that hold food, as "x,y". */
function field(game, grid = 16) {
  const pixels = game.pixels();
  const dots = 64 / grid;
  const seen = { body: [], food: [] };
  for (let cell = 0; cell < grid * grid; cell++) {
    const [x, y] = [cell % grid, Math.floor(cell / grid)];
    const edge = (y * dots + dots / 2 - 1) * 128 + x * dots;
    if (pixels[edge + dots / 2 - 1]) seen.body.push(`${x},${y}`);
    else if (pixels[edge]) seen.food.push(`${x},${y}`);
  }
  return seen;
}

/** Taps keys as quickly as a finger might. */
function tap(game, ...keys) {
  for (const key of keys) {
    game.player.press(key);
    game.wait(20).player.release(key);
    game.wait(20);
  }
  return game;
}

/** Waits until the snake has moved, or changed its length. */
function step(game) {
  const before = String(field(game).body);
  expect(game.until(() => String(field(game).body) !== before, 1500, 10)).toBe(true);
  return game.wait(40);
}

/** A game whose first picture has just been drawn. */
function started(options = [], program = shipped) {
  const game = tap(play(program).wait(1000), ...options).wait(300);
  tap(game, 'start').until(() => game.pixels()[63 * 128 + 64], 1000, 5);
  return game;
}
const SLOWEST = Array(5).fill('down');

/** Lets the bot play to this score. It then carries on by hand, just after a step. */
function grownTo(points) {
  const game = play(withBot(shipped, 16), { bot: true });
  expect(game.until(() => score(game) === points, 120_000, 50)).toBe(true);
  game.player.releaseAll();
  return play({ settings: () => [], start: () => game.machine });
}

describe('the shipped HEX file', () => {
  test.each([
    ['alone', () => shipped],
    [
      'beside its source',
      () => {
        const files = readdirSync(EXAMPLE).map((name) => [name, readFileSync(join(EXAMPLE, name))]);
        return loadFirmware(folderOf(new Map(files)));
      },
    ],
  ])('has its wiring found %s', async (_, program) => {
    expect(valuesOf((await program()).settings({}))).toMatchObject({
      display: 'ks0108',
      up: 'P1.1',
      down: 'P1.2',
      left: 'P1.3',
      right: 'P1.4',
      start: 'P1.5',
      buzzer: 'P1.0',
    });
  });

  test.each([
    [16, []],
    [8, ['left']],
  ])('draws what the cartridge draws, on a grid of %i', (grid, options) => {
    const game = started(options);
    const twin = play(cartridge, { set: { grid } }).tap('start').wait(50);
    expect(game.pixels()).toEqual(twin.pixels());
    expect(tap(game, 'start').wait(500).pixels()).toEqual(twin.tap('start').wait(50).pixels());
  });

  test.each([
    [SLOWEST, 1000],
    [[], 200],
    [Array(5).fill('up'), 100],
  ])('steps at the pace of its level, whatever keys are held: %j', (options, period) => {
    const game = started(options);
    game.player.press('right');
    const reach = (cell) => {
      game.until(() => field(game).body.includes(cell), 10_000, 2);
      return game.machine.now / 1000;
    };
    const from = reach('10,8');
    expect((reach('15,8') - from) / 5 / period).toBeCloseTo(1, 1);
  });

  test('queues two turns, and ignores a reversal and all the rest', () => {
    const game = tap(started(SLOWEST), 'left', 'right', 'up', 'down', 'left', 'down');
    for (const cell of ['7,7', '6,7', '5,7']) expect(field(step(game)).body).toContain(cell);
  });

  test('pauses, and forgets queued turns', () => {
    const game = tap(started(SLOWEST), 'up', 'start').wait(5000);
    expect([notices(game, 'PAUSED'), field(game).body]).toEqual([true, ['5,8', '6,8', '7,8']]);
    expect(field(step(tap(game, 'start'))).body).toEqual(['6,8', '7,8', '8,8']);
    expect(notices(game, 'PAUSED')).toBe(false);
  });

  test('dies on the wall, whole, keeps its best score, and starts again at once', () => {
    const game = grownTo(2).wait(5000);
    const points = score(game);
    expect(notices(game, 'WALL')).toBe(true);
    expect(field(game).body).toHaveLength(3 + points);
    tap(game, 'start').wait(400);
    expect([notices(game, 'WALL'), score(game), best(game)]).toEqual([false, 0, points]);
  });

  test.each([
    [1, 'may chase its tail', false],
    [2, 'dies on its body', true],
  ])('turning in a square after %i meals, it %s', (meals, _, dies) => {
    const game = grownTo(meals);
    // A meal may lie against a wall, where there is no room to turn.
    const [, y] = field(game).body[0].split(',');
    tap(game, y < 8 ? 'down' : 'up').wait(563);
    // Whichever way it heads, keys that would go straight on or back are ignored.
    for (let i = 0; i < 12 && !notices(game, 'BODY'); i++) {
      tap(game, ['up', 'left', 'down', 'right'][i % 4]).wait(161);
    }
    expect([notices(game, 'BODY'), notices(game, 'WALL')]).toEqual([dies, false]);
    expect(field(game).body).toHaveLength(3 + score(game));
  });

  test('a late turn leaves the cause of death in view, and a later one goes to the title', () => {
    const game = started();
    game.until(() => notices(game, 'WALL'), 3000, 20);
    expect(notices(tap(game, 'up').wait(1000), 'WALL')).toBe(true);
    expect(shows(tap(game, 'up').wait(1000), 'PRESS START', 20, 53)).toBe(true);
  });

  test('puts its first food on any free cell, and on no other', () => {
    const game = tap(play(shipped).wait(1000), 'left', 'up', 'up', 'up').wait(300);
    const title = game.machine.save();
    const cells = new Set();
    for (let i = 0; i < 250; i++) {
      game.machine.restore(title);
      // Turning away, it has not reached the first food unless that was at (3, 3).
      tap(game.wait(i * 2.048), 'start', 'up').until(
        () => field(game, 8).body.includes('3,3'),
        999,
        40,
      );
      cells.add(field(game.wait(40), 8).food[0] ?? '3,3');
    }
    expect(cells.size).toBeGreaterThan(55);
    for (const cell of ['1,4', '2,4', '3,4']) expect(cells).not.toContain(cell);
  });

  test('the bot fills all 256 cells, with sound and no warning', () => {
    const game = play(withBot(shipped, 16), { bot: true, keys: '0.5s:up 0.6s:up 0.7s:up' });
    expect(game.until(() => notices(game, 'WIN!'), 60 * 60_000, 300)).toBe(true);
    expect([score(game), best(game), field(game).body.length]).toEqual([253, 253, 256]);
    expect(game.machine.diagnostics).toEqual([]);
    const pitches = game.machine.notes(0).map(({ pitch }) => Math.round(pitch));
    expect(pitches).toEqual(expect.arrayContaining([84, 91]));
  });
});

describe.skipIf(noSdcc)('rebuilt with SDCC', () => {
  test('it is the shipped HEX and debug file, if this is the SDCC that made them', ({ skip }) => {
    skip(!/ 4\.2\.0 /.test(spawnSync('sdcc', ['-v']).stdout), 'snake.hex is from SDCC 4.2.0');
    const built = buildFolder('--debug');
    const read = (...path) => readFileSync(join(...path), 'utf8');
    expect(read(built, 'main.ihx')).toBe(String(SHIPPED));
    expect(read(built, 'main.cdb')).toBe(read(EXAMPLE, 'snake.cdb'));
  });

  const READABLE = { model: 'stc89c52rc', readable: true, busyUs: 60 };
  const WRITE_ONLY = { model: 'stc89c58rd+', readable: false, busyUs: 20 };

  test.each([
    [[], READABLE],
    [['--debug', '-DCRYSTAL=11059200'], { ...READABLE, model: 'at89s52', crystal: 11_059_200 }],
    [['-DLCD_WRITE_ONLY'], WRITE_ONLY],
    [['-DLCD_WRITE_ONLY', '-DCRYSTAL=24000000'], { ...WRITE_ONLY, crystal: 24e6 }],
  ])('%j wins on a board that forgives nothing', (flags, hardware) => {
    const board = new StrictBoard(readHex('main.ihx', build(...flags)), hardware);
    const program = withBot({ settings: () => [], start: () => board }, 8);
    const game = play(program, { bot: true, keys: '0.7s:left 0.8s:up 0.9s:up' });
    expect(game.until(() => notices(game, 'WIN!'), 10 * 60_000, 300)).toBe(true);
    expect([score(game), shows(game, '8', 119, 27), ...board.faults]).toEqual([61, true]);
    expect(board.spareRam).toBeGreaterThan(8);
  });

  test('the write-only build needs no settings, and draws the same', async () => {
    const games = [shipped, await load(build('-DLCD_WRITE_ONLY'))].map((program) =>
      tap(step(started(SLOWEST, program)), 'up', 'left').wait(3500),
    );
    const [readable, writeOnly] = games.map((game) => game.pixels());
    const differing = [...readable.keys()].filter((dot) => readable[dot] !== writeOnly[dot]);
    const cells = differing.map((dot) => `${(dot % 128) >> 2},${dot >> 9}`);
    // The food falls by the time of each press, which is counted from a slightly different start.
    const food = games.flatMap((game) => field(game).food);
    expect(cells.filter((cell) => !food.includes(cell))).toEqual([]);
    expect(field(games[1]).body).toEqual(['6,7', '7,7', '8,7']);
    expect(games[1].machine.diagnostics).toEqual([]);
  });
});

test('the same bot wins the cartridge', () => {
  const game = play(cartridge, { set: { level: 9 }, bot: true });
  expect(game.until(() => game.machine.standing.phase === 'won', 60 * 60_000, 300)).toBe(true);
});
