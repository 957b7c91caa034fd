import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { E, Ks0108, RS, RW } from '../../src/devices/displays/ks0108.ts';
import { SnakeGame } from '../../src/games/snake/controller.ts';
import snake from '../../src/games/snake/index.ts';
import { DOWN, drawNumber, drawText, LcdBoard, RIGHT, UP } from '../../src/kit/index.ts';
import { machineContract } from '../support/contract.ts';
import { play, playController } from '../support/play.ts';
import { readField } from '../support/snake-picture.ts';

const STEP = 200;
const cellOf = (text) => text.split(',').reduce((x, y) => Number(y) * 16 + Number(x));

/** A game just after its start. Each wait of a step then holds exactly one move. */
function started(options = {}) {
  const game = play(snake, options).tap('start').wait(1);
  return Object.assign(game, { field: () => readField(game.pixels(), options.set?.grid) });
}

const withController = (options) =>
  playController(
    snake,
    { board: (seed) => new LcdBoard(seed), start: (board, values) => new SnakeGame(board, values) },
    options,
  );

/** A game with its snake, head first, and food put in place. */
function arranged(cells, heading, food, seed = 1) {
  const game = withController({ seed }).tap('start').wait(1);
  game.controller.rules.setUp(cells.map(cellOf), heading, food && cellOf(food));
  game.controller.redraw();
  return Object.assign(game, { field: () => readField(game.pixels()) });
}

const usual = () => arranged(['5,5', '4,5', '3,5'], RIGHT, '15,15');

/** The cells that light up in each of the next steps. */
function heads(game, steps) {
  return Array.from({ length: steps }, () => {
    const before = game.field().snake;
    game.wait(STEP);
    return game.field().snake.find((cell) => !before.includes(cell));
  });
}

/** A walk over the whole field, row by row, that starts in the top left corner. */
const WALK = Array.from(
  { length: 256 },
  (_, i) => `${(i >> 4) % 2 ? 15 - (i % 16) : i % 16},${i >> 4}`,
);

/** Records each transfer on the LCD's pins. */
function watchLcd() {
  const transfers = [];
  const { drive } = Ks0108.prototype;
  Ks0108.prototype.drive = function (pins, data) {
    if (pins & E) transfers.push(pins & (RS | RW));
    drive.call(this, pins, data);
  };
  onTestFinished(() => {
    Ks0108.prototype.drive = drive;
  });
  return transfers;
}

/** Whether the right half of the LCD shows what `draw` draws, in either polarity, anywhere. */
function panelShows(game, draw, width) {
  const wanted = new Uint8Array(width);
  draw({ width, height: 8, column: (x, _, bits) => wanted.set([bits], x) });
  const pixels = game.pixels();
  const column = (x, y) =>
    [0, 1, 2, 3, 4, 5, 6].reduce((bits, i) => bits | (pixels[(y + i) * 128 + x] << i), 0);
  for (let y = 0; y <= 57; y++) {
    for (let x = 64; x <= 128 - width; x++) {
      const matches = (flip) => wanted.every((bits, i) => (column(x + i, y) ^ flip) === bits);
      if (matches(0) || matches(0x7f)) return true;
    }
  }
  return false;
}
const shows = (game, text) =>
  panelShows(game, (to) => drawText(to, text, 0, 0, 1), text.length * 8);

machineContract('Snake', snake, { opening: ['start'] });
machineContract('Snake on a write-only LCD', snake, {
  opening: ['a'],
  choices: { lcd: 'write-only', grid: 8, level: 2 },
});

describe('the rules', () => {
  test.each(['start', 'a'])('the title waits for %s', (control) => {
    const game = play(snake);
    const title = game.pixels();
    expect(game.tap('up').wait(5000).pixels()).toEqual(title);
    expect(readField(game.tap(control).pixels()).snake).toEqual(['5,8', '6,8', '7,8']);
  });

  test('grid=8 has cells of 8 dots', () => {
    const game = started({ set: { grid: 8 } });
    expect(game.field().snake).toEqual(['1,4', '2,4', '3,4']);
    expect(heads(game, 2)).toEqual(['4,4', '5,4']);
  });

  test('each level has a shorter step, from 1 s to 0.1 s', () => {
    const periods = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => {
      const game = started({ set: { level } });
      game.until(() => game.field().snake.includes('8,8'), 2000, 5);
      return game.machine.now / 1000 - 1;
    });
    expect([periods[0], periods[5], periods[8]]).toEqual([1000, 200, 100]);
    expect(periods).toEqual([...new Set(periods)].sort((a, b) => b - a));
  });

  test('only the timer interrupt moves the snake', () => {
    const game = usual();
    game.board.timer.stopInterrupt();
    expect(heads(game.tap('up'), 3)).toEqual([undefined, undefined, undefined]);
  });

  test('eating grows by one and scores, and new food comes at the next step', () => {
    const game = arranged(['5,5', '4,5', '3,5'], RIGHT, '6,5').wait(STEP);
    expect(game.field()).toEqual({ snake: ['3,5', '4,5', '5,5', '6,5'], food: [] });
    expect(panelShows(game, (to) => drawNumber(to, 1, 3, 0, 0, 1), 24)).toBe(true);
    expect(game.machine.notes(1000).length).toBeGreaterThan(0);
    game.wait(STEP);
    expect(game.field().snake).toEqual(['4,5', '5,5', '6,5', '7,5']);
    expect(game.field().food).toHaveLength(1);
  });

  test('a wall kills, the whole snake stays in view, and Start retries at once', () => {
    const game = usual().wait(11 * STEP);
    expect(game.machine.standing).toMatchObject({ phase: 'lost', message: 'You hit the wall.' });
    expect(game.wait(5000).field().snake).toEqual(['13,5', '14,5', '15,5']);
    expect(shows(game, 'WALL')).toBe(true);
    expect(game.tap('start').field().snake).toEqual(['5,8', '6,8', '7,8']);
    expect(shows(game, 'WALL')).toBe(false);
  });

  test('the panel shows the best score that was handed in, and the level', () => {
    const game = started({ set: { best: 47, level: 3 } });
    expect(['047', 'BEST', '3', 'LEVEL'].filter((text) => !shows(game, text))).toEqual([]);
  });

  test('Start pauses, and drops the queued turns', () => {
    const game = usual().tap('up', 'start').wait(60_000);
    expect(game.field().snake).toEqual(['3,5', '4,5', '5,5']);
    expect(shows(game, 'PAUSED')).toBe(true);
    expect(heads(game.tap('start').wait(1), 1)).toEqual(['6,5']);
  });

  test("a host's pause drops the queued turns too", () => {
    const game = usual().tap('up');
    game.player.releaseAll();
    expect(heads(game, 1)).toEqual(['6,5']);
  });
});

describe('the feel', () => {
  test('a fast U-turn takes two steps', () => {
    expect(heads(usual().tap('up', 'left'), 2)).toEqual(['5,4', '4,4']);
  });

  test('reversing is ignored, and takes no place in the queue', () => {
    expect(heads(usual().tap('left'), 1)).toEqual(['6,5']);
    expect(heads(usual().tap('left', 'right', 'up', 'down', 'left'), 2)).toEqual(['5,4', '4,4']);
  });

  test('mashing queues two turns at most', () => {
    const game = usual().tap('down', 'right', 'down', 'right', 'down', 'right');
    expect(heads(game, 4)).toEqual(['5,6', '6,6', '7,6', '8,6']);
  });

  test('a press just before a step acts in that step', () => {
    expect(
      usual()
        .wait(STEP - 1)
        .tap('up')
        .wait(1)
        .field().snake,
    ).toContain('5,4');
  });

  test('the head may take the cell that the tail is leaving', () => {
    const game = arranged(['1,1', '1,2', '2,2', '2,1'], UP, '15,15');
    for (let lap = 0; lap < 25; lap++) {
      for (const turn of ['right', 'down', 'left', 'up']) {
        expect(game.tap(turn).wait(STEP).field().snake).toEqual(['1,1', '2,1', '1,2', '2,2']);
      }
    }
    expect(game.machine.standing.phase).toBe('playing');
  });

  test('the smallest bite kills, with five segments drawn', () => {
    const game = arranged(['1,1', '1,2', '2,2', '2,1', '2,0'], UP, '15,15').tap('right').wait(STEP);
    expect(game.machine.standing).toMatchObject({ phase: 'lost', message: 'You bit yourself.' });
    expect(game.field().snake).toHaveLength(5);
    expect(shows(game, 'BODY')).toBe(true);
  });

  test('eating the last free cell wins', () => {
    const game = arranged(WALK.slice(0, 255).reverse(), DOWN).tap('left').wait(STEP);
    expect(game.machine.standing.phase).toBe('won');
    expect(game.field().snake).toHaveLength(256);
  });

  test('with three cells free, food lands on one of them and stays lit', () => {
    const places = new Set();
    const game = arranged(WALK.slice(0, 253).reverse(), DOWN).tap('left');
    const start = game.machine.save();
    for (let seed = 0; seed < 1000; seed++) {
      game.machine.restore(start);
      game.board.random.seed(seed);
      const { snake, food } = game.wait(STEP).field();
      expect(snake.length + food.length).toBe(254);
      places.add(food[0] ?? 'eaten');
    }
    expect([...places].sort()).toEqual(['0,15', '1,15', 'eaten']);
  });

  test('a new snake survives 8 steps straight ahead', { tags: ['slow'] }, () => {
    for (let seed = 0; seed < 1000; seed++) {
      expect(started({ seed }).wait(8 * STEP).machine.standing.phase).toBe('playing');
    }
  });

  test('a repeating key changes no speed, and delays no turn', () => {
    const game = usual();
    for (let i = 0; i < 30; i++) game.tap('right').wait(1000 / 30);
    expect(game.field().snake).toEqual(usual().wait(1000).field().snake);
    expect(heads(game.tap('up'), 1)).toEqual(['10,4']);
  });
});

describe('the LCD', () => {
  test.each([16, 8])(
    'the bot fills a grid of %i, and no plain step writes over 16 bytes',
    { tags: ['slow'] },
    (grid) => {
      const transfers = watchLcd();
      const game = withController({ set: { grid }, bot: true });
      const { standing } = game.machine;
      game.until(() => standing.phase === 'playing', 5000, 1);
      let most = 0;
      for (let step = 0; standing.phase === 'playing' && step < 40_000; step++) {
        const [score, hadFood] = [standing.score, game.controller.rules.food >= 0];
        transfers.length = 0;
        game.wait(STEP);
        const writes = transfers.filter((pins) => pins === RS).length;
        if (hadFood && standing.score === score) most = Math.max(most, writes);
      }
      expect(standing.phase).toBe('won');
      expect(readField(game.pixels(), grid).snake).toHaveLength(grid * grid);
      expect(most).toBeGreaterThan(0);
      expect(most).toBeLessThanOrEqual(16);
    },
  );

  test('the bot wins on other seeds too', { tags: ['slow'] }, () => {
    for (let seed = 2; seed < 30; seed++) {
      const game = play(snake, { set: { grid: 8, level: 9 }, bot: true, seed });
      game.until(() => ['won', 'lost'].includes(game.machine.standing.phase), 600_000);
      expect(game.machine.standing.phase).toBe('won');
    }
  });

  test('a readable module is read back, and a write-only one never', () => {
    const transfers = watchLcd();
    started({ set: { lcd: 'write-only' } }).wait(1000);
    expect(transfers).not.toContain(RS | RW);
    started().wait(1000);
    expect(transfers).toContain(RS | RW);
  });

  test('drawing by differences equals a full redraw, on both modules', { tags: ['slow'] }, () => {
    const key = fc.constantFrom('up', 'down', 'left', 'right', null, null);
    const keys = fc.array(key, { minLength: 60, maxLength: 60 });
    fc.assert(
      fc.property(fc.integer(), fc.constantFrom(16, 8), keys, (seed, grid, keys) => {
        // The bot grows a snake worth testing; the random keys then take over.
        const grown = play(snake, { seed, set: { grid }, bot: true }).wait(30_000).machine.save();
        const game = withController({ set: { grid } });
        game.machine.restore(grown);
        const twins = ['readable', 'write-only'].map((lcd) =>
          started({ seed, set: { grid, lcd } }),
        );
        for (const key of keys) {
          for (const each of [game, ...twins]) {
            if (key) each.tap(key);
            if (each.wait(STEP).machine.standing.phase !== 'playing') each.tap('start');
          }
          expect(Buffer.compare(twins[0].pixels(), twins[1].pixels())).toBe(0);
          const [drawn, state] = [game.pixels(), game.machine.save()];
          game.controller.redraw();
          expect(Buffer.compare(game.pixels(), drawn)).toBe(0);
          game.machine.restore(state);
        }
      }),
      { seed: 1, numRuns: 25 },
    );
  });
});
