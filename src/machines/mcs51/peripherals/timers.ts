/**
 * Timers 0 and 1.
 *
 *   mode 0  13 bits; on an STC15, 16 bits that reload
 *   mode 1  16 bits
 *   mode 2  TLx counts, and reloads from THx
 *   mode 3  timer 1 stops. Timer 0 splits into TL0 and TH0, and TH0 takes over TR1 and TF1,
 *           which leaves timer 1 running with no flag, for the baud rate
 */
import { NEVER } from '../../../core/machine.ts';
import type { Mcs51Model } from '../cpu/models.ts';
import { AUXR, TCON, TF0, TH0, TL0, TMOD, TR0 } from '../cpu/sfr.ts';
import { ReloadCounter, TickRate } from './counter.ts';
import { INT0_PIN, T0_PIN } from './ports.ts';

// In each half of TMOD.
const MODE = 0x03;
const COUNT_PIN = 0x04;
const GATE = 0x08;
/** In AUXR. Timer 1's bit is one place down. */
const T0_UNDIVIDED = 0x80;
/** Numbers the upper half of timer 0, while that is split. */
const HIGH_HALF = 2;

export class Timers {
  /** The hidden reload registers of an STC15, in the order of TL0, TL1, TH0 and TH1. */
  private readonly reloads = new Uint8Array(4);
  readonly #sfr: Uint8Array;
  readonly #kind: Mcs51Model['timers'];
  readonly #divided: TickRate;
  readonly #undivided: TickRate;
  readonly #counter = new ReloadCounter();

  constructor(
    sfr: Uint8Array,
    kind: Mcs51Model['timers'],
    divided: TickRate,
    clocksPerCycle: number,
  ) {
    this.#sfr = sfr;
    this.#kind = kind;
    this.#divided = divided;
    this.#undivided = kind.startsWith('stc') ? new TickRate(clocksPerCycle, 1) : divided;
  }

  /** Writes TL0, TL1, TH0 or TH1. */
  write(address: number, byte: number): void {
    const timer = address & 1;
    this.reloads[address - TL0] = byte;
    const reloadOnly = this.#reloadsWord(timer) && this.#sfr[TCON] & (TR0 << (2 * timer));
    if (!reloadOnly) this.#sfr[address] = byte;
  }

  /** Lets time pass with these levels on port 3. Gives the overflows of timer 1. */
  advance(from: number, to: number, p3: number): number {
    let overflows = 0;
    for (let unit = 0; unit <= HIGH_HALF; unit++) {
      if (!this.#isTiming(unit, p3)) continue;
      const each = this.#count(unit, this.#rate(unit).between(from, to));
      if (unit === 1) overflows = each;
    }
    return overflows;
  }

  /** Counts the pins of port 3 that fell. Gives the overflows of timer 1. */
  countEdges(fallen: number, p3: number): number {
    let overflows = 0;
    for (let timer = 0; timer < 2; timer++) {
      const counts = fallen & (T0_PIN << timer) && this.#control(timer) & COUNT_PIN;
      if (!counts || !this.isOn(timer, p3)) continue;
      const each = this.#count(timer, 1);
      if (timer === 1) overflows = each;
    }
    return overflows;
  }

  /** The cycle on which TF0 or TF1 is next set. */
  nextFlag(flag: number, now: number, p3: number): number {
    return this.overflowAt(flag === 1 && this.#isSplit() ? HIGH_HALF : flag, 1, now, p3);
  }

  /** The cycle on which a timer will have overflowed so many times. */
  overflowAt(unit: number, overflows: number, now: number, p3: number): number {
    if (!this.#isTiming(unit, p3)) return NEVER;
    return this.#rate(unit).after(now, this.#load(unit).countsTo(overflows));
  }

  /** Whether it is counting the crystal. */
  #isTiming(unit: number, p3: number): boolean {
    if (unit === HIGH_HALF) return this.#isSplit() && (this.#sfr[TCON] & (TR0 << 2)) !== 0;
    return this.isOn(unit, p3) && !(this.#control(unit) & COUNT_PIN);
  }

  isOn(timer: number, p3: number): boolean {
    const control = this.#control(timer);
    if (control & GATE && !(p3 & (INT0_PIN << timer))) return false;
    if (timer === 1 && (control & MODE) === 3) return false;
    return (this.#sfr[TCON] & (TR0 << (2 * timer))) !== 0 || (timer === 1 && this.#isSplit());
  }

  #control(timer: number): number {
    return this.#sfr[TMOD] >> (4 * timer);
  }

  #isSplit(): boolean {
    return (this.#sfr[TMOD] & MODE) === 3;
  }

  #reloadsWord(timer: number): boolean {
    return this.#kind === 'stc15' && (this.#control(timer) & MODE) === 0;
  }

  #rate(unit: number): TickRate {
    return this.#sfr[AUXR] & (T0_UNDIVIDED >> (unit & 1)) ? this.#undivided : this.#divided;
  }

  #load(unit: number): ReloadCounter {
    const counter = this.#counter;
    if (unit === HIGH_HALF) return counter.load(this.#sfr[TH0], 0x100, 0);
    const low = this.#sfr[TL0 + unit];
    const high = this.#sfr[TH0 + unit];
    if (this.#reloadsWord(unit)) {
      const reload = (this.reloads[unit + 2] << 8) | this.reloads[unit];
      return counter.load((high << 8) | low, 0x10000, reload);
    }
    const mode = this.#control(unit) & MODE;
    if (mode === 0) return counter.load((high << 5) | (low & 0x1f), 0x2000, 0);
    if (mode === 1) return counter.load((high << 8) | low, 0x10000, 0);
    return counter.load(low, 0x100, mode === 2 ? high : 0);
  }

  #count(unit: number, counts: number): number {
    const sfr = this.#sfr;
    const counter = this.#load(unit);
    const overflows = counter.add(counts);
    const { value, size } = counter;
    if (size === 0x2000) {
      sfr[TL0 + unit] = (sfr[TL0 + unit] & 0xe0) | (value & 0x1f);
      sfr[TH0 + unit] = value >> 5;
    } else {
      sfr[TL0 + unit] = value; // which is TH0 for the high half
      if (size === 0x10000) sfr[TH0 + unit] = value >> 8;
    }
    if (overflows > 0 && !(unit === 1 && this.#isSplit())) sfr[TCON] |= unit ? TF0 << 2 : TF0;
    return overflows;
  }
}
