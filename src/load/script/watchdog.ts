/** One call into a game may go round its loops this many times, and for this long by the
 * wall clock, which is less than hosts wait before they give a program up. */
const MAX_TURNS = 50_000_000;
const MAX_BUSY_MS = 1500;
const TURNS_A_LOOK = 256;
/** A longer gap between two looks at the clock is a breakpoint, or a computer asleep. */
const MAX_GAP_MS = 500;

/** Stops a pass of a game that does not end, by throwing from within the loop that is to blame. */
export class Watchdog {
  /** How many times any loop has gone round. */
  turns = 0;
  readonly #currentPass: () => number;
  #pass: number | null = null;
  #firstTurn = 0;
  #lookedAt = 0;
  #busyMs = 0;
  #hungAt: number | null = null;

  constructor(currentPass: () => number) {
    this.#currentPass = currentPass;
  }

  reset(): void {
    this.#pass = null;
    this.#hungAt = null;
  }

  /** `since` is what `turns` was when this loop began. */
  turn(since: number): void {
    if (++this.turns % TURNS_A_LOOK === 0) this.#look();
    if (this.#hungAt === null) return;
    // A loop that began lately is only being run by the endless one, whose turn will come.
    const half = (this.#hungAt - this.#firstTurn) / 2;
    if (since > this.#firstTurn + half && this.turns < this.#hungAt + half) return;
    throw new Error(
      'This loop does not end.\nloop() is called again and again: do one step in it, and return.',
    );
  }

  #look(): void {
    const now = performance.now();
    const pass = this.#currentPass();
    if (pass === this.#pass) this.#busyMs += Math.min(now - this.#lookedAt, MAX_GAP_MS);
    else [this.#pass, this.#busyMs, this.#firstTurn, this.#hungAt] = [pass, 0, this.turns, null];
    this.#lookedAt = now;
    if (this.#busyMs >= MAX_BUSY_MS || this.turns - this.#firstTurn >= MAX_TURNS) {
      this.#hungAt ??= this.turns;
    }
  }
}
