import { KeyMatrix } from '../../../devices/input/key-matrix.ts';
import { bitOf, maskOf, pinsOf } from './pins.ts';
import type { Wiring } from './wiring.ts';

/** How long a key stays down once firmware has seen it, which outlasts the usual debouncing. */
const HOLD_MS = 60;
/** How long all stays quiet between one key's release and the next press. */
const GAP_MS = 25;
/** How long a change waits for firmware that does not look. */
const PATIENCE_MS = 1500;
/** A press is dropped when this many changes are waiting, so that none acts long after. */
const BACKLOG = 6;
const PRESS = 64;
const LONG_AGO = Number.NEGATIVE_INFINITY;

/**
 * The keys of a board, and the fingers on them. A tap may be over before slow or debouncing
 * firmware has looked, so changes reach the pins in order, each once the last has been seen.
 */
export class Keys {
  private readonly matrix: KeyMatrix;
  private fingers = 0;
  /** Key numbers, with PRESS added for a press. */
  private readonly queue: Uint8Array;
  private length = 0;
  /** The keys that firmware has not read since they changed. */
  private unseen = 0;
  private readonly changedAt: Float64Array;
  private readonly seenAt: Float64Array;
  private releasedAt = LONG_AGO;
  /** When firmware last read any key. */
  private polledAt = LONG_AGO;
  readonly #switches: readonly number[];
  readonly #lines: number;
  readonly #interrupt: number;
  readonly #ticksPerMs: number;

  constructor({ keys, interrupt }: Wiring, ticksPerSecond: number) {
    this.#switches = keys.map((key) => key.lines);
    this.#lines = maskOf(this.#switches.flatMap(pinsOf));
    this.#interrupt = bitOf(interrupt);
    this.#ticksPerMs = ticksPerSecond / 1000;
    this.matrix = new KeyMatrix(this.#switches);
    this.queue = new Uint8Array(BACKLOG + keys.length);
    this.changedAt = new Float64Array(keys.length);
    this.seenAt = new Float64Array(keys.length).fill(LONG_AGO);
  }

  set(key: number, down: boolean): void {
    const wasDown = (this.fingers & (1 << key)) !== 0;
    if (down === wasDown || (down && this.length >= BACKLOG)) return;
    this.fingers ^= 1 << key;
    this.queue[this.length++] = down ? key + PRESS : key;
  }

  /** Forgets what is waiting. */
  cancel(): void {
    this.length = 0;
    this.matrix.closed = this.fingers;
  }

  /** Makes the changes that are due, and says whether there were any. */
  settle(now: number): boolean {
    const waiting = this.length;
    while (this.length > 0 && this.#isDue(now)) {
      const key = this.queue[0] % PRESS;
      if (this.queue[0] < PRESS) this.releasedAt = now;
      this.matrix.closed ^= 1 << key;
      this.unseen |= 1 << key;
      this.changedAt[key] = now;
      this.queue.copyWithin(0, 1, this.length--);
    }
    return this.length < waiting;
  }

  /** The pins that are low, given the levels that the chip puts on them. */
  lowPins(levels: number): number {
    return this.matrix.closed === 0 ? 0 : this.matrix.lowLines(~levels) | this.#interrupt;
  }

  /** Firmware is reading these pins. */
  polled(reading: number, levels: number, now: number): void {
    if (!(reading & this.#lines)) return;
    this.polledAt = now;
    for (let key = 0; this.unseen !== 0 && key < this.#switches.length; key++) {
      const lines = this.#switches[key];
      const isScanned = (lines & (lines - 1)) === 0 || (lines & ~levels) !== 0;
      if (!(this.unseen & (1 << key) && isScanned && lines & levels & reading)) continue;
      this.unseen &= ~(1 << key);
      this.seenAt[key] = now;
    }
  }

  #isDue(now: number): boolean {
    const key = this.queue[0] % PRESS;
    const isPress = this.queue[0] >= PRESS;
    const wait = (isPress ? GAP_MS : HOLD_MS) * this.#ticksPerMs;
    if (isPress && now - this.releasedAt < wait) return false;
    if (!(this.unseen & (1 << key))) return now - this.seenAt[key] >= wait;
    const since = now - this.changedAt[key];
    // A key that firmware ignores for now must not hold up those that it is reading.
    const ignored = this.length > 1 && this.polledAt > this.changedAt[key] + wait;
    return ignored || since >= PATIENCE_MS * this.#ticksPerMs;
  }
}
