/**
 * The serial port, as a console. Bytes take as long as their baud rate says, but do not appear on
 * the RXD and TXD pins. It is more forgiving than a real one: a byte that is written over another
 * spoils neither, and input waits until the firmware has taken the byte before.
 *
 * Mode 0 is a shift register and no console, so it keeps its timing and carries nothing.
 */
import { toByteString } from '../../../core/byte-string.ts';
import { NEVER } from '../../../core/machine.ts';
import { RB8, REN, RI, SBUF, SCON, TI } from '../cpu/sfr.ts';

/** Each direction is clocked in this many steps to the bit. */
export const STEPS_PER_BIT = 32;

export class Uart {
  /** The steps that the sender's free-running divider has made into this bit. */
  private phase = 0;
  /** The steps until TI or RI is set, or 0 while that side is quiet. */
  private sending = 0;
  private receiving = 0;
  /** One character for each byte. */
  private waiting = '';
  readonly #sfr: Uint8Array;

  constructor(sfr: Uint8Array) {
    this.#sfr = sfr;
  }

  get mode(): number {
    return this.#sfr[SCON] >> 6;
  }

  get queued(): number {
    return this.waiting.length;
  }

  get stepsToSend(): number {
    return this.sending || NEVER;
  }

  get stepsToReceive(): number {
    return this.receiving || NEVER;
  }

  /** Starts a frame on the next bit. TI comes as its stop bit begins. */
  send(): void {
    this.sending = this.#frameBits() * STEPS_PER_BIT - this.phase;
  }

  queue(bytes: Uint8Array): void {
    this.waiting += toByteString(bytes);
    this.listen();
  }

  /** Starts or abandons a frame of input, after a change to SCON or to what is waiting. */
  listen(): void {
    const ready = (this.#sfr[SCON] & (REN | RI)) === REN && (this.mode === 0 || this.waiting);
    if (!ready) this.receiving = 0;
    else this.receiving ||= this.#frameBits() * STEPS_PER_BIT;
  }

  advance(sendSteps: number, receiveSteps: number): void {
    const sfr = this.#sfr;
    this.phase = (this.phase + sendSteps) % STEPS_PER_BIT;
    if (this.sending > 0) {
      this.sending = Math.max(0, this.sending - sendSteps);
      if (this.sending === 0) sfr[SCON] |= TI;
    }
    if (this.receiving === 0) return;
    this.receiving = Math.max(0, this.receiving - receiveSteps);
    if (this.receiving > 0) return;
    if (this.mode === 0) {
      sfr[SBUF] = 0xff;
      sfr[SCON] |= RI;
    } else {
      sfr[SBUF] = this.waiting.charCodeAt(0);
      sfr[SCON] |= RI | RB8;
      this.waiting = this.waiting.slice(1);
    }
  }

  #frameBits(): number {
    return this.mode < 2 ? 10 : 11;
  }
}
