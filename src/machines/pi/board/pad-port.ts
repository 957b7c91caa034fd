/**
 * A SNES or NES pad on three GPIO pins. It follows the set and clear registers whatever the pins'
 * functions are, and warns of a driver that a real pad would not answer properly.
 */
import { SnesPad } from '../../../devices/input/snes-pad.ts';
import type { Gpio } from '../../../devices/pi/gpio.ts';
import type { Warn } from '../../../devices/pi/peripheral.ts';
import type { PadPins } from './wiring.ts';

const ORDER =
  'Raise the latch, lower it, and then 16 times: lower the clock, read the data, raise the clock.';
/** Drivers that also look for a mouse read this many bits. */
const MOST_CLOCKS = 32;

export class PadPort {
  /** The latch has fallen, and the first bit has not been read. */
  awaitsRead = false;
  private readonly pad = new SnesPad();
  /** Until the first latch the data line is left alone, since some programs wait for all pins low. */
  private latched = false;
  private latch = false;
  private clock = false;
  /** The clock's rising edges since the latch last changed. */
  private clocks = 0;
  readonly #pins: PadPins;
  readonly #warn: Warn;
  readonly #onLatched: () => void;

  constructor(pins: PadPins, warn: Warn, onLatched: () => void) {
    this.#pins = pins;
    this.#warn = warn;
    this.#onLatched = onLatched;
  }

  press(buttons: number): void {
    this.pad.buttons = buttons;
  }

  /** The levels of the header's pins, with the data line among them. */
  drive(levels: number): number {
    const { data } = this.#pins;
    return this.latched ? (levels & ~(1 << data)) | (this.pad.data << data) : levels;
  }

  follow(gpio: Gpio): void {
    const latch = (gpio.latch & (1 << this.#pins.latch)) !== 0;
    const clock = (gpio.latch & (1 << this.#pins.clock)) !== 0;
    this.pad.drive(latch, clock);
    if (latch !== this.latch) {
      this.latched = true;
      this.clocks = 0;
      this.awaitsRead = !latch;
      if (!latch) this.#onLatched();
    } else if (clock && !this.clock) this.#clocked(latch);
    this.latch = latch;
    this.clock = clock;
  }

  /** The program has read the pins. */
  noteRead({ outputPins }: Gpio): void {
    if (!this.awaitsRead) return;
    this.awaitsRead = false;
    if (this.clocks > 0) {
      this.#warn(
        'pad first bit',
        'The pad is clocked before its first bit, B, has been read.',
        ORDER,
      );
    }
    for (const line of ['latch', 'clock', 'data'] as const) {
      const pin = this.#pins[line];
      if (((outputPins >> pin) & 1) === Number(line !== 'data')) continue;
      const needed = line === 'data' ? 'an input' : 'an output';
      this.#warn(
        'pad function',
        `The pad's ${line} line, GPIO ${pin}, is not ${needed}, so a real pad would not work.`,
        `Make it ${needed} in GPFSEL${Math.floor(pin / 10)} first.`,
      );
    }
  }

  #clocked(latch: boolean): void {
    this.clocks++;
    if (latch && this.clocks > 1) {
      const message = 'The pad is clocked while its latch is high, so every bit reads as B.';
      this.#warn('pad latch high', message, ORDER);
    } else if (this.clocks > MOST_CLOCKS + 1) {
      const message = 'The pad is clocked on and on with no latch, so every button reads as held.';
      this.#warn('pad never latched', message, ORDER);
    }
  }
}
