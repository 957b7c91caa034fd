/** The random number generator, at offset 0x104000. It draws from the run's seed. */
import { Random } from '../../core/random.ts';
import { constant, type Peripheral, type Reading } from './peripheral.ts';

export interface RngLayout {
  /** The register that gives a word. */
  readonly data: number;
  /** The registers that say a word is ready, as they read. One always is. */
  readonly status: Readonly<Record<number, number>>;
}

export const BCM2835_RNG: RngLayout = { data: 0x08, status: { 4: 1 << 24 } };
/** Drivers for this one also wait for the count of bits made, at 0x0C, to pass a threshold. */
export const BCM2711_RNG: RngLayout = { data: 0x20, status: { 12: 1 << 24, 36: 1 } };

export class Rng implements Peripheral {
  private readonly random: Random;
  private readonly registers = new Uint32Array(16);
  readonly #layout: RngLayout;

  constructor(layout: RngLayout, seed: number) {
    this.#layout = layout;
    this.random = new Random(seed);
  }

  read(offset: number): number {
    if (offset === this.#layout.data) return this.random.bits(32);
    return this.#layout.status[offset] ?? this.registers[offset >> 2] ?? 0;
  }

  write(offset: number, value: number): void {
    this.registers[offset >> 2] = value;
  }

  predict(offset: number): Reading | undefined {
    return offset === this.#layout.data ? undefined : constant(this.read(offset));
  }
}
