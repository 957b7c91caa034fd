import { expect, test } from 'vitest';
import { startProgram } from '../../../src/core/program.ts';
import { Timeline } from '../../../src/core/timeline.ts';
import { open, start } from '../../../src/hosts/library/index.ts';
import { scratch } from '../../support/cli.ts';

const YELLOW = 2;
const cannon = (game) => game.picture().find(YELLOW, { y: 62, height: 1 })[0].x;

test('a press takes a moment, a tap none, and a held key repeats', async () => {
  const game = await start('centipede');
  expect(cannon(game.press('left'))).toBe(31);
  expect(game.timeMs).toBe(80);
  expect(game.tap('right').timeMs).toBe(80);
  expect(cannon(game.wait(40))).toBe(32);
  expect(cannon(game.hold('right').wait(300).release('right').wait(500))).toBe(36);
});

test('an unknown key, setting or time is refused in words', async () => {
  const snake = await open('snake');
  expect(() => snake.start().press('jump')).toThrow('There is no key "jump". Use up,');
  expect(() => snake.start({ set: { level: 10 } })).toThrow('level cannot be "10"');
  expect(() => snake.start().wait('2s')).toThrow('A wait cannot be 2s');
  await expect(open('nowhere.asm')).rejects.toThrow('There is no such file');
});

test('waitUntil stops at the condition, at its limit or at the end of the program', async () => {
  const game = (await start('snake')).tap('start');
  expect(game.waitUntil(() => false, 95)).toBe(false);
  expect(game.timeMs).toBe(95);
  expect(game.waitUntil(({ standing }) => standing.phase === 'lost')).toBe(true);
  expect(game.timeMs).toBe(1805);
  const classic = await start('centipede');
  expect(classic.waitUntil(() => false, 3_600_000, 1000)).toBe(false);
  expect(classic.output).toBe('Game over. Score: 0\n');
});

test.each(['centipede', 'centipede-mips'])('a moment of %s has its held keys', async (name) => {
  const game = (await start(name)).press('up').hold('left').wait(200);
  const moment = game.save();
  const twin = game.fork();
  const seen = (each) => [each.wait(600).picture().toString(), each.notes(), each.inputLog];
  const first = seen(game);
  expect(cannon(game)).toBeLessThan(22);
  expect(seen(twin)).toEqual(first);
  expect(seen(game.release('left').press('up').restore(moment))).toEqual(first);
});

test('its take replays to the same picture, and no note is lost in a long wait', async () => {
  const game = (await start('snake', { bot: true, seed: 5, set: { level: 9 } })).wait(300_000);
  const timeline = new Timeline(startProgram(game.program, game.settings, 5), game.inputLog);
  timeline.seek(timeline.end);
  expect(game.picture().equals(timeline.machine.screen())).toBe(true);
  expect(game.standing.score).toBeGreaterThan(40);
  expect(game.notes()).toHaveLength(3 + 2 * game.standing.score);
});

test('a console program is typed to, and has no picture', async () => {
  const code = 'li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall\n';
  const run = await start(`${scratch({ 'double.asm': code })}/double.asm`);
  expect(run.wait(10).status).toBe('waiting');
  expect(run.type('21\n').wait(10).output).toBe('42');
  expect(() => run.picture()).toThrow('has no display');
});
