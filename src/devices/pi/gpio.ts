/**
 * The GPIO block of a Raspberry Pi 4 (BCM2711, at 0xFE200000), for the header's pins 0 to 27.
 * Not modelled: alternate functions, pull resistors and edge detection.
 */

/** Three bits a pin, ten pins a word. */
export const GPFSEL0 = 0x00;
export const GPSET0 = 0x1c;
export const GPCLR0 = 0x28;
export const GPLEV0 = 0x34;

export const FUNCTION_INPUT = 0;
export const FUNCTION_OUTPUT = 1;

const PINS = 28;

export class Gpio {
  /** The levels that the board puts on the pins. Outputs ignore them. */
  inputs = 0;
  private readonly functions = new Int32Array(3);
  private outputPins = 0;
  private latch = 0;

  get levels(): number {
    return (this.latch & this.outputPins) | (this.inputs & ~this.outputPins);
  }

  read(offset: number): number {
    if (offset === GPLEV0) return this.levels;
    return offset < this.functions.byteLength ? this.functions[offset >> 2] : 0;
  }

  write(offset: number, value: number): void {
    if (offset === GPSET0) this.latch |= value;
    else if (offset === GPCLR0) this.latch &= ~value;
    else if (offset < this.functions.byteLength) this.#selectFunctions(offset >> 2, value);
  }

  #selectFunctions(word: number, value: number): void {
    this.functions[word] = value;
    this.outputPins = 0;
    for (let pin = 0; pin < PINS; pin++) {
      const selected = (this.functions[Math.floor(pin / 10)] >> (3 * (pin % 10))) & 7;
      if (selected === FUNCTION_OUTPUT) this.outputPins |= 1 << pin;
    }
  }
}
