/**
 * This folder has the chip's timers, UART, ports and interrupts, and this file joins them as they
 * are on the die. Nothing here ticks. They catch up when firmware looks at them or a pin changes,
 * and say when they next need the processor.
 */
import { NEVER } from '../../../core/machine.ts';
import type { ChipBus } from '../cpu/bus.ts';
import type { Mcs51Model } from '../cpu/models.ts';
import { AUXR, PCON, PD, RCLK, SMOD, TCLK } from '../cpu/sfr.ts';
import { TickRate } from './counter.ts';
import { Interrupts, SERIAL, TIMER_0, TIMER_1, TIMER_2 } from './interrupts.ts';
import { INT0_PIN, Ports, T0_PIN, T2_PIN, T2EX_PIN } from './ports.ts';
import { Timer2 } from './timer2.ts';
import { Timers } from './timers.ts';
import { STEPS_PER_BIT, Uart } from './uart.ts';

const P1_INPUTS = T2_PIN | T2EX_PIN;
const P3_INPUTS = INT0_PIN * 3 + T0_PIN * 3;
/** Stands in for the baud-rate generators that are not modelled, such as those of STC's parts. */
const SPARE_BAUD = 9600;
/** In AUXR, on STC's one-clock parts: the UART uses such a generator, and not timer 1. */
const OWN_GENERATOR = 0x01;

export interface ClockRate {
  readonly crystal: number;
  readonly clocksPerCycle: number;
}

export class Peripherals {
  readonly ports: Ports;
  readonly timers: Timers;
  readonly timer2: Timer2;
  readonly uart: Uart;
  readonly interrupts: Interrupts;
  /** The cycle that they have caught up to. */
  private now = 0;
  /** The levels on the timer and interrupt pins, as last sampled. */
  private p1 = P1_INPUTS;
  private p3 = P3_INPUTS;
  readonly #sfr: Uint8Array;
  readonly #isStc: boolean;
  readonly #shiftSteps: TickRate;
  /** Mode 2's steps, without and with SMOD. */
  readonly #fixedSteps: readonly TickRate[];
  readonly #spareSteps: TickRate;

  constructor(
    sfr: Uint8Array,
    bus: ChipBus,
    model: Mcs51Model,
    { crystal, clocksPerCycle }: ClockRate,
  ) {
    const perCount = (ticks: number): TickRate =>
      new TickRate(ticks * clocksPerCycle, clocksPerCycle === 6 ? 6 : 12);
    this.#sfr = sfr;
    this.#isStc = model.timers.startsWith('stc');
    this.ports = new Ports(sfr, bus);
    this.timers = new Timers(sfr, model.timers, perCount(1), clocksPerCycle);
    this.timer2 = new Timer2(sfr, model.timers === '8052', perCount(1), perCount(6));
    this.uart = new Uart(sfr);
    this.interrupts = new Interrupts(sfr, this.timer2);
    this.#shiftSteps = perCount(STEPS_PER_BIT);
    this.#fixedSteps = [perCount(6), perCount(12)];
    const period = Math.ceil(crystal / clocksPerCycle / SPARE_BAUD);
    this.#spareSteps = new TickRate(STEPS_PER_BIT, period);
  }

  /** Whether the firmware has set a rate to send at, if only for another chip than this. */
  get hasBaudRate(): boolean {
    return this.#baudClock(TCLK) !== this.#spareSteps || (this.#sfr[AUXR] & OWN_GENERATOR) !== 0;
  }

  catchUp(cycle: number): void {
    if (cycle <= this.now) return;
    this.#advance(cycle - 1);
    this.interrupts.sample();
    this.#advance(cycle);
    this.driveClock();
  }

  driveClock(): void {
    this.ports.driveClock(this.timer2.clockLow && this.timer2.drivesClock);
  }

  /** Looks at the timer and interrupt pins, and says whether any has changed. */
  samplePins(cycle: number): boolean {
    const p1 = this.timer2.watchesPins ? this.ports.read(1, 0) & P1_INPUTS : this.p1;
    const p3 = this.ports.read(3, 0) & P3_INPUTS;
    if (p1 === this.p1 && p3 === this.p3) return false;
    this.catchUp(cycle);
    const fallen1 = this.p1 & ~p1;
    const fallen3 = this.p3 & ~p3;
    this.p1 = p1;
    this.p3 = p3;
    this.interrupts.followPins(fallen3, p3);
    const overflows = this.timers.countEdges(fallen3, p3);
    this.#clockUart(this.now, overflows, this.timer2.countEdges(fallen1, p1));
    return true;
  }

  /** Follows a write to a control register, which may have given a pin a new job. */
  reconfigure(): void {
    this.p1 = this.ports.read(1, 0) & P1_INPUTS;
    this.interrupts.followPins(0, this.p3);
    this.uart.listen();
    this.driveClock();
  }

  /** The first cycle on which an interrupt could be due or a pin move by itself. */
  nextEvent(): number {
    const { now, p1, p3, timers, timer2, uart } = this;
    const { allowed, asking } = this.interrupts;
    if (allowed & asking) return now + 1;
    if (this.#sfr[PCON] & PD) return NEVER;
    let next = timer2.drivesClock ? timer2.overflowAt(1, now, p1) : NEVER;
    if (allowed & TIMER_0) next = Math.min(next, timers.nextFlag(0, now, p3));
    if (allowed & TIMER_1) next = Math.min(next, timers.nextFlag(1, now, p3));
    if (allowed & TIMER_2) next = Math.min(next, timer2.nextFlag(now, p1));
    if (allowed & SERIAL) {
      const sent = this.#afterSteps(TCLK, uart.stepsToSend);
      next = Math.min(next, sent, this.#afterSteps(RCLK, uart.stepsToReceive));
    }
    return next;
  }

  #advance(to: number): void {
    const from = this.now;
    this.now = to;
    // Power-down stops the crystal.
    if (to === from || this.#sfr[PCON] & PD) return;
    const overflows = this.timers.advance(from, to, this.p3);
    this.#clockUart(from, overflows, this.timer2.advance(from, to, this.p1));
  }

  #clockUart(from: number, timer1: number, timer2: number): void {
    this.uart.advance(
      this.#steps(TCLK, from, timer1, timer2),
      this.#steps(RCLK, from, timer1, timer2),
    );
  }

  /** What clocks one direction of the UART: timer 1, timer 2 or a steady rate. */
  #baudClock(direction: number): 1 | 2 | TickRate {
    const { mode } = this.uart;
    if (mode === 0) return this.#shiftSteps;
    if (mode === 2) return this.#fixedSteps[this.#sfr[PCON] & SMOD ? 1 : 0];
    if (this.timer2.control & direction) return this.timer2.isOn ? 2 : this.#spareSteps;
    return this.timers.isOn(1, this.p3) && !this.#hasOwnGenerator() ? 1 : this.#spareSteps;
  }

  #hasOwnGenerator(): boolean {
    return this.#isStc && (this.#sfr[AUXR] & OWN_GENERATOR) !== 0;
  }

  #stepsPerOverflow(timer: 1 | 2): number {
    return timer === 2 || this.#sfr[PCON] & SMOD ? 2 : 1;
  }

  #steps(direction: number, from: number, timer1: number, timer2: number): number {
    const clock = this.#baudClock(direction);
    if (typeof clock !== 'number') return clock.between(from, this.now);
    return (clock === 1 ? timer1 : timer2) * this.#stepsPerOverflow(clock);
  }

  #afterSteps(direction: number, steps: number): number {
    if (steps === NEVER) return NEVER;
    const clock = this.#baudClock(direction);
    if (typeof clock !== 'number') return clock.after(this.now, steps);
    const overflows = Math.ceil(steps / this.#stepsPerOverflow(clock));
    return clock === 1
      ? this.timers.overflowAt(1, overflows, this.now, this.p3)
      : this.timer2.overflowAt(overflows, this.now, this.p1);
  }
}
