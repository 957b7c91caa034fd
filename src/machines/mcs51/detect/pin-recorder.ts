import { withPort } from '../board/pins.ts';
import type { ChipBus } from '../cpu/bus.ts';
import { Chip } from '../cpu/chip.ts';
import type { Rom } from '../cpu/rom.ts';

export interface ExternalAccess {
  readonly address: number;
  /** Undefined for a read. */
  readonly byte: number | undefined;
  readonly levels: number;
}

/** What firmware did with nothing attached. */
export interface Trace {
  /** The levels of the pins, from reset on and after each change. */
  readonly levels: readonly number[];
  /** For each of those, the cycle on which it came. */
  readonly times: readonly number[];
  /** The length of the run. */
  readonly cycles: number;
  /** For each of the levels, the pins that were read soon after. */
  readonly reads: readonly number[];
  readonly external: readonly ExternalAccess[];
}

/** The last changes of the pins in a trace. */
export function latest({ levels, times, cycles, reads }: Trace, count: number): Trace {
  const [lastLevels, lastTimes, lastReads] = [levels, times, reads].map((all) => all.slice(-count));
  return { levels: lastLevels, times: lastTimes, cycles, reads: lastReads, external: [] };
}

/** An instruction that reads a port. */
interface PortRead {
  /** A hash of the chip's RAM when it last ran. */
  state: number;
  /** How many times it has run with no other read between. */
  repeats: number;
  readsLow: boolean;
}

const SOON_CYCLES = 3000;
const SLICE_CYCLES = 20_000;
const MAX_REPEATS = 500;
const MAX_REREADS = 32;

/**
 * Runs firmware on a bare chip and records its pins. Everything reads high, except that a loop
 * which is seen to wait (for a busy flag, an acknowledgement or a key) is given the other level.
 */
export class PinRecorder implements ChipBus, Trace {
  readonly levels = [-1];
  readonly times = [0];
  readonly reads = [0];
  readonly external: ExternalAccess[] = [];
  readonly #sites = new Map<number, PortRead>();
  /** How many times each external address has been waited on. */
  readonly #waits = new Map<number, number>();
  readonly #chip: Chip;
  readonly #words: Int32Array;
  #latest: PortRead | undefined;
  #rereads = 0;

  constructor(rom: Rom) {
    this.#chip = new Chip(rom, this);
    const { buffer, byteOffset, length } = this.#chip.ram;
    this.#words = new Int32Array(buffer, byteOffset, length / 4);
  }

  get cycles(): number {
    return this.#chip.cycles;
  }

  get ram(): Uint8Array {
    return this.#chip.ram;
  }

  /** The addresses of the instructions that have read something. */
  get sites(): Iterable<number> {
    return this.#sites.keys();
  }

  /** Runs on until it has spent this many cycles in all, or recorded this many events. */
  run(cycles: number, events: number): void {
    const chip = this.#chip;
    while (
      chip.cycles < cycles &&
      Math.max(this.levels.length, this.external.length / 2) < events
    ) {
      chip.run(chip.cycles + SLICE_CYCLES);
    }
  }

  writePort(port: number, latch: number): void {
    const levels = withPort(this.#levels, port, latch);
    if (levels === this.#levels) return;
    this.levels.push(levels);
    this.reads.push(0);
    this.times.push(this.#chip.cycles);
  }

  readPort(port: number, mask: number): number {
    if (mask === 0) return 0xff;
    if (this.#chip.cycles - this.times[this.times.length - 1] < SOON_CYCLES) {
      this.reads[this.reads.length - 1] |= mask << (8 * port);
    }
    return this.#readsLow() ? ~mask & 0xff : 0xff;
  }

  /** A status register that is read over and over is given all zeros, and then all ones. */
  readExternal(address: number): number {
    const last = this.external.at(-1);
    if (last?.address !== address || last.byte !== undefined) {
      this.external.push({ address, byte: undefined, levels: this.#levels });
      this.#rereads = 0;
    }
    const waits = this.#waits.get(address) ?? 0;
    if (++this.#rereads % MAX_REREADS === 0) this.#waits.set(address, waits + 1);
    return [-1, 0, 0xff][waits % 3];
  }

  writeExternal(address: number, byte: number): boolean {
    this.external.push({ address, byte, levels: this.#levels });
    return false;
  }

  transmit(): void {}

  report(): void {}

  get #levels(): number {
    return this.levels[this.levels.length - 1];
  }

  /** A loop is taken to be waiting if it repeats with nothing changed, or very many times. */
  #readsLow(): boolean {
    const { at } = this.#chip;
    let state = this.#levels;
    for (let i = 0; i < this.#words.length; i++)
      state = Math.imul(state ^ this.#words[i], 0x01000193) ^ (state >>> 15);
    const site = this.#sites.get(at) ?? { state: ~state, repeats: 0, readsLow: false };
    this.#sites.set(at, site);
    site.repeats = site === this.#latest && !site.readsLow ? site.repeats + 1 : 0;
    if (state === site.state || site.repeats > MAX_REPEATS) {
      site.readsLow = !site.readsLow;
      site.repeats = 0;
      state = ~state;
    }
    site.state = state;
    this.#latest = site;
    return site.readsLow;
  }
}
