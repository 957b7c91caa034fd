import type { ImageSymbol, MipsImage } from '../image.ts';
import { within } from '../layout.ts';
import { BASES } from './stated-settings.ts';

/** Space of this size, if it is empty or lies at a display's base, may be meant for a picture. */
const PICTURE_BYTES = 1024;

/** The words of the data segment that hold a program's own data, and so no picture. */
export class Variables {
  readonly #owners: Int32Array;
  readonly #symbols: readonly ImageSymbol[];
  readonly #start: number;

  constructor({ layout, data, symbols }: MipsImage) {
    const filled = data.filter(({ address }) => within(layout.data, address));
    const labels = symbols
      .filter(({ kind, address }) => kind === 'data' && within(layout.data, address))
      .sort((a, b) => a.address - b.address);
    const end = filled.reduce((most, each) => Math.max(most, each.address + each.bytes.length), 0);
    this.#start = layout.data.start;
    this.#symbols = labels;
    this.#owners = new Int32Array(Math.max(0, this.#wordOf(end + 3)));

    const nonZero = new Uint8Array(this.#owners.length);
    for (const { address, bytes } of filled) {
      for (let i = 0; i < bytes.length; i++) nonZero[this.#wordOf(address + i)] |= bytes[i];
    }
    labels.forEach(({ address }, i) => {
      const next = labels[i + 1]?.address ?? end;
      const [first, last] = [this.#wordOf(address), this.#wordOf(next + 3)];
      const atBase = (Object.values(BASES) as number[]).includes(address);
      // Padding may follow a variable with no label of its own.
      const used = atBase ? 0 : nonZero.subarray(first, last).findLastIndex(Boolean) + 1;
      this.#owners.fill(i + 1, first, next - address < PICTURE_BYTES ? last : first + used);
    });
  }

  at(address: number): ImageSymbol | undefined {
    const owner = this.#owners[this.#wordOf(address)];
    return owner ? this.#symbols[owner - 1] : undefined;
  }

  /** Where the room for a picture ends, if a label at `base` sets some aside. */
  endOfSpaceAt(base: number): number | undefined {
    const next = this.#symbols.find(({ address }) => address > base)?.address ?? 0;
    const labelled = this.#symbols.some(({ address }) => address === base);
    return labelled && next - base >= PICTURE_BYTES ? next & ~3 : undefined;
  }

  #wordOf(address: number): number {
    return Math.floor((address - this.#start) / 4);
  }
}
