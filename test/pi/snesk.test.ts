/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import snesk, { source } from '../../src/load/examples/snesk-pi.ts';
import { open as openCartridge, STRIP } from '../games/snesk-support.ts';
import { boot, playToTheEnd, setOff } from './snesk-support.ts';

const SLOW = { tags: ['slow'] };
const problems = (game) => game.diagnostics.filter(({ severity }) => severity !== 'info');
const steps = (game, count) => Array.from({ length: count }, () => game.step().head());

describe('the C SNESK', () => {
  test.each([
    ['pi3', 'PI 3'],
    ['pi4', 'PI 4'],
  ])('finds a %s and its pad, plays in tune, and draws no warning', (board, name) => {
    const game = boot(snesk, { set: { board } });
    expect(game.text()).toMatch(new RegExp(`PLAY.*NORMAL.*HOW TO PLAY.*${name} +PRESS START`, 's'));
    expect(game.push('a').after(400).text()).toContain('Take every flag');
    expect(game.notes().map(({ pitch }) => Math.round(pitch))).toEqual([64, 67, 71, 76]);
    expect([game.status, problems(game)]).toEqual(['running', []]);
  });

  test('draws its help, and the name on its title, as the cartridge does', () => {
    const [game, twin] = [boot(snesk), openCartridge()];
    const top = (each, rows) => String(each.pixels().subarray(0, rows * 8 * 320));
    expect(top(game, 13)).toBe(top(twin, 13));
    expect(game.picture().palette.slice(0, 57)).toEqual(twin.picture().palette);
    game.push('up').push('a');
    twin.tap('down').wait(50).tap('a').wait(50);
    expect(top(game, 21)).toBe(top(twin, 21));
  });

  test('sets out Collect, differently for each seed', () => {
    const [game, other] = [setOff(snesk), setOff(snesk, { seed: 2 })];
    const counts = ['rock', 'flag', 'ghost'].map((ink) => game.all(ink).length);
    expect([...counts, game.snake().length, game.head()]).toEqual([8, 12, 2, 10, [21, 10]]);
    expect(game.strip()).toEqual({
      lives: 7,
      seconds: 60,
      taken: 0,
      goal: 12,
      score: 115,
      charges: [],
    });
    expect(game.all('rock')).not.toEqual(other.all('rock'));
  });

  test.each([
    ['left', 140, 90],
    ['select', 100, 60],
    ['right', 70, 40],
  ])('after %s on the title, a step takes %i ms and Collect %i s', (button, stepMs, seconds) => {
    const game = boot(snesk).push(button).push('start').tap('a').after(60).step();
    const [[x], began] = [game.head(), game.timeMs];
    expect(steps(game, 6).at(-1)).toEqual([x + 6, 10]);
    expect(Math.abs(game.timeMs - began - 6 * stepMs)).toBeLessThan(15);
    expect(game.strip().seconds).toBe(seconds);
  });

  test('keeps both turns of a quick U-turn, and never reverses', () => {
    const game = setOff(snesk);
    expect(steps(game.tap('left'), 1)).toEqual([[22, 10]]);
    expect(steps(game.tap('up').wait(20).tap('left'), 3)).toEqual([
      [22, 9],
      [21, 9],
      [20, 9],
    ]);
  });

  test('draws only the cells that have changed', () => {
    const game = setOff(snesk);
    const { start } = game.machine.board.video.layout;
    const drawn = new Set();
    const store = (at) =>
      drawn.add(`${((at - start) % 320) >> 3},${Math.floor((at - start) / 2560)}`);
    game.machine.watch({
      ranges: [{ start, end: start + 320 * 180 }],
      store: (at) => void store(at),
    });
    game.step();
    // The old tail and the new, the neck and the head, and any ghosts or flags that have stirred.
    const snakeRow = ['12,10', '13,10', '21,10', '22,10'];
    expect([...drawn]).toEqual(expect.arrayContaining(snakeRow));
    expect(drawn.size).toBeLessThanOrEqual(4 + 2 * 2 + 12);
    expect(drawn).not.toContain('15,10');
  });

  test.each([
    [
      'THE EDGE',
      (game) =>
        game
          .seek((_, y) => y === 0)
          .tap('up')
          .step(),
    ],
    ['A ROCK', (game) => game.take('rock')],
    ['YOURSELF', (game) => game.tap('up').step().tap('left').step().tap('down').step()],
    ['A GHOST', (game) => game.ramGhost()],
  ])('a crash into %s costs a life, and the snake waits at the centre', (cause, crash) => {
    const game = setOff(snesk);
    crash(game);
    expect(game.after(100).text()).toContain(cause);
    const { lives, seconds } = game.strip();
    expect([lives, game.after(3000).head(), game.strip().seconds]).toEqual([6, [20, 10], seconds]);
    expect(game.tap('down').after(60).step().head()).toEqual([20, 11]);
  });

  test('is lost with the seventh life, and Start tries again at once', { tags: ['slow'] }, () => {
    const game = setOff(snesk);
    for (let lives = 6; lives >= 0; lives--) {
      game.tap('up').step().tap('left').step().tap('down').step().after(1000);
      expect(game.strip().lives).toBe(lives);
      if (lives > 0) game.tap('a').after(60).step();
    }
    expect(game.text()).toMatch(/YOU BIT YOURSELF.*TRY AGAIN/s);
    expect(game.push('start').strip().lives).toBe(7);
  });

  test('pauses with its clock stopped, and resumes, restarts or quits', () => {
    const game = setOff(snesk).take('flag').push('start');
    const paused = game.picture();
    expect(game.text()).toMatch(/RESUME.*RESTART.*QUIT/s);
    expect(game.after(3000).picture().equals(paused)).toBe(true);
    expect(game.tap('start').after(50).text()).not.toContain('RESUME');
    expect(game.strip().taken).toBe(1);
    expect(game.after(50).push('start').push('down').push('a').strip().taken).toBe(0);
    expect(game.push('a').push('start').push('up').push('a').text()).toContain('HOW TO PLAY');
  });

  test('grows and shrinks by 3, down to 2, and scores by its length', SLOW, () => {
    const game = setOff(snesk).take('grow');
    expect(game.snake()).toHaveLength(11);
    expect(game.idle().idle().idle().snake()).toHaveLength(13);
    const { lives, seconds, score } = game.strip();
    expect(score).toBe(Math.floor(1.5 * (lives + seconds + 13)));
    const lengths = [0, 1, 2, 3].map(() => game.take('shrink').snake().length);
    expect(lengths).toEqual([10, 7, 4, 2]);
  });

  test('holds a portal and a ghost power-up together, and uses each once', SLOW, () => {
    const game = setOff(snesk).take('portal').take('portal').take('bite');
    expect(game.strip().charges).toEqual(['portal', 'bite']);
    expect([game.ink(...game.head()), game.all('portalBody').length]).toEqual(['biteHead', 9]);
    const [x] = game.seek((_, y) => y === 0).head();
    expect([game.tap('up').step().head(), game.strip().charges]).toEqual([[x, 20], ['bite']]);
    expect(game.ramGhost().strip()).toMatchObject({ lives: 7, charges: [] });
    expect(game.ramGhost().strip().lives).toBe(6);
  });

  test('a crash costs the charges', SLOW, () => {
    expect(setOff(snesk).take('portal').take('rock').after(100).strip().charges).toEqual([]);
  });

  test('adds a ghost every 4 s up to 12, lets power-ups go, and ends with the time', SLOW, () => {
    const game = setOff(snesk);
    const began = game.timeMs - 100;
    const [first] = game.all(game.powerUps()[0]);
    const inks = [];
    while (game.timeMs - began < 59_850) {
      const ms = game.timeMs - began;
      if (ms % 4000 > 1000 && ms % 4000 < 1200) {
        expect(game.all('ghost')).toHaveLength(Math.min(12, 2 + Math.floor(ms / 4000)));
      }
      if (ms < 8500) inks.push([ms, game.ink(...first)]);
      game.idle();
    }
    expect(game.strip()).toMatchObject({ lives: 7, seconds: 1 });
    expect(game.after(300).text()).toContain('YOU RAN OUT OF TIME');
    const dim = inks.filter(([, ink]) => ink === 'dim').map(([ms]) => ms);
    expect(Math.min(...dim)).toBeCloseTo(6000, -2.6);
    expect(inks.findLast(([, ink]) => ink === inks[0][1])[0]).toBeCloseTo(7950, -2.6);
  });

  test('is won by a bot that sees only the screen, and keeps the best score', SLOW, () => {
    const game = boot(snesk, { bot: true });
    expect(game.standing).toBeNull();
    game.waitUntil(() => game.machine.screen() && game.ink(11, STRIP) === 'ghost', 70_000, 50);
    expect(game.after(0).strip()).toMatchObject({ seconds: 90, taken: 0, goal: 8 });
    const text = playToTheEnd(game);
    const [lives, seconds, length, score, best] = text.match(/\d+(?= +$)/gm).map(Number);
    expect(text).toContain('NEW BEST!');
    expect([score, best]).toEqual(Array(2).fill(Math.floor(1.5 * (lives + seconds + length))));
    expect([game.strip().taken, problems(game)]).toEqual([8, []]);
  });

  test('has its source for the debugger, and keeps that out of a replay', () => {
    expect(snesk.files({})).toEqual(
      expect.arrayContaining(['main.c', 'game/snake.c', 'drivers/boot.S']),
    );
    expect([...source.files.keys()]).toEqual(['kernel8.img']);
  });

  test('gives a terminal its cells', () => {
    const { characters } = setOff(snesk).machine.cells();
    expect(String.fromCharCode(...characters)).toMatch(/▆{16} :.*♥ 7.*PORTAL/s);
  });
});
