import type { Control } from '../../../core/input.ts';
import type { Screen } from '../../../core/screen.ts';
import { LED_BYTES, LED_OFFSET, LedPanel } from '../../../devices/displays/led-panel.ts';
import { KEY_CODES, KEYPAD_CONTROLS, Keypad } from '../../../devices/input/keypad.ts';
import { Rollover } from '../../../devices/input/rollover.ts';
import { TIMER_HZ } from '../../../devices/parts/timer.ts';
import { Board } from './board.ts';

/** The LED panel and keypad in one page of memory, as a MARS program finds them at 0xFFFF0000. */
export class LedBoard extends Board {
  private readonly page = new Uint8Array(LED_OFFSET + LED_BYTES);
  private readonly keys = new Rollover(new Keypad(this.page), TIMER_HZ);
  readonly #panel = new LedPanel(this.page);

  loadByte(offset: number): number {
    const byte = this.page[offset];
    if (offset < LED_OFFSET) this.keys.loaded(offset);
    return byte;
  }

  storeByte(offset: number, byte: number): void {
    this.page[offset] = byte;
  }

  override get controls(): readonly Control[] {
    return KEYPAD_CONTROLS;
  }

  override screen(): Screen {
    return this.#panel.screen();
  }

  override setControl(index: number, down: boolean): void {
    if (down) this.keys.press(KEY_CODES[KEYPAD_CONTROLS[index].name], this.timer);
  }

  override cancel(): void {
    this.keys.cancel();
  }
}
