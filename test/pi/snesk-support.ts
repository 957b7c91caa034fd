import { Colour } from '../../src/games/snesk/palette.ts';
import { DIRECTIONS, DX, DY } from '../../src/kit/index.ts';
import { withPictureReaders } from '../games/snesk-support.ts';
import { play } from '../support/play.ts';

/** Boots a build of the C SNESK to its title. Nothing here looks at more than the picture. */
export function boot(program, options = {}) {
  const game = withPictureReaders(play(program, options).wait(300));
  return Object.assign(game, {
    /** Lets time pass, and then the drawing finish. */
    after(ms) {
      let last = game.wait(ms).picture();
      while (!last.equals(game.wait(1).picture())) last = game.picture();
      return game;
    },
    push: (button) => game.press(button, 70).after(130),
    /** Runs to the snake's next step or crash. */
    step() {
      const [x, y] = game.head();
      const before = String(game.dots(x, y));
      for (let i = 0; i < 30 && String(game.dots(x, y)) === before; i++)
        game.wait(10).machine.screen();
      return game.after(0);
    },
    /** Steers round everything else to the nearest cell that is wanted, and into it. */
    seek(wanted) {
      for (let steps = 0; steps < 400; steps++) {
        const { direction, distance } = route(game, wanted);
        game.tap(direction).step();
        if (distance === 1) return game;
      }
      throw new Error('The snake never got there.');
    },
    take: (ink) => game.seek((x, y) => game.ink(x, y) === ink),
    /** Runs into a ghost, which may dodge a few times first. */
    ramGhost() {
      const state = () => String([game.strip().lives, game.strip().charges]);
      for (const before = state(); state() === before; ) game.take('ghost');
      return game;
    },
    /** Takes a step that keeps clear of everything. */
    idle: () => game.tap(route(game, () => false, 5).direction).step(),
  });
}

/** A game whose snake has just taken its first step. */
export const setOff = (program, options) =>
  boot(program, options).push('start').tap('a').after(90).step();

/** The first move of the shortest way. With nowhere to go, it heads for the farthest free cell. */
function route(game, wanted, reach = Infinity) {
  const [x, y] = game.head();
  const queue = [{ x, y, distance: 0 }];
  const seen = new Set([`${x},${y}`]);
  for (const from of queue) {
    for (const [way, name] of DIRECTIONS.entries()) {
      const [x, y] = [from.x + DX[way], from.y + DY[way]];
      if (x < 0 || x >= 40 || y < 0 || y >= 21 || seen.has(`${x},${y}`)) continue;
      seen.add(`${x},${y}`);
      const to = { x, y, direction: from.direction ?? name, distance: from.distance + 1 };
      if (wanted(x, y)) return to;
      if (to.distance <= reach && !game.ink(x, y)) queue.push(to);
    }
  }
  return { direction: queue.at(-1).direction };
}

/** Lets the program's bot play until it wins or loses, and gives the last screen's text. */
export function playToTheEnd(game) {
  // Of all the panels, only those of a win or a loss reach column 7 without the legend's column 4.
  const isPanel = (x) => [2, 18].some((y) => game.dots(x, y).includes(Colour.panel));
  const isOver = () =>
    game.machine.screen() && isPanel(7) && !isPanel(4) && /AGAIN/.test(game.after(0).text());
  game.waitUntil(isOver, 200_000, 200);
  return game.text();
}
