import type { Diagnostic } from '../../core/diagnostic.ts';
import { drawing } from '../../kit/work.ts';

/**
 * One call into a game may take this many steps, which is a few seconds' work at most. A step is an
 * iteration of a loop, or a strip or row drawn. No clock is read, so every computer stops alike.
 */
const MAX_STEPS = 50_000_000;
/** Calls count too, for the loop that spends its time in `some` or `map`. */
const CALL_STEPS = 1 / 8;
const ITERATIONS_PER_NOTICE = 32;

/**
 * For a host that runs games on its own thread, and so has no other way to stop one. `pass` differs
 * for each pass of any game, and `explain` places a message at the loop that is running.
 */
export const loopObserver: {
  notify?: (pass: number, explain: (message: string) => Diagnostic) => void;
} = {};
let passes = 0;

/** Stops a pass of a game that does not end, by throwing from within the loop that is to blame. */
export class LoopWatchdog {
  /** Each of the game's functions adds to this itself, which is quicker than a call. */
  readonly count = { calls: 0 };
  #iterations = 0;
  readonly #currentPass: () => number;
  readonly #explain: (message: string) => Diagnostic;
  #pass: number | null = null;
  #passBegan = 0;
  #hungAt: number | null = null;

  constructor(currentPass: () => number, explain: (error: Error) => Diagnostic) {
    this.#explain = (message) => explain(new Error(message));
    this.#currentPass = currentPass;
  }

  reset(): void {
    this.#pass = null;
  }

  /** Returns the step count at the loop's start, which `iterate` takes. */
  beginLoop(): number {
    const steps = this.#iterations + this.count.calls * CALL_STEPS + drawing.steps;
    const pass = this.#currentPass();
    if (pass !== this.#pass) {
      [this.#pass, this.#passBegan, this.#hungAt] = [pass, steps, null];
      passes++;
    }
    return steps;
  }

  iterate(began: number): void {
    this.#iterations++;
    // A generator's loop may go on in a later pass than it began in.
    const steps = this.beginLoop();
    if (this.#iterations % ITERATIONS_PER_NOTICE === 0)
      loopObserver.notify?.(passes, this.#explain);
    if (steps - this.#passBegan <= MAX_STEPS) return;
    this.#hungAt ??= steps;
    // A loop that began recently is nested in the endless one, so wait to blame the outer loop.
    const half = MAX_STEPS / 2;
    if (began > this.#passBegan + half && steps < this.#hungAt + half) return;
    throw new Error(
      'This loop does not end.\nloop() is called again and again: do one step in it, and return.',
    );
  }
}
