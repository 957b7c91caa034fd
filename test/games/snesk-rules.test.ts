import { describe, expect, test } from 'vitest';
import { Colour } from '../../src/games/snesk/palette.ts';
import { addGhost, arrange, begin, circle, SQUARE } from './snesk-support.ts';

/** A straight snake that heads right, head first. */
const row = (x, y, length) => Array.from({ length }, (_, i) => [x - i, y]);
/** Cells from text such as "5,4 4,4". */
const cells = (text) => text.split(' ').map((cell) => cell.split(',').map(Number));

describe('a new game', () => {
  test('has 7 lives, a minute, length 10, 8 rocks, 12 flags and 2 ghosts', () => {
    const game = begin();
    expect(game.machine.screen()).toMatchObject({ look: 'pixels', width: 320, height: 180 });
    expect(game.snake()).toEqual(row(20, 10, 10).reverse());
    expect(game.head()).toEqual([20, 10]);
    expect(['rock', 'flag', 'ghost'].map((name) => game.all(name).length)).toEqual([8, 12, 2]);
    expect(game.strip()).toEqual({
      lives: 7,
      seconds: 60,
      taken: 0,
      goal: 12,
      score: 115,
      charges: [],
    });
    expect(game.machine.standing).toMatchObject({ phase: 'playing', score: 115 });
  });

  test('lies on a chequerboard', () => {
    const game = begin();
    const [a, b, c] = [21, 22, 23].map((x) => game.dots(x, 10));
    expect(a).not.toEqual(b);
    expect(a).toEqual(c);
    expect(game.dots(21, 9)).toEqual(b);
  });

  test.each([
    ['easy', 140, 90],
    ['normal', 100, 60],
    ['hard', 70, 40],
  ])('on %s steps every %i ms and has %i s', (difficulty, ms, seconds) => {
    const game = begin({ set: { difficulty } });
    expect(game.strip().seconds).toBe(seconds);
    expect(game.wait(7 * ms - 10).head()).toEqual([26, 10]);
    expect(game.wait(10).head()).toEqual([27, 10]);
  });
});

describe('steering', () => {
  test('a fast U-turn takes two steps', () => {
    expect(arrange().tap('up', 'left').path(2)).toEqual(cells('5,4 4,4'));
  });

  test.each([2, 3, 10])('a snake of %i cannot reverse', (length) => {
    expect(
      arrange({ snake: row(12, 5, length) })
        .tap('left')
        .path(1),
    ).toEqual([[13, 5]]);
  });

  test('mashing keeps only two turns', () => {
    const game = arrange().tap('down', 'right', 'down', 'right', 'down', 'right');
    expect(game.path(4)).toEqual(cells('5,6 6,6 7,6 8,6'));
  });

  test('going straight on or back takes no place in the queue', () => {
    const game = arrange().tap('right', 'left', 'up', 'up', 'down', 'left');
    expect(game.path(2)).toEqual(cells('5,4 4,4'));
  });

  test('a press just before a step acts in that step', () => {
    expect(arrange().wait(89).tap('up').wait(2).head()).toEqual([5, 4]);
  });

  test('a key that repeats changes no speed and delays no turn', () => {
    const game = arrange();
    for (let i = 0; i < 30; i++) {
      game.machine.input({ type: 'press', control: 'right' });
      game.wait(1000 / 30);
    }
    expect(game.head()).toEqual([15, 5]);
    expect(game.tap('up').path(1)).toEqual([[15, 4]]);
  });

  test('stepping away forgets turns, read or not', () => {
    const game = arrange().tap('up').wait(20).tap('down');
    game.player.releaseAll();
    expect(game.path(2)).toEqual(cells('6,5 7,5'));
  });

  test('pausing forgets turns', () => {
    expect(arrange().tap('up', 'start').wait(50).tap('a').wait(10).path(1)).toEqual([[6, 5]]);
  });
});

describe('the tail', () => {
  const coil = cells('1,1 1,2 2,2 2,1');

  test('may be chased', () => {
    const game = arrange({ snake: coil }).tap('right');
    expect(game.path(1)).toEqual([[2, 1]]);
    expect(game.snake()).toHaveLength(4);
    expect(game.strip().lives).toBe(7);
  });

  test.each([
    ['while growth is pending', { snake: coil, growth: 1 }],
    ['with a fifth segment', { snake: [...coil, [2, 0]] }],
  ])('is bitten %s, and the snake stays whole', (_, scene) => {
    const game = arrange(scene).tap('right').wait(100);
    expect(game.text()).toContain('YOU BIT YOURSELF');
    expect(game.head()).toEqual([1, 1]);
    expect(game.snake()).toHaveLength(scene.snake.length);
  });
});

describe('a crash', () => {
  test.each([
    ['HIT THE EDGE', 'You hit the edge.', { snake: row(39, 5, 3) }, [39, 5]],
    ['HIT A ROCK', 'You hit a rock.', { rocks: [[6, 5]] }, [6, 5]],
    ['RAN INTO A GHOST', 'You ran into a ghost.', { ghosts: [[6, 5]] }, [6, 5]],
  ])('says %s, lights the place and costs a life', (text, message, scene, place) => {
    const game = arrange(scene);
    const before = game.snake();
    game.wait(100);
    expect(game.text()).toContain(text);
    expect(game.machine.standing.message).toBe(message);
    expect(game.dots(...place)).toContain(Colour.alarm);
    expect(game.snake()).toEqual(before);
    expect(game.strip().lives).toBe(6);
  });

  test.each([
    ['up', 6],
    ['down', 16],
  ])('comes at the edge going %s too', (direction, steps) => {
    const game = arrange().tap(direction);
    expect(game.wait(100 * steps - 10).strip().lives).toBe(7);
    expect(game.wait(10).strip().lives).toBe(6);
  });

  test('loses the charges, ignores a late turn, and waits at the centre, off the clock', () => {
    const game = arrange({ portal: [6, 5], bite: [7, 5], rocks: [[8, 5]] }).wait(200);
    expect(game.strip().charges).toEqual(['portal', 'bite']);
    game.wait(150).tap('up').wait(60_000);
    expect(game.strip()).toMatchObject({ lives: 6, seconds: 60, charges: [] });
    expect(game.snake()).toEqual(row(20, 10, 3).reverse());
    expect(game.text()).toMatch(/HIT A ROCK.*STEER TO SET OFF/s);
    expect(game.tap('down').wait(10).path(2)).toEqual(cells('20,11 20,12'));
  });

  test('keeps the length of a long snake, which grows back from the centre', () => {
    const game = arrange({ snake: row(39, 5, 15) }).wait(1000);
    expect(game.strip().score).toBe(Math.floor(1.5 * (6 + 60 + 15)));
    expect(game.tap('a').wait(810).snake()).toHaveLength(15);
  });

  test('comes when the head and a ghost would swap cells', () => {
    const game = arrange().wait(90);
    game.rules.elapsedMs = 220;
    addGhost(game, [6, 5]);
    expect(game.wait(10).text()).toContain('RAN INTO A GHOST');
  });
});

describe('power-ups', () => {
  test('grow adds 3 by holding the tail still', () => {
    const game = arrange({ grow: [6, 5] });
    expect(game.wait(300).snake()).toEqual(row(8, 5, 6).reverse());
    expect(game.wait(100).snake()).toEqual(row(9, 5, 6).reverse());
    expect(game.strip().score).toBe(Math.floor(1.5 * (7 + 60 + 6)));
  });

  test('grow stops at 100, and the ring goes on turning', () => {
    const snake = [
      ...row(19, 5, 19),
      ...row(40, 6, 40)
        .reverse()
        .map(([x, y]) => [x - 1, y]),
    ];
    snake.splice(19, 0, [0, 5]);
    snake.push(...row(39, 7, 39));
    const game = arrange({ snake, grow: [20, 5] });
    expect(game.snake()).toHaveLength(99);
    for (let i = 0; i < 10; i++) expect(game.wait(100).snake()).toHaveLength(100);
  });

  test.each([
    [10, 7],
    [4, 2],
    [2, 2],
  ])('shrink takes a snake of %i to %i', (from, to) => {
    const game = arrange({ snake: row(12, 5, from), shrink: [13, 5] });
    expect(game.wait(100).snake()).toEqual(row(13, 5, to).reverse());
  });

  test.each([
    [
      'right',
      [
        [38, 5],
        [37, 5],
      ],
      [39, 5],
      [0, 5],
    ],
    [
      'left',
      [
        [1, 5],
        [2, 5],
      ],
      [0, 5],
      [39, 5],
    ],
    [
      'up',
      [
        [5, 1],
        [5, 2],
      ],
      [5, 0],
      [5, 20],
    ],
    [
      'down',
      [
        [5, 19],
        [5, 18],
      ],
      [5, 20],
      [5, 0],
    ],
  ])('a portal crosses the %s edge, once', (_, snake, portal, exit) => {
    const game = arrange({ snake, portal }).wait(100);
    expect(game.strip().charges).toEqual(['portal']);
    expect(game.path(1)).toEqual([exit]);
    expect(game.strip()).toMatchObject({ lives: 7, charges: [] });
  });

  test('a ghost power-up eats exactly one ghost, and a second does not stack', () => {
    const game = arrange({ bite: [6, 5], round: 1 }).wait(100);
    game.rules.powerUps.add(3, 5 * 40 + 7);
    game.wait(190);
    addGhost(game, [8, 5]);
    addGhost(game, [9, 5]);
    expect(game.wait(10).strip()).toMatchObject({ lives: 7, taken: 1, charges: [] });
    expect(game.all('ghost')).toEqual([[9, 5]]);
    expect(game.wait(100).strip().lives).toBe(6);
  });

  test('charges change the shapes of the snake, not only its colours', () => {
    const looks = (scene) => {
      const game = arrange(scene).wait(400);
      const shades = game.dots(8, 5).map((dot) => (dot > Colour.black ? dot % 3 : -1));
      return { head: game.shape(9, 5), body: shades, ink: game.ink(8, 5) };
    };
    const [plain, portal, bite] = [{}, { portal: [6, 5] }, { bite: [6, 5] }].map(looks);
    expect([plain.ink, portal.ink, bite.ink]).toEqual(['body', 'portalBody', 'biteBody']);
    expect(portal.body).not.toEqual(plain.body);
    expect(bite.head).not.toBe(plain.head);
  });

  test('one lasts 8 s, and blinks for the last 2', () => {
    const game = arrange({ snake: SQUARE, grow: [20, 10] });
    let seen = '';
    circle(game, 80, () => {
      seen += { grow: '#', dim: '-' }[game.ink(20, 10)] ?? ' ';
    });
    expect(seen).toBe(`${'#'.repeat(59)}${'--##'.repeat(5)} `);
  });

  test('all four kinds appear within seconds, and a hunt is never long without a red one', () => {
    const kinds = new Set();
    let withoutRed = 0;
    const game = arrange({ snake: SQUARE, round: 1 });
    circle(game, 200, (ms) => {
      if (ms % 500 !== 0) return;
      const found = game.powerUps();
      for (const kind of found) kinds.add(kind);
      withoutRed = found.includes('bite') ? 0 : withoutRed + 500;
      expect(withoutRed).toBeLessThanOrEqual(2000);
    });
    expect(kinds.size).toBe(4);
  });
});

describe('rounds', () => {
  test('Collect adds a ghost every 4 s up to 12, and is lost when time runs out', () => {
    const game = arrange({ snake: SQUARE });
    circle(game, 599, (ms) => {
      if (ms % 4000 !== 0 && ms % 4000 !== 3900) return;
      expect(game.all('ghost')).toHaveLength(Math.min(12, Math.floor(ms / 4000)));
    });
    expect(game.strip()).toMatchObject({ seconds: 1, lives: 7 });
    circle(game, 1);
    expect(game.text()).toContain('OUT OF TIME');
    expect(game.machine.standing).toMatchObject({ phase: 'lost', message: 'You ran out of time.' });
  });

  test('a ghost wanders one cell every 230 ms', () => {
    const game = arrange({ ghosts: [[20, 15]] });
    let [[x, y]] = game.all('ghost');
    for (let move = 0; move < 12; move++) {
      expect(game.wait(220).all('ghost')).toEqual([[x, y]]);
      const [[toX, toY]] = game.wait(10).all('ghost');
      expect(Math.abs(toX - x) + Math.abs(toY - y)).toBe(1);
      [x, y] = [toX, toY];
    }
  });

  test('a ghost enters only empty cells', () => {
    const scene = { rocks: [[38, 20]], flags: [[39, 19]], ghosts: [[39, 20]], snake: SQUARE };
    const game = circle(arrange(scene), 30);
    expect([game.ink(38, 20), game.ink(39, 19), game.ink(39, 20)]).toEqual([
      'rock',
      'flag',
      'ghost',
    ]);
  });

  test('the last flag leads to Hunt: 90 s, 8 ghosts, no flags, the same lives and length', () => {
    const game = arrange({ flags: row(17, 5, 12) });
    expect(game.wait(1100).strip().taken).toBe(11);
    game.wait(100).tap('up').wait(5000);
    expect(game.text()).toContain('Eat every ghost');
    game.tap('a').wait(10);
    expect(game.strip()).toMatchObject({ lives: 7, seconds: 90, taken: 0, goal: 8 });
    expect(['rock', 'flag', 'ghost'].map((name) => game.all(name).length)).toEqual([8, 0, 8]);
    expect(game.snake()).toHaveLength(3);
  });

  test('Hunt adds no ghosts, and is lost after 90 s', () => {
    const game = circle(arrange({ snake: SQUARE, round: 1, ghosts: [[30, 15]] }), 899);
    expect(game.all('ghost')).toHaveLength(1);
    expect(circle(game, 1).machine.standing.phase).toBe('lost');
  });

  test('a ghost eaten in Collect does not count as a flag', () => {
    const game = arrange({ bite: [6, 5], ghosts: [[7, 5]] }).wait(200);
    expect(game.all('ghost')).toEqual([]);
    expect(game.strip()).toMatchObject({ lives: 7, taken: 0 });
  });
});
