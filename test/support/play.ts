import { Driver } from '../../src/check/driver.ts';
import { valuesOf } from '../../src/core/settings.ts';
import { defineCartridge } from '../../src/kit/index.ts';

class Game extends Driver {
  /** Whole games are played, so it looks less often than `waitUntil` does. */
  until(done, limitMs, stepMs = 100) {
    return this.waitUntil(done, limitMs, stepMs);
  }

  pixels() {
    return this.picture().pixels;
  }
}

export const play = (program, options) => new Game(program, options);

/**
 * Plays a game that the test constructs itself, so that it can set up a position through the
 * `controller`'s rules. `program` is the shipped cartridge, which lends its settings and bot.
 */
export function playController(program, { board, start, controls }, options = {}) {
  const values = valuesOf(program.settings(options.set ?? {}));
  const parts = {};
  const cartridge = defineCartridge({
    title: program.title,
    controls,
    board: (seed) => board(seed, values),
    start: (board) => Object.assign(parts, { board, controller: start(board, values) }).controller,
    bot: () => program.bot(values),
  });
  return Object.assign(play(cartridge, { ...options, set: {} }), parts);
}
