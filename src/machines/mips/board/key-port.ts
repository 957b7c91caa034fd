import { KEY_CODE, KEY_STATUS, Keypad } from '../../../devices/input/keypad.ts';
import { Rollover } from '../../../devices/input/rollover.ts';
import { EXCEPTION_LEVEL } from '../registers.ts';
import type { Bus, Hook } from './board.ts';

const KEY_INTERRUPT = 0x100;
const RETRY_MS = 1;
/**
 * After this many loads that find no key, unhooking the key's register between keys is the faster
 * way.
 */
const POLLING = 4096;

export function devicePage(bus: Bus): Uint8Array {
  return bus.view(bus.layout.devices.start, 0x10000);
}

/** The device page's offsets from `start` up to `end`, as addresses. */
export function deviceRange(bus: Bus, start: number, end = start + 4): Hook {
  return { start: bus.layout.devices.start + start, end: bus.layout.devices.start + end };
}

/** MARS's tools look at bits 0 and 1 of Status, and ignore its mask. */
export function takesInterrupts(bus: Bus): boolean {
  return (bus.status & (1 | EXCEPTION_LEVEL)) === 1;
}

/** A keypad or keyboard at the start of the device page, with its interrupt. */
export class KeyPort {
  /** A key that comes while a handler runs interrupts later. MARS would lose it. */
  retryAt = Number.POSITIVE_INFINITY;
  private readonly rollover: Rollover;
  readonly #keypad: Keypad;
  readonly #bus: Bus;
  /** Loads of the key's code that found no key. */
  #polls = 0;
  #plain = false;

  constructor(bus: Bus) {
    this.#bus = bus;
    this.#keypad = new Keypad(devicePage(bus));
    this.rollover = new Rollover(this.#keypad, bus.ticksPerSecond);
  }

  /**
   * A load of the key's code needs a hook only while a key is waiting. For a program that polls it,
   * the register is plain memory between keys, and only a store that fakes a key is hooked.
   */
  hook(): Hook {
    this.#plain = this.#mayBePlain();
    if (this.#plain) {
      const store = (): void => {
        // A program may fake a key on every iteration, so the count of polls starts again.
        if (!this.#readHasNoEffect()) this.#polls = 0;
        this.#rewire();
      };
      return {
        ...deviceRange(this.#bus, KEY_STATUS, KEY_STATUS + 1),
        store,
        hasNoEffect: () => true,
      };
    }
    const load = (address: number): void => {
      if (this.#readHasNoEffect()) this.#polls++;
      this.rollover.loaded(address - this.#bus.layout.devices.start);
      this.interrupt();
      this.#rewire();
    };
    const hasNoEffect = (): boolean => this.#readHasNoEffect();
    return { ...deviceRange(this.#bus, KEY_CODE, KEY_CODE + 1), load, hasNoEffect };
  }

  press(code: number): void {
    if (this.#polls < POLLING) this.#polls = 0;
    this.rollover.press(code, this.#bus);
    this.interrupt();
    this.#rewire();
  }

  cancel(): void {
    this.rollover.cancel();
  }

  /** Asks for the interrupt if a key wants one. The board calls this at `retryAt`. */
  interrupt(): void {
    const bus = this.#bus;
    this.retryAt = Number.POSITIVE_INFINITY;
    if (!this.#keypad.waiting || !this.#keypad.interrupts) return;
    if (takesInterrupts(bus)) bus.interrupt(KEY_INTERRUPT);
    else this.retryAt = bus.now + Math.ceil((bus.ticksPerSecond * RETRY_MS) / 1000);
  }

  #readHasNoEffect(): boolean {
    return !this.#keypad.waiting && this.rollover.empty && !Number.isFinite(this.retryAt);
  }

  #mayBePlain(): boolean {
    return this.#polls >= POLLING && this.#readHasNoEffect();
  }

  #rewire(): void {
    if (this.#plain !== this.#mayBePlain()) this.#bus.remap();
  }
}
