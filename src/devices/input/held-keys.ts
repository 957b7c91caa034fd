import { EDGE_FLAGS } from './key-policies.ts';
import { DOWN, KeyQueue, PRESSED } from './key-queue.ts';

/** A tap that is already over still counts as held, until the program has had it for a frame. */
export const HELD = DOWN | PRESSED;

/** A program that reads keys and shows no frames gets a new sample this often. */
const SAMPLE_MS = 100;

/**
 * Keys for a program that asks, every frame, which are held. The first question of a frame takes a
 * sample that answers the rest, so a tap of any length is seen, by all of that frame.
 */
export class HeldKeys {
  /** When the board should call `nextFrame`, though the program has finished no frame. */
  staleAt = Number.POSITIVE_INFINITY;
  private readonly keys: KeyQueue;
  private readonly sample: Uint8Array;
  readonly #sampleTicks: number;

  constructor(count: number, ticksPerSecond: number) {
    this.keys = new KeyQueue(count, EDGE_FLAGS);
    this.sample = new Uint8Array(count);
    this.#sampleTicks = Math.ceil((ticksPerSecond * SAMPLE_MS) / 1000);
  }

  /** This frame's sample has been taken, so asking again changes nothing. */
  get sampled(): boolean {
    return Number.isFinite(this.staleAt);
  }

  set(key: number, down: boolean): void {
    this.keys.set(key, down);
  }

  /** What the program would be told now. `how` is HELD, PRESSED or RELEASED. */
  is(key: number, how: number): boolean {
    return (((this.sampled ? this.sample : this.keys.flags)[key] ?? 0) & how) !== 0;
  }

  /** The board calls this whenever the program asks. */
  asked(now: number): void {
    if (this.sampled) return;
    this.staleAt = now + this.#sampleTicks;
    this.sample.set(this.keys.flags);
    this.cancel();
  }

  nextFrame(): void {
    this.staleAt = Number.POSITIVE_INFINITY;
  }

  /** Forgets presses and releases that the program has not seen. */
  cancel(): void {
    this.keys.markAllSeen();
  }
}
