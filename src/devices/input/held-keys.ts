const DOWN = 1;
export const PRESSED = 2;
export const RELEASED = 4;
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
  private readonly live: Uint8Array;
  private readonly sample: Uint8Array;
  readonly #sampleTicks: number;

  constructor(count: number, ticksPerSecond: number) {
    this.live = new Uint8Array(count);
    this.sample = new Uint8Array(count);
    this.#sampleTicks = Math.ceil((ticksPerSecond * SAMPLE_MS) / 1000);
  }

  /** This frame's sample has been taken, so asking again changes nothing. */
  get sampled(): boolean {
    return Number.isFinite(this.staleAt);
  }

  set(key: number, down: boolean): void {
    if (down) this.live[key] |= DOWN | PRESSED;
    else if (this.live[key] & DOWN) this.live[key] = (this.live[key] & ~DOWN) | RELEASED;
  }

  /** What the program would be told now. `how` is HELD, PRESSED or RELEASED. */
  is(key: number, how: number): boolean {
    return (((this.sampled ? this.sample : this.live)[key] ?? 0) & how) !== 0;
  }

  /** The board calls this whenever the program asks. */
  asked(now: number): void {
    if (this.sampled) return;
    this.staleAt = now + this.#sampleTicks;
    this.sample.set(this.live);
    this.cancel();
  }

  nextFrame(): void {
    this.staleAt = Number.POSITIVE_INFINITY;
  }

  /** Forgets presses and releases that the program has not seen. */
  cancel(): void {
    for (let key = 0; key < this.live.length; key++) this.live[key] &= DOWN;
  }
}
