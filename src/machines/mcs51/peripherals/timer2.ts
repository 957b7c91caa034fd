/**
 * Timer 2 of the 8052.
 *
 *   reload   overflow, or a fall of T2EX, loads RCAP2. With DCEN, T2EX is the direction instead
 *   capture  a fall of T2EX copies the count to RCAP2
 *   baud     with RCLK or TCLK: it counts six times as fast, reloads, and sets no TF2
 *   clock    with T2OE: the same, and each overflow toggles P1.0
 */
import { NEVER } from '../../../core/machine.ts';
import {
  C_T2,
  CP_RL2,
  DCEN,
  EXEN2,
  EXF2,
  RCAP2L,
  RCLK,
  T2CON,
  T2MOD,
  T2OE,
  TCLK,
  TF2,
  TL2,
  TR2,
} from '../cpu/sfr.ts';
import { ReloadCounter, type TickRate } from './counter.ts';
import { T2_PIN, T2EX_PIN } from './ports.ts';

const TOP = 0xffff;

export class Timer2 {
  /** The level of the clock output. */
  clockLow = false;
  readonly #sfr: Uint8Array;
  readonly #fitted: boolean;
  readonly #slow: TickRate;
  readonly #fast: TickRate;
  readonly #counter = new ReloadCounter();

  constructor(sfr: Uint8Array, fitted: boolean, slow: TickRate, fast: TickRate) {
    this.#sfr = sfr;
    this.#fitted = fitted;
    this.#slow = slow;
    this.#fast = fast;
  }

  /** T2CON. Chips with no timer 2 may keep something else at its address. */
  get control(): number {
    return this.#fitted ? this.#sfr[T2CON] : 0;
  }

  get isOn(): boolean {
    return (this.control & TR2) !== 0;
  }

  get drivesClock(): boolean {
    return this.#isTiming() && (this.#sfr[T2MOD] & T2OE) !== 0;
  }

  get watchesPins(): boolean {
    return (this.control & (C_T2 | EXEN2)) !== 0 || this.#isUpDown();
  }

  /** Counting up and down, EXF2 is a seventeenth bit and requests no interrupt. */
  get wantsInterrupt(): boolean {
    return (this.control & (this.#isUpDown() ? TF2 : TF2 | EXF2)) !== 0;
  }

  /** Lets time pass with these levels on port 1. Gives the overflows. */
  advance(from: number, to: number, p1: number): number {
    return this.#isTiming() ? this.#count(this.#rate().between(from, to), p1) : 0;
  }

  /** Acts on the pins of port 1 that fell. Gives the overflows. */
  countEdges(fallen: number, p1: number): number {
    const { control } = this;
    if (fallen & T2EX_PIN && control & EXEN2 && !this.#isUpDown()) {
      this.#sfr[T2CON] |= EXF2;
      if (this.#captures()) this.#setWord(RCAP2L, this.#word(TL2));
      else if (!this.#isGenerator()) this.#setWord(TL2, this.#word(RCAP2L));
    }
    return fallen & T2_PIN && this.isOn && control & C_T2 ? this.#count(1, p1) : 0;
  }

  /** The cycle on which TF2 is next set. */
  nextFlag(now: number, p1: number): number {
    return this.#isGenerator() ? NEVER : this.overflowAt(1, now, p1);
  }

  /** The cycle on which it will have overflowed so many times. */
  overflowAt(overflows: number, now: number, p1: number): number {
    return this.#isTiming() ? this.#rate().after(now, this.#load(p1).countsTo(overflows)) : NEVER;
  }

  /** Whether it is counting the crystal. */
  #isTiming(): boolean {
    return this.isOn && !(this.control & C_T2);
  }

  #isGenerator(): boolean {
    return (this.control & (RCLK | TCLK)) !== 0 || this.drivesClock;
  }

  #captures(): boolean {
    return (this.control & CP_RL2) !== 0 && !this.#isGenerator();
  }

  #isUpDown(): boolean {
    const reloads = this.#fitted && !(this.control & CP_RL2) && !this.#isGenerator();
    return reloads && (this.#sfr[T2MOD] & DCEN) !== 0;
  }

  #countsDown(p1: number): boolean {
    return !(p1 & T2EX_PIN) && this.#isUpDown();
  }

  #rate(): TickRate {
    return this.#isGenerator() ? this.#fast : this.#slow;
  }

  #load(p1: number): ReloadCounter {
    const value = this.#word(TL2);
    const reload = this.#captures() ? 0 : this.#word(RCAP2L);
    if (!this.#countsDown(p1)) return this.#counter.load(value, TOP + 1, reload);
    // Going down, it runs from 0xFFFF to RCAP2. Mirrored about that, it is an up counter.
    return this.#counter.load((TOP + reload - value) & TOP, TOP + 1, reload);
  }

  #count(counts: number, p1: number): number {
    const counter = this.#load(p1);
    const overflows = counter.add(counts);
    const { value, reload } = counter;
    this.#setWord(TL2, this.#countsDown(p1) ? TOP + reload - value : value);
    if (overflows > 0 && !this.#isGenerator()) this.#sfr[T2CON] |= TF2;
    if (overflows % 2 === 1) {
      if (this.#isUpDown()) this.#sfr[T2CON] ^= EXF2;
      if (this.drivesClock) this.clockLow = !this.clockLow;
    }
    return overflows;
  }

  #word(address: number): number {
    return this.#sfr[address] | (this.#sfr[address + 1] << 8);
  }

  #setWord(address: number, value: number): void {
    this.#sfr[address] = value;
    this.#sfr[address + 1] = value >> 8;
  }
}
