import { describe, expect, test } from 'vitest';
import centipede from '../../src/games/centipede/index.ts';
import { play } from '../support/play.ts';
import { cannon, mushrooms, row, segments, shots, stage } from './centipede-stage.ts';

const score = (game) => game.machine.standing.score;
const triangle = (x) => [[x, 62], ...row(63, x - 1, x + 1)];
const at = (x, y) => [[x, y]];

/** Waits for the centipede's next move, and gives the time that it took. */
function stepMs(game) {
  const [before, start] = [String(segments(game)), game.machine.now];
  game.until(() => String(segments(game)) !== before, 1000, 20);
  return (game.machine.now - start) / 1000;
}

describe('the start', () => {
  test('has ten segments in the top left corner and the cannon in the middle, at time 0', () => {
    const game = play(centipede);
    expect(segments(game)).toEqual(row(0, 0, 9));
    expect(cannon(game)).toEqual(triangle(32));
    expect(game.machine.standing).toMatchObject({ phase: 'playing', message: 'Round 1' });
  });

  test('scatters ten mushrooms over rows 1 to 59', () => {
    const fields = Array.from({ length: 150 }, (_, seed) => mushrooms(play(centipede, { seed })));
    expect(new Set(fields.map((field) => field.length))).toEqual(new Set([10]));
    const rows = new Set(fields.flat().map(([, y]) => y));
    expect([Math.min(...rows), Math.max(...rows), rows.size]).toEqual([1, 59, 59]);
    expect(new Set(fields.flat().map(([x]) => x)).size).toBe(64);
  });
});

describe('a centipede', () => {
  test('moves one cell at 200 ms and every 200 ms after', () => {
    const game = play(centipede).wait(200);
    expect(segments(game)).toEqual(row(0, 0, 9));
    expect(segments(game.wait(1))).toEqual(row(0, 1, 10));
    expect(segments(game.wait(199 + 200 * 49))).toEqual(row(0, 50, 59));
    expect(segments(game.wait(1))).toEqual(row(0, 51, 60));
  });

  test('drops and reverses at each edge', () => {
    const right = stage({ segments: row(0, 63, 61) });
    expect(segments(right.wait(200))).toEqual([...row(0, 62, 63), [63, 1]]);
    expect(segments(right.wait(200))).toEqual([[63, 0], ...row(1, 62, 63)]);
    const left = stage({ segments: row(1, 0, 2) });
    expect(segments(left.wait(400))).toEqual([[0, 1], ...row(2, 0, 1)]);
  });

  test('drops at a mushroom, and erases one below it for no points', () => {
    const game = stage({ segments: at(5, 2), mushrooms: [...at(6, 2), ...at(5, 3)] });
    expect(segments(game.wait(200))).toEqual(at(5, 3));
    expect(segments(game.wait(200))).toEqual(at(4, 3));
    expect([mushrooms(game), score(game)]).toEqual([at(6, 2), 0]);
  });

  test('waits while the cell that it wants holds a segment', () => {
    const game = stage({ segments: [...row(3, 4, 6), null, [5, 2]], mushrooms: at(6, 2) });
    expect(segments(game.wait(200))).toEqual([[5, 2], ...row(3, 3, 5)]);
    expect(segments(game.wait(200))).toEqual(row(3, 2, 5));
  });

  test('ends the game on row 60, which prints the score', () => {
    const game = stage({ segments: row(59, 1, 3), mushrooms: at(9, 9), shots: at(9, 10) });
    expect(game.wait(200).machine.status).toBe('running');
    expect(segments(game.wait(1000))).toEqual([...row(59, 0, 1), [0, 60]]);
    expect(game.machine).toMatchObject({
      status: 'ended',
      now: 400_000,
      output: 'Game over. Score: 1\n',
      standing: { phase: 'lost', best: 1, message: 'The centipede reached the bottom.' },
    });
  });

  test('does not end the game if it is shot as it enters row 60', () => {
    const scene = { segments: [[9, 59], null, [0, 0]], mushrooms: at(8, 59), shots: at(9, 61) };
    const game = stage(scene).wait(200);
    expect([game.machine.status, score(game)]).toEqual(['running', 5]);
  });
});

describe('the cannon', () => {
  test('moves one cell a press, within 20 ms, on the arrows or A and D', () => {
    const game = play(centipede, { keys: '21ms:left 300ms:a 500ms:d 700ms:right 900ms:down' });
    expect(cannon(game.wait(41))).toEqual(triangle(31));
    expect(cannon(game.wait(400))).toEqual(triangle(30));
    expect(cannon(game.wait(1000))).toEqual(triangle(32));
  });

  test('stops when a side meets a wall', () => {
    const game = play(centipede, { keys: '0:left+3s 4s:right+5s' });
    expect(cannon(game.wait(4000))).toEqual(triangle(1));
    expect(cannon(game.wait(5000))).toEqual(triangle(62));
  });

  test('repeats a held key after 170 ms and then every 50 ms, through firing', () => {
    for (const fire of ['', '100ms:up 220ms:up+500ms']) {
      const game = play(centipede, { keys: `0:right+1s ${fire}` });
      expect(cannon(game.wait(169))).toEqual(triangle(33));
      expect(cannon(game.wait(12))).toEqual(triangle(34));
      expect(cannon(game.wait(2000))).toEqual(triangle(50));
      expect(shots(game)).toHaveLength(fire ? 2 : 0);
    }
  });

  test('follows the newer of two opposite keys', () => {
    const game = play(centipede, { keys: '0:right+1s 100ms:left+290ms' });
    expect(cannon(game.wait(390))).toEqual(triangle(29));
    expect(cannon(game.wait(1000))).toEqual(triangle(41));
  });

  test('takes all the keys of one tick, in order', () => {
    const game = play(centipede).tap('left', 'up', 'left', 'b').wait(21);
    expect([cannon(game), shots(game)]).toEqual([triangle(30), row(61, 30, 31)]);
  });

  test('forgets a press when the player steps away', () => {
    const game = play(centipede).tap('left', 'up');
    game.player.releaseAll();
    expect([cannon(game.wait(100)), shots(game)]).toEqual([triangle(32), []]);
  });
});

describe('a shot', () => {
  test('appears above the cannon, climbs a cell a step and is gone past row 0', () => {
    const game = stage({ segments: at(0, 2) }, { keys: '50ms:w' });
    expect(shots(game.wait(60))).toEqual(at(32, 61));
    expect(shots(game.wait(140))).toEqual(at(32, 60));
    expect(shots(game.wait(200 * 60))).toEqual(at(32, 0));
    expect(shots(game.wait(200))).toEqual([]);
  });

  test('comes once from a 10 ms tap between two steps', () => {
    expect(shots(play(centipede, { keys: '305ms:up+10ms' }).wait(700))).toEqual(at(32, 59));
  });

  test('waits for the last to leave the muzzle, and for fewer than two on the screen', () => {
    const game = stage({}, { keys: '10ms:up 110ms:up 210ms:up 410ms:up' });
    expect(shots(game.wait(180))).toEqual(at(32, 61));
    expect(shots(game.wait(420))).toEqual([...at(32, 58), ...at(32, 59)]);
  });

  test('destroys a mushroom for 1 point, and frees its place for another', () => {
    const game = stage({ mushrooms: at(7, 20), shots: [...at(7, 21), ...at(7, 22)] }).wait(200);
    expect([mushrooms(game), shots(game), score(game)]).toEqual([[], at(7, 21), 1]);
    expect(shots(game.tap('up').wait(20))).toHaveLength(2);
  });

  test.each([
    ['head', 19, [...row(0, 11, 18), [18, 1]]],
    ['tail', 10, row(0, 12, 20)],
    ['middle', 14, [...row(0, 11, 13), ...row(0, 16, 20), [13, 1]]],
  ])('turns the %s into a mushroom for 5 points', (_, x, survivors) => {
    const game = stage({ segments: row(0, 19, 10), shots: at(x, 1) }).wait(200);
    expect([segments(game), mushrooms(game), shots(game)]).toEqual([survivors, at(x, 0), []]);
    expect(score(game)).toBe(5);
  });

  test('in the middle leaves five going on, and four that drop and head left', () => {
    const game = stage({ segments: row(0, 19, 10), shots: at(14, 1) }).wait(1000);
    expect(segments(game)).toEqual([...row(0, 20, 24), ...row(1, 9, 12)]);
  });

  test("that splits a turning centipede leaves each part to its row's direction", () => {
    const turning = [...row(1, 61, 63), ...row(0, 63, 57)];
    const game = stage({ segments: turning, shots: at(59, 1) });
    expect(segments(game.wait(200))).toEqual([
      [58, 0],
      ...row(0, 61, 63),
      [58, 1],
      ...row(1, 60, 63),
    ]);
    expect(segments(game.wait(200))).toEqual([...row(0, 62, 63), ...row(1, 57, 63)]);
  });

  test('hits a segment that it would swap cells with', () => {
    const scene = { segments: [[20, 10], null, [0, 0]], mushrooms: at(21, 10), shots: at(20, 11) };
    const game = stage(scene).wait(200);
    expect([mushrooms(game), shots(game), score(game)]).toEqual([row(10, 20, 21), [], 5]);
  });

  test('hits a head that enters its cell, and the rest move only once', () => {
    const game = stage({ segments: row(4, 19, 17), shots: at(20, 5) }).wait(200);
    expect([segments(game), mushrooms(game)]).toEqual([row(4, 18, 19), at(20, 4)]);
    expect([shots(game), score(game)]).toEqual([[], 5]);
  });
});

describe('a new round', () => {
  test('comes once when two shots take the last two segments together', () => {
    const scene = { segments: row(10, 21, 20), shots: row(11, 20, 21), mushrooms: at(40, 40) };
    const game = stage(scene).wait(200);
    expect([score(game), segments(game)]).toEqual([110, row(0, 0, 9)]);
    expect(mushrooms(game)).toHaveLength(3 + 5);
    expect(mushrooms(game)).toEqual(expect.arrayContaining([...row(10, 20, 21), [40, 40]]));
    expect(game.machine.standing.message).toBe('Round 2');
    expect([stepMs(game), stepMs(game)]).toEqual([180, 180]);
  });

  test('erases a mushroom or a shot under the new centipede, for no points', () => {
    const shotsUp = [...at(20, 11), ...at(5, 1)];
    const game = stage({ segments: at(20, 10), shots: shotsUp, mushrooms: at(3, 0) }).wait(200);
    expect(segments(game.wait(180))).toEqual(row(0, 1, 10));
    expect([mushrooms(game).length, shots(game), score(game)]).toEqual([1 + 5, [], 105]);
  });

  test('adds only as many mushrooms as there are dark cells', () => {
    const full = Array.from({ length: 59 }, (_, y) => row(y + 1, 0, 63)).flat();
    const free = full.splice(20, 3);
    const game = stage({ segments: at(21, 0), shots: [free[1]], mushrooms: full }).wait(200);
    expect([mushrooms(game).length, score(game)]).toEqual([59 * 64 + 1, 105]);
  });

  test.each([
    [3, 160],
    [10, 20],
    [15, 20],
  ])('number %i steps shots and centipedes every %i ms', (round, ms) => {
    const game = stage({ round, shots: at(50, 50) });
    expect([stepMs(game), stepMs(game), shots(game)]).toEqual([ms, ms, at(50, 48)]);
  });
});

test('firing, each kind of hit, a new round and the end all have their own sound', () => {
  const sounds = [
    stage({}).tap('up'),
    stage({ mushrooms: at(9, 9), shots: at(9, 10) }),
    stage({ segments: row(8, 9, 8), shots: at(9, 9) }),
    stage({ segments: at(9, 8), shots: at(9, 9) }),
    stage({ segments: at(0, 59) }),
  ].map((game) =>
    String(
      game
        .wait(200)
        .machine.notes(0)
        .map(({ pitch }) => pitch),
    ),
  );
  expect(new Set(sounds.filter(Boolean)).size).toBe(5);
});
