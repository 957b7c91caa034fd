import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Player } from '../../src/core/player.ts';
import { Random } from '../../src/core/random.ts';
import snesk from '../../src/games/snesk/index.ts';
import { DIRECTIONS, Pad } from '../../src/kit/index.ts';
import { machineContract } from '../support/contract.ts';
import { arrange, begin, open } from './snesk-support.ts';

machineContract('SNESK', snesk, { opening: ['start', 'right'] });

const same = (a, b) => Buffer.compare(a, b) === 0;
const phase = (game) => game.machine.standing.phase;
const finish = (game) => game.until(() => ['won', 'lost'].includes(phase(game)), 400_000);
/** The menu item that the cursor points at. */
const chosen = (game) => {
  const [, y] = game.all('flag').find(([x, y]) => game.ink(x + 2, y) === 'text');
  return game.text().split('\n')[y].trim();
};

describe('screens', () => {
  test.each(['start', 'a'])('the title starts on %s, with a card that teaches the round', (key) => {
    const game = open().wait(5000);
    expect(phase(game)).toBe('title');
    game.tap(key).wait(20_000);
    expect(phase(game)).toBe('playing');
    expect(game.text()).toMatch(/Take every flag.*GROW.*SHRINK.*PORTAL.*GHOST/s);
    expect(game.strip().seconds).toBe(60);
    expect(game.tap(key).wait(10).path(1)).toEqual([[21, 10]]);
  });

  test('the title shows the difficulty and the best score, and offers help', () => {
    const game = open({ set: { difficulty: 'hard', best: 1234 } });
    expect(game.text()).toMatch(/HARD .* BEST 1234/);
    expect(game.tap('down', 'a').wait(30).text()).toContain('Round 2: eat every ghost.');
    expect(chosen(game.tap('start').wait(20))).toBe('PLAY');
  });

  test('a minute of pause changes nothing', () => {
    const [paused, unbroken] = [begin().wait(450), begin().wait(450)];
    paused.tap('start').wait(60_790);
    expect(phase(paused)).toBe('paused');
    paused.tap('start').wait(10);
    expect(same(paused.wait(1000).pixels(), unbroken.wait(1000).pixels())).toBe(true);
  });

  test('the pause menu restarts and quits', () => {
    const game = begin().wait(1500).tap('start', 'down').wait(30);
    expect(chosen(game)).toBe('RESTART');
    game.tap('a').wait(20);
    expect([game.head(), game.strip().seconds]).toEqual([[20, 10], 60]);
    game.tap('a', 'start', 'up').wait(60);
    expect(chosen(game)).toBe('QUIT');
    expect(game.tap('start').wait(20).text()).toContain('HOW TO PLAY');
    expect(game.machine.standing).toMatchObject({ phase: 'title', score: 0, best: 0, message: '' });
  });

  test('a pause after a crash goes back to waiting', () => {
    const game = arrange({ rocks: [[6, 5]] })
      .wait(200)
      .tap('start')
      .wait(2000);
    expect(phase(game)).toBe('paused');
    expect(game.tap('start').wait(3000).head()).toEqual([20, 10]);
  });

  test('a menu acts at once, repeats slowly, and follows the newer key', () => {
    const game = begin().tap('start').wait(20);
    game.player.press('down');
    const after = (...waits) => waits.map((ms) => chosen(game.wait(ms)));
    expect(after(10, 340, 10, 190, 10)).toEqual(['RESTART', 'RESTART', 'QUIT', 'QUIT', 'RESUME']);
    game.player.press('up');
    expect(after(10, 350)).toEqual(['QUIT', 'RESTART']);
  });

  test('a direction held over from steering leaves the menu alone', () => {
    const game = begin();
    game.player.press('down');
    expect(chosen(game.wait(50).tap('start').wait(700))).toBe('RESUME');
  });

  test('the last life loses the game, sets no best score, and can be retried at once', () => {
    const game = begin();
    game.until(() => phase(game.tap('right').wait(10)) === 'lost', 60_000);
    expect(game.strip().lives).toBe(0);
    expect(game.text()).toMatch(/YOU .*TRY AGAIN/s);
    expect(game.machine.standing.best).toBe(0);
    expect(game.tap('a').wait(20).strip()).toMatchObject({ lives: 7, seconds: 60, score: 115 });
  });

  test.each([
    [0, /NEW BEST/],
    [500, /BEST +500/],
  ])('a win shows its sum, against a best of %i', (best, verdict) => {
    const game = open({ bot: true, set: { best } });
    finish(game);
    const text = game.text();
    const figure = (label) => Number(text.match(new RegExp(`${label}.* (\\d+)`))[1]);
    const score = Math.floor(1.5 * (figure('Lives') + figure('Seconds left') + figure('Length')));
    expect([figure('SCORE'), game.strip().score]).toEqual([score, score]);
    expect(text).toMatch(verdict);
    expect(game.machine.standing).toMatchObject({
      phase: 'won',
      score,
      best: Math.max(best, score),
    });
    expect(game.tap('start').wait(20).text()).toContain('Take every flag');
  });
});

describe('the loop', () => {
  test('reads the pad every 10 ms, without drift', () => {
    const game = begin();
    const { read } = Pad.prototype;
    const times = [];
    const spy = vi.spyOn(Pad.prototype, 'read').mockImplementation(function () {
      times.push(game.machine.now);
      read.call(this);
    });
    onTestFinished(() => spy.mockRestore());
    game.wait(5000);
    expect(times).toEqual(Array.from({ length: 500 }, (_, i) => 20_000 + 10_000 * i));
  });

  test('keeps its pace when the counter wraps', () => {
    for (const wrap of [2 ** 31, 2 ** 32]) {
      const game = begin();
      const { board } = game;
      game.machine.now = board.timer.now = board.timer.alarmAt = wrap - 200_100;
      expect(game.wait(500).head()).toEqual([25, 10]);
    }
  });

  test('redraws four cells for a step, however long the snake', () => {
    const game = arrange({ snake: Array.from({ length: 30 }, (_, i) => [30 - i, 5]) }).wait(100);
    const { pixels } = game.machine.screen();
    pixels.fill(255);
    game.wait(100);
    expect(pixels.filter((pixel) => pixel !== 255)).toHaveLength(4 * 64);
  });

  test('draws by differences what a full redraw would, under random input', {
    tags: ['slow'],
  }, () => {
    const keys = [...DIRECTIONS, ...DIRECTIONS, 'a', 'start', 'b'];
    const stages = new Set();
    for (let seed = 1; seed <= 12; seed++) {
      // With the bot's help, some games get to the later screens.
      const game = open({ seed, bot: seed % 3 !== 0, set: { difficulty: 'hard' } });
      const random = new Random(seed * 7919);
      for (let i = 0; i < 150; i++) {
        if (random.below(seed % 3 === 1 ? 30 : 1) === 0) game.tap(keys[random.below(keys.length)]);
        const drawn = game.wait(random.below(600)).pixels();
        game.controller.redraw();
        expect(game.machine.status).toBe('running');
        expect(same(drawn, game.pixels()), `seed ${seed}, look ${i}`).toBe(true);
        stages.add(game.controller.stage);
      }
    }
    expect([...stages]).toEqual(
      expect.arrayContaining([
        'card',
        'playing',
        'crashed',
        'ready',
        'cleared',
        'paused',
        'won',
        'lost',
      ]),
    );
  });

  test('gives each thing that happens its own sound', () => {
    const at = [6, 5];
    const scenes = [
      { flags: [at] },
      { rocks: [at] },
      { grow: at },
      { shrink: at },
      { portal: at },
      { bite: at },
      {},
    ];
    const tunes = scenes.map((scene) => {
      const game = arrange(scene);
      const since = game.timeMs;
      return game
        .wait(100)
        .notes(since)
        .map(({ pitch }) => pitch)
        .join();
    });
    expect(new Set(tunes).size).toBe(scenes.length);
    expect(tunes.at(-1)).toBe('');
  });

  test('hands a host each note once, even if a run stops while the pad is being read', () => {
    const { machine } = open().tap('start');
    machine.run(100);
    expect(machine.notes(0)).not.toEqual([]);
    expect(machine.notes(100)).toEqual([]);
  });
});

describe('the bot', () => {
  test.each(['easy', 'normal', 'hard'])(
    'wins both rounds on %s',
    { tags: ['slow'] },
    (difficulty) => {
      for (let seed = 1; seed <= 8; seed++) {
        const game = open({ seed, bot: true, set: { difficulty } });
        finish(game);
        expect(phase(game), `seed ${seed}`).toBe('won');
        expect(game.strip()).toMatchObject({ taken: 8, goal: 8 });
      }
    },
  );

  test('is on the move in about a second, and plays game after game', { tags: ['slow'] }, () => {
    const game = open({ bot: true }).wait(1100);
    expect(game.head()).not.toEqual([20, 10]);
    for (let i = 0; i < 3; i++) {
      expect(finish(game)).toBe(true);
      expect(game.until(() => phase(game) === 'playing', 3000)).toBe(true);
    }
  });

  test('carries on after a crash on the very cell where it restarts', () => {
    const { machine, rules } = arrange({
      snake: [
        [20, 10],
        [19, 10],
      ],
      rocks: [
        [21, 10],
        [20, 9],
        [20, 11],
      ],
    });
    new Player(machine, { bot: snesk.bot({ difficulty: 'normal' }) }).run(2_500_000);
    expect(rules.lives).toBeLessThan(6);
  });

  test('loses most games when it is careless and misses half its turns', { tags: ['slow'] }, () => {
    let wins = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const game = open({ seed });
      const [bot, random] = [snesk.bot({ difficulty: 'normal' }), new Random(seed * 7919)];
      const look = (machine) => (random.below(2) ? bot.look(machine) : bot.look(machine) && null);
      const player = new Player(game.machine, { bot: { intervalMs: bot.intervalMs, look } });
      while (!['won', 'lost'].includes(phase(game))) player.run(game.machine.now + 100_000);
      if (phase(game) === 'won') wins++;
    }
    expect(wins).toBeLessThan(10);
  });
});
