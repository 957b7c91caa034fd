/**
 * The legacy interrupt controller, at offset 0xB200. It has three groups of sources: 0 to 31,
 * 32 to 63, and the ARM's own. A source stays active until it is cleared at its device.
 */
import { constant, type Peripheral, type Reading } from './peripheral.ts';

/** The offset of each group's register. */
export interface LegacyLayout {
  readonly pending: readonly number[];
  readonly enable: readonly number[];
  readonly disable: readonly number[];
  /** The bit of the third pending register that says the first is not zero. The second's is next. */
  readonly summaryBit: number;
  /** The sources that the third pending register repeats, from bit 10 on. */
  readonly repeated: readonly number[];
  readonly fiqControl?: number;
}

export const BCM2835_INTERRUPTS: LegacyLayout = {
  pending: [0x04, 0x08, 0x00],
  enable: [0x10, 0x14, 0x18],
  disable: [0x1c, 0x20, 0x24],
  summaryBit: 8,
  repeated: [7, 9, 10, 18, 19, 53, 54, 55, 56, 57, 62],
  fiqControl: 0x0c,
};

export const BCM2711_INTERRUPTS: LegacyLayout = {
  pending: [0x00, 0x04, 0x08],
  enable: [0x10, 0x14, 0x18],
  disable: [0x20, 0x24, 0x28],
  summaryBit: 24,
  repeated: [],
};

const FIQ_ENABLE = 0x80;

/** The active sources of a group, as bits. */
export type InterruptSources = (group: number) => number;

export class LegacyInterrupts implements Peripheral {
  private readonly enabled = new Int32Array(3);
  private fiqControl = 0;
  readonly #layout: LegacyLayout;
  readonly #sources: InterruptSources;

  constructor(layout: LegacyLayout, sources: InterruptSources) {
    this.#layout = layout;
    this.#sources = sources;
  }

  /** Some source is enabled. */
  get armed(): boolean {
    const { enabled } = this;
    return (enabled[0] | enabled[1] | enabled[2] | (this.fiqControl & FIQ_ENABLE)) !== 0;
  }

  get irq(): boolean {
    return (this.#pending(0) | this.#pending(1) | this.#pending(2)) !== 0;
  }

  get fiq(): boolean {
    const source = this.fiqControl & 0x7f;
    return (this.fiqControl & FIQ_ENABLE) !== 0 && ((this.#sources(source >> 5) >> source) & 1) > 0;
  }

  read(offset: number): number {
    const { pending, enable, disable, fiqControl } = this.#layout;
    if (offset === pending[2]) return this.#summary();
    if (pending.includes(offset)) return this.#pending(pending.indexOf(offset));
    if (offset === fiqControl) return this.fiqControl;
    return this.enabled[Math.max(enable.indexOf(offset), disable.indexOf(offset))] ?? 0;
  }

  write(offset: number, value: number): void {
    const { enable, disable, fiqControl } = this.#layout;
    if (enable.includes(offset)) this.enabled[enable.indexOf(offset)] |= value;
    else if (disable.includes(offset)) this.enabled[disable.indexOf(offset)] &= ~value;
    else if (offset === fiqControl) this.fiqControl = value & 0xff;
  }

  predict(offset: number): Reading {
    return constant(this.read(offset));
  }

  #pending(group: number): number {
    return this.enabled[group] && this.enabled[group] & this.#sources(group);
  }

  #summary(): number {
    const { summaryBit, repeated } = this.#layout;
    let bits = this.#pending(2);
    for (const group of [0, 1]) if (this.#pending(group)) bits |= 1 << (summaryBit + group);
    repeated.forEach((source, index) => {
      bits |= ((this.#pending(source >> 5) >> source) & 1) << (10 + index);
    });
    return bits;
  }
}
