import { TYPE_AHEAD } from './key-policies.ts';
import { KeyQueue } from './key-queue.ts';
import { KEY_CODE, type Keypad } from './keypad.ts';

/** Keys this close together were pressed as one gesture, such as moving and firing. */
const TOGETHER_MS = 25;

/**
 * Sits between a player and a keypad that holds one key. Keys pressed together are handed over one
 * by one as the program reads them, so none is lost. A later key overwrites an unread one, as on
 * the real keypad, so a slow program never lags behind the player.
 */
export class Rollover {
  private readonly queue = new KeyQueue(256, TYPE_AHEAD);
  private togetherUntil = 0;
  readonly #keypad: Keypad;
  readonly #togetherTicks: number;

  constructor(keypad: Keypad, ticksPerSecond: number) {
    this.#keypad = keypad;
    this.#togetherTicks = Math.round((ticksPerSecond * TOGETHER_MS) / 1000);
  }

  get empty(): boolean {
    return this.queue.length === 0;
  }

  press(code: number, clock: { readonly now: number }): void {
    if (this.#keypad.waiting && clock.now < this.togetherUntil) {
      this.queue.set(code, true);
      return;
    }
    this.queue.cancel();
    this.togetherUntil = clock.now + this.#togetherTicks;
    this.#keypad.press(code);
  }

  /** The board calls this, in place of the keypad's own, after each load from the device page. */
  loaded(offset: number): void {
    this.#keypad.loaded(offset);
    if (!this.empty && !this.#keypad.waiting) this.#keypad.press(this.queue.next());
  }

  /** Drops every key that the program has not read, the one in the keypad too. */
  cancel(): void {
    this.queue.cancel();
    this.#keypad.loaded(KEY_CODE);
  }
}
