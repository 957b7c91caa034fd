/**
 * The GPIO block of every Raspberry Pi, at offset 0x200000 from the peripheral base.
 *
 * Only pins 0 to 31 lead anywhere, so the registers of the others just read back. An alternate
 * function acts as an input. Both styles of pull control work: the Pi 4's and the earlier boards'.
 */

/** Three bits a pin, ten pins a word. */
export const GPFSEL0 = 0x00;
export const GPSET0 = 0x1c;
export const GPCLR0 = 0x28;
export const GPLEV0 = 0x34;
export const GPEDS0 = 0x40;
const GPREN0 = 0x4c;
const GPFEN0 = 0x58;
const GPHEN0 = 0x64;
const GPLEN0 = 0x70;
const GPAREN0 = 0x7c;
const GPAFEN0 = 0x88;
const GPPUD = 0x94;
const GPPUDCLK0 = 0x98;
/** The Pi 4's pull control: two bits a pin. */
const GPIO_PUP_PDN_CNTRL0 = 0xe4;

export const FUNCTION_INPUT = 0;
export const FUNCTION_OUTPUT = 1;
const PULL_UP = { gppud: 2, pi4: 1 };

const PINS = 32;

export class Gpio {
  /** The levels that the board puts on the pins. Outputs ignore them. */
  inputs = 0;
  /** These have a bit for each pin. */
  outputPins = 0;
  pullUps = 0;
  /** What the set and clear registers have made of each pin, whatever its function. */
  latch = 0;
  events = 0;
  private sampled = 0;
  private readonly registers = new Int32Array(64);

  get levels(): number {
    return (this.latch & this.outputPins) | (this.inputs & ~this.outputPins);
  }

  /** The pins on which some kind of event is being watched for. */
  get watchedPins(): number {
    const offsets = [GPREN0, GPFEN0, GPHEN0, GPLEN0, GPAREN0, GPAFEN0];
    return offsets.reduce((pins, offset) => pins | this.registers[offset >> 2], 0);
  }

  read(offset: number): number {
    if (offset === GPLEV0) return this.levels;
    return offset === GPEDS0 ? this.events : (this.registers[offset >> 2] ?? 0);
  }

  write(offset: number, value: number): void {
    if (offset === GPSET0) this.latch |= value;
    else if (offset === GPCLR0) this.latch &= ~value;
    else if (offset === GPEDS0) this.events &= ~value;
    else if (offset < GPSET0 || offset >= GPREN0) this.#configure(offset, value);
  }

  /** Whether a write would only repeat a pin's function or level. */
  ignores(offset: number, value: number): boolean {
    if (offset === GPSET0) return (value & ~this.latch) === 0;
    if (offset === GPCLR0) return (value & this.latch) === 0;
    return offset < GPSET0 && this.registers[offset >> 2] === (value | 0);
  }

  /** A board that has interrupts calls this after each write and each change of `inputs`. */
  detectEvents(): void {
    const { levels, sampled, registers } = this;
    this.events |=
      (levels & ~sampled & (registers[GPREN0 >> 2] | registers[GPAREN0 >> 2])) |
      (~levels & sampled & (registers[GPFEN0 >> 2] | registers[GPAFEN0 >> 2])) |
      (levels & registers[GPHEN0 >> 2]) |
      (~levels & registers[GPLEN0 >> 2]);
    this.sampled = levels;
  }

  #configure(offset: number, value: number): void {
    this.registers[offset >> 2] = value;
    if (offset < GPSET0) this.outputPins = this.#pinsWith(FUNCTION_OUTPUT, GPFSEL0, 3);
    else if (offset === GPPUDCLK0) {
      const isUp = (this.registers[GPPUD >> 2] & 3) === PULL_UP.gppud;
      this.pullUps = isUp ? this.pullUps | value : this.pullUps & ~value;
    } else if (offset >= GPIO_PUP_PDN_CNTRL0) {
      this.pullUps = this.#pinsWith(PULL_UP.pi4, GPIO_PUP_PDN_CNTRL0, 2);
    }
  }

  /** The pins whose field has this value, in the registers from `first` on. */
  #pinsWith(value: number, first: number, bits: number): number {
    const perWord = Math.floor(32 / bits);
    let pins = 0;
    for (let pin = 0; pin < PINS; pin++) {
      const word = this.registers[(first >> 2) + Math.floor(pin / perWord)];
      if (((word >> (bits * (pin % perWord))) & ((1 << bits) - 1)) === value) pins |= 1 << pin;
    }
    return pins;
  }
}
