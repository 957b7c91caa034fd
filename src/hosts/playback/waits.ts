import { hashNumbers } from '../../core/hash.ts';
import type { TimeSpan } from '../clock.ts';
import type { Frame } from './frame.ts';

/** The shortest stretch that counts as a wait. It is longer than a step of the slowest game. */
const MIN_WAIT_MS = 1200;
/** How much of a wait is left for a rewind to pass through. */
const KEPT_IN_REWIND_MS = 400;
/** A change of the picture that repeats one of this many before it is a blink. */
const RECENT_CHANGES = 4;
const MAX_BLINK_DOTS = 65_536;

/**
 * Finds the stretches of a run in which nothing was shown but a still or blinking picture, such as
 * a menu or a game over. It goes by the frames alone, so it works for any program.
 */
export class Waits {
  #ended: TimeSpan[] = [];
  /** When something new was last shown, and the latest moment that has been seen. */
  #changedMs = 0;
  #seenMs = 0;
  /** When each recent change was first seen, by its hash. */
  readonly #recent = new Map<number, number>();

  /** Takes a frame that playing led to. */
  played({ timeMs, screen, output }: Frame): void {
    if (timeMs < this.#seenMs) return;
    if (output) this.#recent.clear();
    const firstMs = screen ? this.#firstSeen(screen, timeMs) : timeMs;
    if (firstMs < timeMs) {
      // It is a blink, so the wait began when this was first seen.
      this.#changedMs = Math.min(this.#changedMs, firstMs);
      while ((this.#ended.at(-1)?.toMs ?? 0) > this.#changedMs) this.#ended.pop();
    } else if (screen || output) {
      this.#ended.push(...this.#underWay());
      this.#changedMs = timeMs;
    }
    this.#seenMs = timeMs;
  }

  /** Takes a frame that a seek led to. Any time that was passed over unseen is no wait. */
  jumped({ timeMs }: Frame): void {
    if (timeMs > this.#seenMs) this.cutAt(timeMs);
  }

  /** What a press changes is no blink, even if it has been seen before. */
  pressed(): void {
    this.#recent.clear();
  }

  /** Forgets what came after a moment. */
  cutAt(ms: number): void {
    const before = this.before(ms);
    const isWaiting = before.at(-1)?.toMs === ms;
    this.#changedMs = isWaiting ? (before.pop() as TimeSpan).fromMs : ms;
    this.#ended = before;
    this.#seenMs = ms;
    this.#recent.clear();
  }

  /** Where going back by `ms` leads. A wait that the run ends on takes no time at all. */
  rewind(nowMs: number, ms: number): number {
    const wait = this.#all().find(({ fromMs, toMs }) => fromMs < nowMs && nowMs - ms < toMs);
    if (!wait) return nowMs - ms;
    if (nowMs >= this.#seenMs && wait.toMs === this.#seenMs) return wait.fromMs - ms;
    return Math.min(nowMs - ms, wait.fromMs + KEPT_IN_REWIND_MS);
  }

  /** The waits up to a moment, oldest first. */
  before(ms: number): TimeSpan[] {
    return this.#all()
      .filter(({ fromMs }) => fromMs < ms)
      .map(({ fromMs, toMs }) => ({ fromMs, toMs: Math.min(toMs, ms) }));
  }

  #firstSeen({ bands, pixels }: NonNullable<Frame['screen']>, timeMs: number): number {
    if (pixels.length > MAX_BLINK_DOTS) {
      this.#recent.clear();
      return timeMs;
    }
    const hash = hashNumbers(pixels, bands[0].top);
    const firstMs = this.#recent.get(hash) ?? timeMs;
    this.#recent.delete(hash);
    this.#recent.set(hash, firstMs);
    if (this.#recent.size > RECENT_CHANGES) this.#recent.delete([...this.#recent.keys()][0]);
    return firstMs;
  }

  #underWay(): TimeSpan[] {
    const [fromMs, toMs] = [this.#changedMs, this.#seenMs];
    return toMs - fromMs >= MIN_WAIT_MS ? [{ fromMs, toMs }] : [];
  }

  #all(): TimeSpan[] {
    return [...this.#ended, ...this.#underWay()];
  }
}
