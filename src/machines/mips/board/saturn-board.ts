/**
 * Saturn's display and keyboard. The display shows memory, however it was written. Besides the two
 * registers that MARS has, the byte at 0xFFFF0080 plus a key's code is 1 while that key is held.
 */
import type { Control, Input } from '../../../core/input.ts';
import type { Screen } from '../../../core/screen.ts';
import type { BitmapDisplay } from '../../../devices/displays/bitmap-display.ts';
import { type KeyUse, labelKeyboard } from '../../../devices/input/key-labels.ts';
import { DEBOUNCED } from '../../../devices/input/key-policies.ts';
import { DOWN, KeyQueue } from '../../../devices/input/key-queue.ts';
import { TYPED_KEYS } from '../../../devices/input/keyboard.ts';
import type { Bus, Hook, MipsBoard } from './board.ts';
import { devicePage, deviceRange, KeyPort } from './key-port.ts';
import { type BitmapMode, bitmapAt } from './keyboard-board.ts';

export const HELD_KEYS = { start: 0x80, end: 0x100 };

const KEYS = TYPED_KEYS.filter(({ name }) => name !== 'escape');

export class SaturnBoard implements MipsBoard {
  readonly controls: readonly Control[];
  readonly display: BitmapDisplay;
  private readonly typed: KeyPort;
  private readonly held: KeyQueue;
  readonly #bus: Bus;
  readonly #page: Uint8Array;

  constructor(bus: Bus, uses: readonly KeyUse[], mode: BitmapMode) {
    this.#bus = bus;
    this.#page = devicePage(bus);
    this.controls = labelKeyboard(KEYS, uses, true);
    this.display = bitmapAt(bus, mode, 'memory');
    this.typed = new KeyPort(bus);
    this.held = new KeyQueue(HELD_KEYS.end - HELD_KEYS.start, DEBOUNCED, bus.ticksPerSecond);
  }

  hooks(): readonly Hook[] {
    const { held } = this;
    const load = (): void => {
      held.markPolled(this.#bus.now);
      held.markAllSeen(this.#bus.now);
      this.#advanceHeldKeys();
    };
    const hasNoEffect = (): boolean => held.length === 0 && held.unseen === 0;
    return [
      this.typed.hook(),
      { ...deviceRange(this.#bus, HELD_KEYS.start, HELD_KEYS.end), load, hasNoEffect },
    ];
  }

  input(input: Input): void {
    if (input.type === 'cancel') {
      this.typed.cancel();
      this.held.cancel();
    } else if (input.type === 'press' || input.type === 'release') {
      // Letters always arrive in lower case.
      const key = KEYS.find(({ name }) => name === input.control.toLowerCase());
      if (!key) return;
      this.held.set(key.code, input.type === 'press');
      if (input.type === 'press' && !this.#bus.offerKey(key.code)) this.typed.press(key.code);
    }
    this.#advanceHeldKeys();
  }

  screen(): Screen {
    return this.display.screen();
  }

  #advanceHeldKeys(): void {
    if (!this.held.advance(this.#bus.now)) return;
    this.#page.set(
      this.held.flags.map((flags) => flags & DOWN),
      HELD_KEYS.start,
    );
  }
}
