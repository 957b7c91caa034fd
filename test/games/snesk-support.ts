import { SneskGame } from '../../src/games/snesk/controller.ts';
import { DIFFICULTIES } from '../../src/games/snesk/difficulty.ts';
import * as field from '../../src/games/snesk/field.ts';
import snesk from '../../src/games/snesk/index.ts';
import { Colour, Ink, PALETTE } from '../../src/games/snesk/palette.ts';
import { HEIGHT, WIDTH } from '../../src/games/snesk/tiles.ts';
import { DX, DY, FONT, PiBoard } from '../../src/kit/index.ts';
import { playController } from '../support/play.ts';

export const STRIP = 21;
const POWER_UPS = ['grow', 'shrink', 'portal', 'bite'];
const INK_NAMES = [];
for (const [name, ink] of Object.entries(Ink)) {
  for (let shade = 0; shade < 3; shade++) INK_NAMES[ink + shade] = name;
}
const CHARACTERS = new Map([...FONT.values].map((bits, i) => [bits, String.fromCharCode(32 + i)]));

const cellAt = ([x, y]) => y * 40 + x;

/** Starts SNESK, with ways to read its picture from the pixels alone. */
export function open(options = {}) {
  const game = playController(
    snesk,
    {
      board: (seed) => new PiBoard(seed, { width: WIDTH, height: HEIGHT, palette: PALETTE }),
      start: (board, { difficulty, best }) => new SneskGame(board, DIFFICULTIES[difficulty], best),
    },
    options,
  );
  return withPictureReaders(game);
}

/** Adds the ways to read the picture to any SNESK whose display keeps one array of pixels. */
export function withPictureReaders(game) {
  const { pixels } = game.machine.screen();
  const corner = (x, y) => (y === STRIP ? 171 : 8 * y) * 320 + 8 * x;
  /** A cell's pixels, column by column. */
  const dots = (x, y) =>
    Array.from({ length: 64 }, (_, i) => pixels[corner(x, y) + (i & 7) * 320 + (i >> 3)]);
  /** The name of the ink in a cell, if there is any. */
  const ink = (x, y) => {
    for (let i = 0; i < 64; i++) {
      const name = INK_NAMES[pixels[corner(x, y) + (i & 7) * 320 + (i >> 3)]];
      if (name) return name;
    }
  };
  /** Which of a cell's pixels are not paper. */
  const shape = (x, y) =>
    dots(x, y).reduce((bits, dot, i) => (dot > Colour.rule ? bits | (1n << BigInt(i)) : bits), 0n);
  const find = (pattern) => {
    const found = [];
    for (let y = 0; y < 21; y++) {
      for (let x = 0; x < 40; x++) if (pattern.test(ink(x, y) ?? '')) found.push([x, y]);
    }
    return found;
  };
  const line = (y) =>
    Array.from({ length: 40 }, (_, x) => CHARACTERS.get(shape(x, y)) ?? ' ').join('');
  return Object.assign(game, {
    dots,
    ink,
    shape,
    all: (name) => find(new RegExp(`^${name}$`)),
    head: () => find(/head$/i)[0],
    snake: () => find(/(head|body)$/i),
    powerUps: () => POWER_UPS.filter((name) => game.all(name).length > 0),
    text: () => Array.from({ length: 22 }, (_, y) => line(y)).join('\n'),
    strip() {
      const [lives, minutes, seconds, taken, goal, score] = line(STRIP).match(/\d+/g).map(Number);
      const charges = POWER_UPS.filter((name) => [19, 27].some((x) => ink(x, STRIP) === name));
      return { lives, seconds: 60 * minutes + seconds, taken, goal, score, charges };
    },
    /** Runs whole steps at normal speed, and gives the head's place after each. */
    path: (steps) => Array.from({ length: steps }, () => game.wait(100).head()),
  });
}

/** A game that has just set off. Its first step comes at the end of the next 100 ms. */
export function begin(options = {}) {
  return open(options).tap('start').wait(10).tap('right').wait(10);
}

export const USUAL = [
  [5, 5],
  [4, 5],
  [3, 5],
];

/** A game in play whose field holds only these things. The snake is given head first. */
export function arrange({ snake = USUAL, growth = 0, round = 0, ...things } = {}) {
  const game = begin();
  const { rules } = game.controller;
  rules.clear(round);
  rules.snake.lift();
  rules.snake.length = snake.length + growth;
  snake.toReversed().forEach(([x, y], i, cells) => {
    const [fromX, fromY] = cells[i - 1] ?? [x - 1, y];
    const direction = DX.findIndex((dx, d) => dx === x - fromX && DY[d] === y - fromY);
    rules.snake.advance(cellAt([x, y]), direction, false);
    rules.snake.steering.reset(direction);
  });
  for (const cell of things.rocks ?? []) rules.field.cells[cellAt(cell)] = field.ROCK;
  for (const cell of things.flags ?? []) rules.field.cells[cellAt(cell)] = field.FLAG;
  for (const cell of things.ghosts ?? []) addGhost(game, cell);
  POWER_UPS.forEach((name, kind) => {
    if (things[name]) rules.powerUps.add(kind, cellAt(things[name]));
  });
  game.controller.redraw();
  return Object.assign(game, { rules });
}

export function addGhost(game, cell, facing = 2) {
  game.controller.rules.ghosts.add(cellAt(cell), facing);
}

/** Runs a short snake round a square of four cells, where nothing can get in its way. */
export function circle(game, steps, each = () => {}) {
  const { steering } = game.controller.rules.snake;
  for (let step = 1; step <= steps; step++) {
    game.tap(['right', 'left', 'up', 'down'][steering.heading]).wait(100);
    each(step * 100);
  }
  return game;
}

export const SQUARE = [
  [2, 1],
  [1, 1],
  [1, 2],
  [2, 2],
];
