import type { DotBits } from '../../core/dot-log.ts';
import type { Control } from '../../core/input.ts';
import type { Screen } from '../../core/screen.ts';
import { KEY_CODES, KEYPAD_CONTROLS, Keypad } from '../../devices/keypad.ts';
import { LED_BYTES, LED_OFFSET, LedPanel } from '../../devices/led-panel.ts';
import { Rollover } from '../../devices/rollover.ts';
import { TIMER_HZ } from '../../devices/timer.ts';
import { Board } from './board.ts';
import { PassMemory } from './pass-memory.ts';

/** The LED panel and keypad in one page of memory, as a MARS program finds them at 0xFFFF0000. */
export class LedBoard extends Board {
  readonly #memory = new PassMemory(LED_OFFSET + LED_BYTES);
  private readonly page = this.#memory.bytes;
  private readonly keys = new Rollover(new Keypad(this.page), TIMER_HZ);
  readonly #panel = new LedPanel(this.page, this.#memory.flips);

  loadByte(offset: number): number {
    const byte = this.page[offset];
    if (offset < LED_OFFSET) this.keys.loaded(offset);
    return byte;
  }

  storeByte(offset: number, byte: number): void {
    this.#memory.touch(offset);
    this.page[offset] = byte;
  }

  override get controls(): readonly Control[] {
    return KEYPAD_CONTROLS;
  }

  override screen(): Screen {
    return this.#panel.screen();
  }

  override takeChanges(): DotBits {
    return this.#panel.takeChanges();
  }

  override settle(): void {
    this.#memory.compare();
  }

  override setControl(index: number, down: boolean): void {
    if (down) this.keys.press(KEY_CODES[KEYPAD_CONTROLS[index].name], this.timer);
  }

  override cancel(): void {
    this.keys.cancel();
  }
}
