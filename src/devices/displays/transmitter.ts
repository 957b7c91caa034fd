/**
 * The registers through which a program writes to MARS's text display.
 *
 *    8  control: bit 0 ready, bit 1 interrupt enable (the program's to write)
 *   12  data. A store while ready sends the word, and ready drops for five instructions
 */
import { INTERRUPT_ENABLE } from '../input/keypad.ts';

export const TRANSMIT_CONTROL = 8;
export const TRANSMIT_DATA = 12;

const READY = 1;
const DELAY = 5;

export class Transmitter {
  readyAt = Number.POSITIVE_INFINITY;
  readonly #page: Uint8Array;

  /** `page` is the device page, which the board owns and saves. */
  constructor(page: Uint8Array) {
    this.#page = page;
    page[TRANSMIT_CONTROL] |= READY;
  }

  /** The board calls this after a store of data. False means that the word is lost. */
  send(now: number): boolean {
    if ((this.#page[TRANSMIT_CONTROL] & READY) === 0) return false;
    this.#page[TRANSMIT_CONTROL] &= ~READY;
    this.readyAt = now + DELAY;
    return true;
  }

  /** The board calls this at `readyAt`. True asks for an interrupt. */
  finish(): boolean {
    this.readyAt = Number.POSITIVE_INFINITY;
    this.#page[TRANSMIT_CONTROL] |= READY;
    return (this.#page[TRANSMIT_CONTROL] & INTERRUPT_ENABLE) !== 0;
  }
}
