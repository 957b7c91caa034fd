import { Driver } from '../../src/check/driver.ts';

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
