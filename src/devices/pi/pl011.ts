/** The PL011 UART (UART0), at offset 0x201000. */
import { constant, type Peripheral, type Reading } from './peripheral.ts';
import type { SerialLine } from './serial-line.ts';

export const DR = 0x00;
export const FR = 0x18;
export const LCRH = 0x2c;
export const CR = 0x30;
export const IMSC = 0x38;
const RIS = 0x3c;
const MIS = 0x40;
const ICR = 0x44;

const RECEIVE_EMPTY = 1 << 4;
const SEND_EMPTY = 1 << 7;
/** Both the receive interrupt and its timeout, since drivers enable either. */
export const RECEIVED = (1 << 4) | (1 << 6);
const SENT = 1 << 5;

export class Pl011 implements Peripheral {
  private readonly registers = new Uint32Array(32);
  private sent = false;
  readonly #line: SerialLine;

  constructor(line: SerialLine) {
    this.#line = line;
  }

  get interrupting(): boolean {
    return this.read(MIS) !== 0;
  }

  read(offset: number): number {
    const hasByte = this.#line.waiting > 0;
    if (offset === FR) return SEND_EMPTY | (hasByte ? 0 : RECEIVE_EMPTY);
    if (offset === DR) return this.#line.take();
    if (offset === RIS) return (hasByte ? RECEIVED : 0) | (this.sent ? SENT : 0);
    if (offset === MIS) return this.read(RIS) & this.registers[IMSC >> 2];
    return this.registers[offset >> 2] ?? 0;
  }

  write(offset: number, value: number): void {
    if (offset === DR) {
      this.#line.send(value);
      this.sent = true;
    } else if (offset === ICR) this.sent &&= !(value & SENT);
    else this.registers[offset >> 2] = value;
  }

  predict(offset: number): Reading | undefined {
    return offset === DR && this.#line.waiting > 0 ? undefined : constant(this.read(offset));
  }
}
