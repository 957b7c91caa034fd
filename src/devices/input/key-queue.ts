/**
 * Keeps a short tap until the program has seen it.
 *
 * A player can press and release a key between two reads by the program. So the player's changes
 * wait here in order, and each reaches the hardware when the policy says that it is due. A board
 * calls `set` for the player, `advance` as time passes, and `markSeen` when the program reads a key.
 */
import type { KeyPolicy } from './key-policies.ts';

/** A key's flags. `DOWN` is its state in the hardware. The other two last until it is seen. */
export const DOWN = 1;
export const PRESSED = 2;
export const RELEASED = 4;
const UNSEEN = PRESSED | RELEASED;

const LONG_AGO = Number.NEGATIVE_INFINITY;

export class KeyQueue {
  readonly flags: Uint8Array;
  /** The number of changes that are waiting. */
  length = 0;
  /** The number of keys that have changed since the program read them. */
  unseen = 0;
  /** Oldest first. Each is twice the key's number, plus 1 for a press. */
  private readonly changes: Uint16Array;
  /** 1 for each key that the player holds. */
  private readonly held: Uint8Array;
  /** Changes were dropped, so the keys must catch up with `held` once the queue is empty. */
  private behind = false;
  private readonly changedAt: Float64Array;
  private readonly seenAt: Float64Array;
  private releasedAt = LONG_AGO;
  private polledAt = LONG_AGO;
  readonly #policy: KeyPolicy;
  readonly #ticksPerMs: number;

  /** Only a policy with `timing` needs `ticksPerSecond`, or the time in any call. */
  constructor(keys: number, policy: KeyPolicy, ticksPerSecond = 0) {
    this.#policy = policy;
    this.#ticksPerMs = ticksPerSecond / 1000;
    this.flags = new Uint8Array(keys);
    this.held = new Uint8Array(keys);
    this.changes = new Uint16Array(
      policy.capacity + (policy.whenFull === 'ignorePress' ? keys : 0),
    );
    this.changedAt = new Float64Array(policy.timing ? keys : 0);
    this.seenAt = new Float64Array(policy.timing ? keys : 0).fill(LONG_AGO);
  }

  /** Bit n is set if key n has the flag. It covers the first 32 keys. */
  mask(flag: number): number {
    let mask = 0;
    for (let key = Math.min(32, this.flags.length) - 1; key >= 0; key--) {
      mask = (mask << 1) | (this.flags[key] & flag ? 1 : 0);
    }
    return mask;
  }

  /** The player presses or releases a key. */
  set(key: number, down: boolean): void {
    const { waitsFor, repeat, capacity, whenFull } = this.#policy;
    if (down === (this.held[key] === 1)) {
      if (!down || repeat === 'ignore') return;
      if (repeat === 'releaseFirst') this.set(key, false);
    }
    if (down && whenFull === 'ignorePress' && this.length >= capacity) return;
    this.held[key] = Number(down);
    if (waitsFor === 'nothing') this.#change(key, down);
    else if (this.length === this.changes.length) this.behind = true;
    else this.changes[this.length++] = 2 * key + Number(down);
  }

  /** Makes the changes that are due, and says whether there may have been any. */
  advance(now = 0): boolean {
    if (this.length === 0) return this.#catchUp();
    const waiting = this.length;
    while (this.length > 0 && this.#isDue(now)) this.next(now);
    return this.length < waiting;
  }

  /** Makes the oldest change, whether or not it is due, and returns its key. One must be waiting. */
  next(now = 0): number {
    const [key, down] = [this.changes[0] >> 1, (this.changes[0] & 1) === 1];
    this.changes.copyWithin(0, 1, this.length--);
    this.#change(key, down);
    if (this.#policy.timing) this.changedAt[key] = now;
    if (!down) this.releasedAt = now;
    return key;
  }

  /** The program has looked at some key or other. Keys that it passes over then stop waiting. */
  markPolled(now: number): void {
    this.polledAt = now;
  }

  /** The program has read this key. */
  markSeen(key: number, now = 0): void {
    if (!(this.flags[key] & UNSEEN)) return;
    this.flags[key] &= DOWN;
    this.unseen--;
    if (this.#policy.timing) this.seenAt[key] = now;
  }

  /** The program has read every key at once, as it does when it latches a pad. */
  markAllSeen(now = 0): void {
    for (let key = 0; this.unseen > 0; key++) this.markSeen(key, now);
  }

  /** Forgets the changes that are waiting. The next `advance` releases what is no longer held. */
  cancel(): void {
    this.length = 0;
    this.behind = true;
    for (let key = 0; key < this.held.length; key++) this.held[key] &= this.flags[key];
  }

  #change(key: number, down: boolean): void {
    if (!(this.flags[key] & UNSEEN)) this.unseen++;
    this.flags[key] = (this.flags[key] & UNSEEN) | (down ? DOWN | PRESSED : RELEASED);
  }

  #catchUp(): boolean {
    if (!this.behind) return false;
    this.behind = false;
    for (let key = 0; key < this.held.length; key++) {
      this.flags[key] = (this.flags[key] & UNSEEN) | this.held[key];
    }
    return true;
  }

  #isDue(now: number): boolean {
    const { waitsFor, timing } = this.#policy;
    const [key, down] = [this.changes[0] >> 1, (this.changes[0] & 1) === 1];
    if (waitsFor === 'everyPress' && this.flags.some((flags) => flags & PRESSED)) return false;
    const isSeen = !(this.flags[key] & UNSEEN);
    if (!timing) return isSeen;

    const wait = (down ? timing.gapMs : timing.holdMs) * this.#ticksPerMs;
    if (down && now - this.releasedAt < wait) return false;
    if (isSeen) return now - this.seenAt[key] >= wait;
    // A key that the program ignores for now must not hold up those that it is reading.
    const isIgnored = this.length > 1 && this.polledAt > this.changedAt[key] + wait;
    return isIgnored || now - this.changedAt[key] >= timing.timeoutMs * this.#ticksPerMs;
  }
}
