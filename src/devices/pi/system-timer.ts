/** The system timer, at offset 0x3000: a 64-bit count of microseconds, and four compares. */
import { NEVER } from '../../core/machine.ts';
import { type Clock, type Count, constant, type Peripheral, type Reading } from './peripheral.ts';

const CS = 0x00;
const CLO = 0x04;
const CHI = 0x08;
const C0 = 0x0c;
const WRAP = 2 ** 32;

export class SystemTimer implements Peripheral {
  /** Bit n is set once compare n has matched. It is also interrupt n. */
  matches = 0;
  /** The tick of the next match. */
  alarmAt = NEVER;
  private readonly startCount: number;
  private readonly compares = new Uint32Array(4);
  private readonly matchAt = new Float64Array(4).fill(NEVER);
  readonly #clock: Clock;

  /** `startCount` is how long the firmware took. Some programs skip every delay if it is zero. */
  constructor(clock: Clock, startCount: number) {
    this.#clock = clock;
    this.startCount = startCount;
  }

  read(offset: number): number {
    if (offset === CLO) return this.#countAt(this.#clock.now) >>> 0;
    if (offset === CHI) return Math.floor(this.#countAt(this.#clock.now) / WRAP);
    return offset === CS ? this.matches : (this.compares[(offset - C0) >> 2] ?? 0);
  }

  write(offset: number, value: number): void {
    const index = (offset - C0) >> 2;
    if (offset === CS) this.matches &= ~value;
    else if (index >= 0 && index < this.compares.length) {
      this.compares[index] = value;
      this.#schedule(index);
    }
  }

  predict(offset: number): Reading {
    if (offset === CLO) return (tick) => this.#countAt(tick);
    if (offset === CHI) return (tick) => Math.floor(this.#countAt(tick) / WRAP);
    return constant(this.read(offset));
  }

  counterAt(offset: number): Count | undefined {
    if (offset !== CLO && offset !== CHI) return undefined;
    const { now, ticksPerMicrosecond } = this.#clock;
    const ticks = now + this.startCount * ticksPerMicrosecond;
    return { ticks, ticksPerCount: ticksPerMicrosecond * (offset === CHI ? WRAP : 1) };
  }

  alarm(): void {
    this.matchAt.forEach((tick, index) => {
      if (tick > this.#clock.now) return;
      this.matches |= 1 << index;
      this.#schedule(index);
    });
  }

  #countAt(tick: number): number {
    return this.startCount + Math.floor(tick / this.#clock.ticksPerMicrosecond);
  }

  /** A compare that is already past waits for the low word to wrap. */
  #schedule(index: number): void {
    const count = this.#countAt(this.#clock.now);
    const wait = (this.compares[index] - count) >>> 0 || WRAP;
    this.matchAt[index] = (count + wait - this.startCount) * this.#clock.ticksPerMicrosecond;
    this.alarmAt = Math.min(...this.matchAt);
  }
}
