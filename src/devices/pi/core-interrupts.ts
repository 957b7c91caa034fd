/**
 * The per-core block of a Pi 2, 3 or 4, which routes the generic timers and the legacy controller
 * to core 0. It also has the local timer. Its other registers read back.
 */
import { NEVER } from '../../core/machine.ts';
import { type Clock, constant, type Peripheral, type Reading } from './peripheral.ts';

const LOCAL_TIMER_CONTROL = 0x34;
const LOCAL_TIMER_FLAGS = 0x38;
const CORE0_TIMER_CONTROL = 0x40;
const CORE0_IRQ_SOURCE = 0x60;
const CORE0_FIQ_SOURCE = 0x70;

const LEGACY_SOURCE = 1 << 8;
const LOCAL_TIMER_SOURCE = 1 << 11;
const TIMER_ENABLE = 1 << 28;
const TIMER_INTERRUPT_ENABLE = 1 << 29;
const TIMER_RELOAD = 1 << 30;
const TIMER_EXPIRED = 1 << 31;

export interface CoreLines {
  /** The generic timers that are interrupting, as bits 0 to 3. */
  timers(): number;
  readonly legacy: { readonly irq: boolean; readonly fiq: boolean };
}

export class CoreInterrupts implements Peripheral {
  /** When the local timer next expires. */
  alarmAt = NEVER;
  private readonly registers = new Int32Array(32);
  readonly #lines: CoreLines;
  readonly #clock: Clock;
  readonly #crystalHertz: number;

  constructor(lines: CoreLines, clock: Clock, crystalHertz: number) {
    this.#lines = lines;
    this.#clock = clock;
    this.#crystalHertz = crystalHertz;
  }

  /** A timer may interrupt. */
  get armed(): boolean {
    const local = this.registers[LOCAL_TIMER_CONTROL >> 2] & TIMER_INTERRUPT_ENABLE;
    return (this.registers[CORE0_TIMER_CONTROL >> 2] | local) !== 0;
  }

  get irqSources(): number {
    const wanted = TIMER_EXPIRED | TIMER_INTERRUPT_ENABLE;
    const isLocal = (this.registers[LOCAL_TIMER_CONTROL >> 2] & wanted) === wanted;
    return (
      (this.#lines.timers() & this.registers[CORE0_TIMER_CONTROL >> 2]) |
      (this.#lines.legacy.irq ? LEGACY_SOURCE : 0) |
      (isLocal ? LOCAL_TIMER_SOURCE : 0)
    );
  }

  get fiqSources(): number {
    const timers = this.#lines.timers() & (this.registers[CORE0_TIMER_CONTROL >> 2] >> 4);
    return timers | (this.#lines.legacy.fiq ? LEGACY_SOURCE : 0);
  }

  read(offset: number): number {
    if (offset === CORE0_IRQ_SOURCE) return this.irqSources;
    return offset === CORE0_FIQ_SOURCE ? this.fiqSources : (this.registers[offset >> 2] ?? 0);
  }

  write(offset: number, value: number): void {
    const { registers } = this;
    const control = LOCAL_TIMER_CONTROL >> 2;
    if (offset === LOCAL_TIMER_CONTROL) {
      registers[control] = (registers[control] & TIMER_EXPIRED) | (value & ~TIMER_EXPIRED);
      this.#reload();
    } else if (offset === LOCAL_TIMER_FLAGS) {
      registers[control] &= ~(value & TIMER_EXPIRED);
      if (value & TIMER_RELOAD) this.#reload();
    } else registers[offset >> 2] = value;
  }

  predict(offset: number): Reading {
    return constant(this.read(offset));
  }

  alarm(): void {
    this.registers[LOCAL_TIMER_CONTROL >> 2] |= TIMER_EXPIRED;
    this.#reload();
  }

  /** The local timer counts both edges of the crystal. */
  #reload(): void {
    const control = this.registers[LOCAL_TIMER_CONTROL >> 2];
    const microseconds = ((control & 0xfffffff) * 1e6) / (2 * this.#crystalHertz);
    const { now, ticksPerMicrosecond } = this.#clock;
    const runs = control & TIMER_ENABLE && microseconds > 0;
    this.alarmAt = runs ? now + Math.ceil(microseconds * ticksPerMicrosecond) : NEVER;
  }
}
