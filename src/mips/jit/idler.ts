/**
 * Finds loops that only wait. If a stretch of a run ends with the registers and memory that it
 * began with, and has had no other effect, then it repeats until something outside changes: an
 * input, an alarm, or the millisecond that the clock tells. The loop's shape does not matter.
 */
import { ticksToMs } from '../../core/machine.ts';
import { NOTE, STOP } from '../cpu/code.ts';
import type { Scene } from '../explain/scene.ts';
import type { MachineOptions } from '../options.ts';
import { V0 } from '../registers.ts';

export interface Counts {
  readonly ticks: number;
  readonly instructions: number;
  readonly fetches: number;
}

/** What one turn of an idle loop takes. */
export interface Lap extends Counts {
  /** The clock, if the loop reads it, tells the same time before this tick. */
  readonly goodUntil: number;
}

const TELL_TIME = 30;
const SLEEP = 32;

/** A search gives up after this many instructions, or returns to where it began. */
const LONGEST_SEARCH = 2048;
/** Most idle loops are short, so searches start at this length and double as they fail. */
const FIRST_SEARCH = 128;
const MOST_RETURNS = 16;
/** Searches that fail grow rarer, up to these many instructions or readings of the clock apart. */
const SHORTEST_GAP = 64;
const FIRST_GAP = 2 ** 16;
const LONGEST_GAP = 2 ** 22;
const MOST_READINGS = 256;
const SLEEP_PER_INSTRUCTION = 16;
/** A game that times its frames and then sleeps repeats this many readings, and is not polling. */
const FRAME_READINGS = 2;

export class Idler {
  readonly #scene: Scene;
  readonly #clock: { readonly ticksPerSecond: number };
  /** The time and its sleeps are the real ones. */
  readonly #realTime: boolean;
  readonly #registers: Int32Array;
  readonly #before: Int32Array;
  #gap = FIRST_GAP;
  #reach = FIRST_SEARCH;
  /** Instructions to go before the next search. */
  #allowance = FIRST_GAP;
  /** Readings that told the same time as the one before, and how many of them start a search. */
  #readings = 0;
  #patience = 1;
  #toldMs = -1;
  /** A loop has just been skipped to here, so the rest of the way is not worth a search. */
  #settledAt = 0;
  /** The search under way has read the clock. */
  #timed = false;

  constructor(scene: Scene, { clock, outside }: MachineOptions) {
    const { buffer, length } = scene.cpu.bytes;
    this.#scene = scene;
    this.#clock = { ticksPerSecond: clock };
    this.#realTime = outside !== undefined;
    this.#registers = new Int32Array(buffer, 0, length / 4);
    this.#before = this.#registers.slice();
  }

  /** It is time to search. */
  get due(): boolean {
    return this.#allowance <= 0 && !this.#scene.cpu.delayed;
  }

  /** The most instructions that the next burst should have. */
  get allowance(): number {
    return Math.max(1, this.#allowance);
  }

  ran(instructions: number): void {
    this.#allowance -= instructions;
  }

  /** A program that is nearly always asleep has too little to skip to be worth a search. */
  slept(ticks: number): void {
    if (this.#allowance <= 0) return;
    const later = Math.min(this.#gap, this.#allowance + Math.floor(ticks / SLEEP_PER_INSTRUCTION));
    this.#allowance = Math.max(this.#allowance, later);
  }

  /** Before each system call, with its tick. */
  calling(now: number): void {
    const { cpu, memory } = this.#scene;
    const { journal } = memory;
    const service = cpu.registers[V0];
    if (this.#realTime || (service !== TELL_TIME && service !== SLEEP)) journal.disturb();
    if (this.#realTime || service !== TELL_TIME) return;

    const ms = Math.floor(ticksToMs(this.#clock, now));
    const same = ms === this.#toldMs;
    this.#toldMs = ms;
    if (journal.open) {
      if (this.#timed && !same) journal.disturb();
      this.#timed = true;
    } else if (!same) {
      this.#settledAt = 0;
      this.#readings = Math.max(0, this.#readings - FRAME_READINGS);
    } else if (now >= this.#settledAt && ++this.#readings >= this.#patience) {
      this.#allowance = 0;
      cpu.endBurst();
    }
  }

  /**
   * Has `run` take the program on, a burst at a time, until it has made a lap or `run` says no. The
   * program then stands at the start of the next lap.
   */
  findLap(counts: Counts, run: (most: number) => boolean): Lap | undefined {
    const { cpu, memory } = this.#scene;
    const anchor = cpu.pc;
    const code = memory.codeAt(anchor);
    const gate = code?.note(anchor, NOTE.gate);
    this.#timed = false;
    this.#readings = 0;
    this.#allowance = Number.POSITIVE_INFINITY;
    code?.setNote(anchor, NOTE.gate, STOP);
    const lap = this.#search(counts, run);
    // The JIT may have set the gates anew in the meantime.
    if (code?.note(anchor, NOTE.gate) === STOP) code.setNote(anchor, NOTE.gate, gate ?? 0);
    memory.journal.open = false;
    if (!lap) {
      this.#reach = Math.min(2 * this.#reach, LONGEST_SEARCH);
      this.#patience = Math.min(2 * this.#patience, MOST_READINGS);
      this.#gap = Math.min(4 * this.#gap, LONGEST_GAP);
    }
    this.#allowance = this.#gap;
    return lap;
  }

  /** After laps have been skipped as near to tick `end` as they go. */
  skipped(lap: Lap, end: number): void {
    if (this.#timed) {
      this.#patience = 1;
      this.#settledAt = end;
    } else {
      this.#gap = SHORTEST_GAP;
      this.#allowance = lap.instructions;
    }
  }

  #search(counts: Counts, run: (most: number) => boolean): Lap | undefined {
    const { cpu, memory } = this.#scene;
    const anchor = cpu.pc;
    const limit = counts.instructions + this.#reach;
    let [ticks, instructions, fetches] = [0, 0, 0];
    for (let returns = 0; returns < MOST_RETURNS; returns++) {
      // A loop may take some turns to settle, and pass the anchor more than once in each.
      if ((returns & (returns - 1)) === 0) {
        ({ ticks, instructions, fetches } = counts);
        this.#before.set(this.#registers);
        memory.journal.begin();
      }
      do {
        if (counts.instructions >= limit || !run(limit - counts.instructions)) return undefined;
      } while (cpu.pc !== anchor);
      if (!this.#sameRegisters() || !memory.journal.unchanged) continue;
      return {
        ticks: counts.ticks - ticks,
        instructions: counts.instructions - instructions,
        fetches: counts.fetches - fetches,
        goodUntil: this.#timed ? this.#nextMillisecond() : Number.POSITIVE_INFINITY,
      };
    }
    return undefined;
  }

  #sameRegisters(): boolean {
    const [now, before] = [this.#registers, this.#before];
    for (let i = 0; i < now.length; i++) if (now[i] !== before[i]) return false;
    return true;
  }

  /** A tick early, for fear of rounding. */
  #nextMillisecond(): number {
    return Math.floor(((this.#toldMs + 1) * this.#clock.ticksPerSecond) / 1000) - 1;
  }
}
