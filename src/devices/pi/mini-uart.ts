/** The mini UART (UART1), in the auxiliary block at offset 0x215000. */
import { constant, type Peripheral, type Reading, type Warn } from './peripheral.ts';
import type { SerialLine } from './serial-line.ts';

const AUX_IRQ = 0x00;
const AUX_ENABLES = 0x04;
export const MU_IO = 0x40;
export const MU_IER = 0x44;
export const MU_IIR = 0x48;
export const MU_LCR = 0x4c;
export const MU_LSR = 0x54;
export const MU_CNTL = 0x60;
export const MU_STAT = 0x64;

export const RECEIVE_INTERRUPT = 1;
const SEND_INTERRUPT = 2;
/** While this bit of the line control is set, the data register is part of the baud rate. */
const DLAB = 0x80;
const FIFO_BYTES = 8;

export class MiniUart implements Peripheral {
  private readonly registers = new Uint32Array(32);
  readonly #line: SerialLine;
  readonly #warn: Warn;

  constructor(line: SerialLine, warn: Warn) {
    this.#line = line;
    this.#warn = warn;
    this.registers[MU_CNTL >> 2] = 3;
  }

  get interrupting(): boolean {
    return this.#cause !== 0;
  }

  /** As bits 1 and 2 of the interrupt identity register. */
  get #cause(): number {
    const enabled = this.registers[MU_IER >> 2];
    if (enabled & RECEIVE_INTERRUPT && this.#line.waiting > 0) return 4;
    return enabled & SEND_INTERRUPT ? 2 : 0;
  }

  read(offset: number): number {
    const waiting = Math.min(this.#line.waiting, FIFO_BYTES);
    if (offset === MU_LSR) return 0x60 | Math.sign(waiting);
    if (offset === MU_IO) return this.#line.take();
    if (offset === MU_STAT) return 0x30e | Math.sign(waiting) | (waiting << 16);
    if (offset === MU_IIR) return 0xc0 | (this.#cause || 1);
    return offset === AUX_IRQ ? Number(this.interrupting) : (this.registers[offset >> 2] ?? 0);
  }

  write(offset: number, value: number): void {
    const { registers } = this;
    if (offset === MU_IO && !(registers[MU_LCR >> 2] & DLAB)) this.#send(value);
    // Set-up clears the queue with the receiver off, which must not lose what was typed ahead.
    else if (offset === MU_IIR && value & 2 && registers[MU_CNTL >> 2] & 1) this.#line.clear();
    else registers[offset >> 2] = value;
  }

  predict(offset: number): Reading | undefined {
    return offset === MU_IO && this.#line.waiting > 0 ? undefined : constant(this.read(offset));
  }

  #send(value: number): void {
    this.#line.send(value);
    if (this.registers[AUX_ENABLES >> 2] & 1) return;
    this.#warn(
      'mini UART',
      'The mini UART is written to before it is enabled. A real board would print nothing.',
      'Set bit 0 of AUX_ENABLES first.',
    );
  }
}
