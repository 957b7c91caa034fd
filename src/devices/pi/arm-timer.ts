/**
 * The ARM timer, at offset 0xB400: a down counter that reloads and interrupts at zero, and a
 * free-running counter. Both divide the core clock of 250 MHz. Its 16-bit mode is not modelled.
 */
import { NEVER } from '../../core/machine.ts';
import { type Clock, constant, type Peripheral, type Reading } from './peripheral.ts';

const LOAD = 0x00;
const VALUE = 0x04;
const CONTROL = 0x08;
const IRQ_CLEAR = 0x0c;
const RAW_IRQ = 0x10;
const MASKED_IRQ = 0x14;
const RELOAD = 0x18;
const PREDIVIDER = 0x1c;
const FREE_COUNTER = 0x20;

const INTERRUPT_ENABLE = 1 << 5;
const TIMER_ENABLE = 1 << 7;
const FREE_ENABLE = 1 << 9;
const PRESCALES = [1, 16, 256, 1];
const CORE_MEGAHERTZ = 250;

export class ArmTimer implements Peripheral {
  alarmAt = NEVER;
  private load = 0;
  private control = 0x3e0020;
  private predivider = 0x7d;
  private expired = false;
  /** Both counters, as they stood on the tick `since`. */
  private value = 0;
  private free = 0;
  private since = 0;
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get interrupting(): boolean {
    return this.expired && (this.control & INTERRUPT_ENABLE) !== 0;
  }

  read(offset: number): number {
    if (offset === LOAD || offset === RELOAD) return this.load;
    if (offset === VALUE) return this.#valueAt(this.#clock.now);
    if (offset === CONTROL) return this.control;
    if (offset === RAW_IRQ) return Number(this.expired);
    if (offset === MASKED_IRQ) return Number(this.interrupting);
    if (offset === PREDIVIDER) return this.predivider;
    return offset === FREE_COUNTER ? this.#freeAt(this.#clock.now) >>> 0 : 0;
  }

  write(offset: number, value: number): void {
    if (offset === IRQ_CLEAR) this.expired = false;
    else {
      this.#catchUp();
      if (offset === LOAD) this.value = value;
      if (offset === LOAD || offset === RELOAD) this.load = value;
      else if (offset === CONTROL) this.control = value;
      else if (offset === PREDIVIDER) this.predivider = value & 0x3ff;
    }
    this.#schedule();
  }

  predict(offset: number): Reading | undefined {
    if (offset === FREE_COUNTER) return (tick) => this.#freeAt(tick);
    // A prediction may not fall, as this counter does.
    return offset === VALUE ? undefined : constant(this.read(offset));
  }

  alarm(): void {
    this.expired = true;
    this.alarmAt = NEVER;
  }

  get #ticksPerStep(): number {
    const divisor = (this.predivider + 1) * PRESCALES[(this.control >> 2) & 3];
    return (divisor * this.#clock.ticksPerMicrosecond) / CORE_MEGAHERTZ;
  }

  #stepsAt(tick: number): number {
    return this.control & TIMER_ENABLE ? Math.floor((tick - this.since) / this.#ticksPerStep) : 0;
  }

  #valueAt(tick: number): number {
    const past = this.#stepsAt(tick) - this.value - 1;
    return past < 0 ? -past - 1 : this.load - (past % (this.load + 1));
  }

  #freeAt(tick: number): number {
    if (!(this.control & FREE_ENABLE)) return this.free;
    const cycles = ((tick - this.since) * CORE_MEGAHERTZ) / this.#clock.ticksPerMicrosecond;
    return this.free + Math.floor(cycles / (((this.control >> 16) & 0xff) + 1));
  }

  #catchUp(): void {
    const { now } = this.#clock;
    [this.value, this.free, this.since] = [this.#valueAt(now), this.#freeAt(now) >>> 0, now];
  }

  /** While the flag is set, reaching zero again changes nothing, so it needs no alarm. */
  #schedule(): void {
    const { now } = this.#clock;
    const steps = this.#stepsAt(now) + (this.#valueAt(now) || this.load + 1);
    const at = Math.max(now + 1, this.since + Math.ceil(steps * this.#ticksPerStep));
    this.alarmAt = this.control & TIMER_ENABLE && !this.expired ? at : NEVER;
  }
}
