/** What MOVX reaches: RAM inside the chip, then the board's devices, then RAM on the board. */
import type { ChipBus } from '../cpu/bus.ts';
import { AUXR, P2 } from '../cpu/sfr.ts';

/** In AUXR: it hides the RAM inside the chip. */
const EXTRAM = 0x02;

export interface XramWiring {
  readonly sfr: Uint8Array;
  readonly bus: ChipBus;
  /** A transfer has gone over port 0. */
  usedPort0(): void;
  missing(address: number, size: number): void;
}

export class Xram {
  readonly inside: Uint8Array;
  readonly outside: Uint8Array;
  readonly #wiring: XramWiring;

  constructor(inside: number, outside: number, wiring: XramWiring) {
    this.inside = new Uint8Array(inside);
    this.outside = new Uint8Array(outside);
    this.#wiring = wiring;
  }

  read(pointer: number, paged: boolean): number {
    if (this.isInside(pointer)) return this.inside[pointer];
    const address = this.#begin(pointer, paged);
    const answer = this.#wiring.bus.readExternal(address);
    if (answer >= 0) return answer;
    return this.#isFitted(address) ? this.outside[address] : 0xff;
  }

  write(pointer: number, paged: boolean, byte: number): void {
    if (this.isInside(pointer)) {
      this.inside[pointer] = byte;
      return;
    }
    const address = this.#begin(pointer, paged);
    if (this.#wiring.bus.writeExternal(address, byte)) return;
    if (this.#isFitted(address)) this.outside[address] = byte;
  }

  /** The RAM that MOVX through DPTR would reach, if no device were in the way. */
  memoryAt(address: number): Uint8Array {
    return this.isInside(address) ? this.inside : this.outside;
  }

  isInside(pointer: number): boolean {
    return pointer < this.inside.length && !(this.#wiring.sfr[AUXR] & EXTRAM);
  }

  #begin(pointer: number, paged: boolean): number {
    this.#wiring.usedPort0();
    return paged ? (this.#wiring.sfr[P2] << 8) | pointer : pointer;
  }

  #isFitted(address: number): boolean {
    if (address < this.outside.length) return true;
    this.#wiring.missing(address, Math.max(this.inside.length, this.outside.length));
    return false;
  }
}
