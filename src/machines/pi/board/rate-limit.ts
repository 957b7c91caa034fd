import type { Clock } from '../../../devices/pi/peripheral.ts';

/** At most `count` units of work in so many emulated microseconds. */
export interface Rate {
  readonly count: number;
  readonly microseconds: number;
}

/** Makes the CPU wait for work that is slow to emulate, so that a loop of it keeps to real time. */
export class RateLimit {
  /** The work in the present batch, and the tick before which that may not end. */
  private done = 0;
  private endsAt = 0;
  readonly #rate: Rate;
  readonly #clock: Clock;

  constructor(rate: Rate, clock: Clock) {
    this.#rate = rate;
    this.#clock = clock;
  }

  /** Counts some work. Gives the tick until which the CPU waits, which was `busyUntil` before. */
  charge(units: number, busyUntil: number): number {
    const { count, microseconds } = this.#rate;
    this.done += units;
    if (this.done < count) return busyUntil;
    const until = Math.max(busyUntil, this.endsAt);
    const { now, ticksPerMicrosecond } = this.#clock;
    const batches = Math.floor(this.done / count);
    this.endsAt = Math.max(now, until) + batches * microseconds * ticksPerMicrosecond;
    this.done %= count;
    return until;
  }
}
