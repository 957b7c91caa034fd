import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from 'dotcade';

const starfall = await open(new URL('game.ts', import.meta.url));
const [BLUE, GOLD] = [2, 3];

/**
 * Finds the ship by its blue window.
 * @param {import('dotcade').Driver} game
 */
function shipX(game) {
  assert.deepEqual(game.diagnostics, []);
  return game.picture().find(BLUE, { y: 70 })[0].x;
}

test('the ship flies while a key is held, and stops at the edge', () => {
  const game = starfall.start().press('start');
  const middle = shipX(game);
  assert.ok(shipX(game.press('left', 200)) < middle);
  assert.equal(shipX(game.press('left', 1000)), 3);
});

test('chasing stars scores, until a rock ends the game', () => {
  const game = starfall.start({ seed: 1 }).press('start');
  while (game.standing?.phase === 'playing') {
    const star = game.picture().find(GOLD, { y: 10 }).at(-1);
    game.press(star && star.x < shipX(game) ? 'left' : 'right', 40);
  }
  assert.ok(game.standing && game.standing.score > 0);
  assert.equal(game.standing.message, 'A rock hit you.');
  assert.equal(game.press('start').standing?.score, 0);
});
