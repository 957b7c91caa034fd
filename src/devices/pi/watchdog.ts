/** The watchdog of the power manager, at offset 0x100000. Programs use it to reboot or power off. */
import { NEVER } from '../../core/machine.ts';
import { type Clock, constant, type Peripheral, type Reading } from './peripheral.ts';

const RSTC = 0x1c;
const WDOG = 0x24;
const PASSWORD = 0x5a;
const FULL_RESET = 0x20;
const MICROSECONDS_PER_COUNT = 16;

export class Watchdog implements Peripheral {
  /** The tick at which the board is reset. */
  resetAt = NEVER;
  private readonly registers = new Uint32Array(16);
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  read(offset: number): number {
    return this.registers[offset >> 2] ?? 0;
  }

  write(offset: number, value: number): void {
    if (value >>> 24 !== PASSWORD) return;
    this.registers[offset >> 2] = value & 0xffffff;
    const { now, ticksPerMicrosecond } = this.#clock;
    const wait = (this.read(WDOG) & 0xfffff) * MICROSECONDS_PER_COUNT * ticksPerMicrosecond;
    this.resetAt = this.read(RSTC) & FULL_RESET ? now + 1 + wait : NEVER;
  }

  predict(offset: number): Reading {
    return constant(this.read(offset));
  }
}
