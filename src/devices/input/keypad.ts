/**
 * The keypad beside the LED panel, and MARS's keyboard, which differs only in its codes: two
 * registers at the start of the device page.
 *
 *   0  status: bit 0 a key is waiting, bit 1 interrupt enable (the program's to write)
 *   4  the last key's code. A load from exactly here clears the waiting bit
 *
 * It has no queue and reports no releases: a new key overwrites the old one.
 */
import type { Control } from '../../core/input.ts';

export const KEY_STATUS = 0;
export const KEY_CODE = 4;
export const KEY_WAITING = 1;
export const INTERRUPT_ENABLE = 2;

export const KEY_CODES = { up: 0xe0, down: 0xe1, left: 0xe2, right: 0xe3, b: 0x42 } as const;

export const KEYPAD_CONTROLS: readonly (Control & { name: keyof typeof KEY_CODES })[] = [
  { name: 'up', aliases: ['w'], button: 'up', repeat: 'vertical' },
  { name: 'down', aliases: ['s'], button: 'down', repeat: 'vertical' },
  { name: 'left', aliases: ['a'], button: 'left', repeat: 'horizontal' },
  { name: 'right', aliases: ['d'], button: 'right', repeat: 'horizontal' },
  { name: 'b', button: 'a', key: 'b', repeat: 'centre' },
];

export class Keypad {
  readonly #page: Uint8Array;

  /** `page` is the device page, which the board owns and saves. */
  constructor(page: Uint8Array) {
    this.#page = page;
  }

  get waiting(): boolean {
    return (this.#page[KEY_STATUS] & KEY_WAITING) !== 0;
  }

  get interrupts(): boolean {
    return (this.#page[KEY_STATUS] & INTERRUPT_ENABLE) !== 0;
  }

  press(code: number): void {
    this.#page[KEY_STATUS] |= KEY_WAITING;
    this.#page.fill(0, KEY_CODE, KEY_CODE + 4);
    this.#page[KEY_CODE] = code;
  }

  /** The board calls this after each load from the device page. */
  loaded(offset: number): void {
    if (offset === KEY_CODE) this.#page[KEY_STATUS] &= ~KEY_WAITING;
  }
}
