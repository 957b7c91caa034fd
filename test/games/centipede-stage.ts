import { CentipedeGame } from '../../src/games/centipede/controller.ts';
import centipede from '../../src/games/centipede/index.ts';
import { cellAt, NO_CELL } from '../../src/games/centipede/rules.ts';
import { MODES } from '../../src/games/centipede/tuning.ts';
import { GREEN, LedBoard, OFF, RED, YELLOW } from '../../src/kit/index.ts';
import { playController } from '../support/play.ts';

/** The [x, y] of each LED of one colour, in reading order. */
export function lit(game, colour) {
  const found = [];
  game.pixels().forEach((pixel, led) => {
    if (pixel === colour) found.push([led % 64, led >> 6]);
  });
  return found;
}

export const segments = (game) => lit(game, RED);
export const mushrooms = (game) => lit(game, GREEN);
export const shots = (game) => lit(game, YELLOW).filter(([, y]) => y < 62);
export const cannon = (game) => lit(game, YELLOW).filter(([, y]) => y >= 62);

/** The cells of row `y` from one x to another, in either direction. */
export function row(y, from, to) {
  const step = Math.sign(to - from);
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => [from + i * step, y]);
}

/**
 * Starts a game, as just after time 0, on a field that holds only what is given. Segments are
 * listed head first, with a null between two centipedes.
 */
export function stage(scene, { mode = 'classic', ...options } = {}) {
  const start = (board) => {
    const controller = new CentipedeGame(board, MODES[mode], 0);
    if (scene) arrange(controller.rules, scene);
    return controller;
  };
  const board = (seed) => new LedBoard(seed);
  return playController(centipede, { board, start }, { ...options, set: { mode } }).wait(0.001);
}

function arrange(rules, { segments = [[0, 0]], mushrooms = [], shots = [], round = 1 }) {
  for (let cell = 0; cell < cellAt(0, 62); cell++) rules.put(cell, OFF);
  rules.round = round;
  rules.segments.fill(NO_CELL);
  for (const [x, y] of mushrooms) rules.put(cellAt(x, y), GREEN);
  for (const [i, place] of segments.entries()) {
    if (!place) continue;
    rules.segments[i] = cellAt(...place);
    rules.put(cellAt(...place), RED);
  }
  for (const [x, y] of shots) {
    rules.shots[rules.shotCount++] = cellAt(x, y);
    rules.put(cellAt(x, y), YELLOW);
  }
}
