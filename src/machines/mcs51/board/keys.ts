import { KeyMatrix } from '../../../devices/input/key-matrix.ts';
import { DEBOUNCED } from '../../../devices/input/key-policies.ts';
import { DOWN, KeyQueue } from '../../../devices/input/key-queue.ts';
import { bitOf, maskOf, pinsOf } from './pins.ts';
import type { Mcs51Wiring } from './wiring.ts';

/** The switches on a board's pins. It tells their queue which of them the firmware has read. */
export class BoardKeys {
  private readonly matrix: KeyMatrix;
  private readonly queue: KeyQueue;
  /** The pins that closed keys join to VCC. */
  highPins = 0;
  readonly #toVcc: boolean;
  readonly #switches: readonly number[];
  readonly #lines: number;
  readonly #interrupt: number;

  constructor({ keys, interrupt, keysToVcc }: Mcs51Wiring, ticksPerSecond: number) {
    this.#toVcc = keysToVcc;
    this.#switches = keys.map((key) => key.lines);
    this.#lines = maskOf(this.#switches.flatMap(pinsOf));
    this.#interrupt = bitOf(interrupt);
    this.matrix = new KeyMatrix(this.#switches);
    this.queue = new KeyQueue(keys.length, DEBOUNCED, ticksPerSecond);
  }

  set(key: number, down: boolean): void {
    this.queue.set(key, down);
  }

  cancel(): void {
    this.queue.cancel();
  }

  /** Makes the changes that are due, and says whether there may have been any. */
  advance(now: number): boolean {
    if (!this.queue.advance(now)) return false;
    const closed = this.queue.mask(DOWN);
    if (this.#toVcc)
      this.highPins = pinsOf(closed).reduce((mask, key) => mask | this.#switches[key], 0);
    else this.matrix.closed = closed;
    return true;
  }

  /** The pins that are low, given the levels that the chip puts on them. */
  lowPins(levels: number): number {
    // A key to VCC has a resistor to ground.
    if (this.#toVcc) return this.#lines & ~this.highPins;
    return this.matrix.closed === 0 ? 0 : this.matrix.lowLines(~levels) | this.#interrupt;
  }

  /** Firmware is reading these pins. */
  polled(reading: number, levels: number, now: number): void {
    if (!(reading & this.#lines)) return;
    this.queue.markPolled(now);
    for (let key = 0; this.queue.unseen > 0 && key < this.#switches.length; key++) {
      const lines = this.#switches[key];
      const isScanned = (lines & (lines - 1)) === 0 || (lines & ~levels) !== 0;
      if (isScanned && lines & reading & (this.#toVcc ? -1 : levels)) this.queue.markSeen(key, now);
    }
  }
}
