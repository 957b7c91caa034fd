import { parseKeyScript } from '../../src/core/key-script.ts';
import { msToTicks } from '../../src/core/machine.ts';
import { Player } from '../../src/core/player.ts';
import { valuesOf } from '../../src/core/settings.ts';

/** Starts a program for a test to play. Times are in milliseconds. */
export function play(program, { set = {}, seed = 1, keys = '', bot = false } = {}) {
  const settings = valuesOf(program.settings(set));
  const machine = program.start(settings, seed);
  const script = parseKeyScript(keys, machine.controls);
  const player = new Player(machine, { script, bot: bot ? program.bot(settings) : undefined });
  const game = {
    machine,
    player,
    wait(ms) {
      player.run(machine.now + msToTicks(machine, ms));
      return game;
    },
    /** Waits in steps of `stepMs` until `done()`, and says whether that came in time. */
    until(done, limitMs, stepMs = 100) {
      for (let ms = 0; ms < limitMs && !done(); ms += stepMs) game.wait(stepMs);
      return done();
    },
    /** Presses and releases each control in turn, with no time between. */
    tap(...controls) {
      for (const control of controls) {
        player.press(control);
        player.release(control);
      }
      return game;
    },
    /** A copy of the device's picture. */
    pixels: () => machine.screen().pixels.slice(),
  };
  return game;
}
