/**
 * Six sources and two priorities. A set of sources is a byte laid out like IE.
 *
 * The chip samples the flags in one cycle and polls the sample in the next, so a flag that rises
 * in an instruction's last cycle waits for one more instruction.
 */
import { IE, IE0, IP, IT0, RI, SCON, TCON, TF0, TI } from '../cpu/sfr.ts';
import { INT0_PIN } from './ports.ts';

/** In the order of polling, of the bits of IE, and of the vectors. */
export const SOURCES = ['INT0', 'timer 0', 'INT1', 'timer 1', 'serial', 'timer 2'] as const;

export const TIMER_0 = 0x02;
export const TIMER_1 = 0x08;
export const SERIAL = 0x10;
export const TIMER_2 = 0x20;

const ALL = 0x3f;
export const EA = 0x80;
const LOW = 1;
const HIGH = 2;

export class Interrupts {
  /** The sources that were requesting an interrupt one cycle ago. */
  private sampled = 0;
  /** The priorities whose handlers have not returned. */
  private serving = 0;
  /** No interrupt is taken on this cycle: it follows RETI, or a write to IE or IP. */
  private heldAt = -1;
  readonly #sfr: Uint8Array;
  readonly #timer2: { readonly wantsInterrupt: boolean };

  constructor(sfr: Uint8Array, timer2: { readonly wantsInterrupt: boolean }) {
    this.#sfr = sfr;
    this.#timer2 = timer2;
  }

  /** The sources that could interrupt now. */
  get allowed(): number {
    const enabled = this.#sfr[IE] & EA ? this.#sfr[IE] & ALL : 0;
    if (this.serving & HIGH) return 0;
    return this.serving ? enabled & this.#sfr[IP] : enabled;
  }

  get asking(): number {
    const control = this.#sfr[TCON];
    return (
      (control & IE0 ? 0x01 : 0) |
      (control & TF0 ? TIMER_0 : 0) |
      (control & (IE0 << 2) ? 0x04 : 0) |
      (control & (TF0 << 2) ? TIMER_1 : 0) |
      (this.#sfr[SCON] & (RI | TI) ? SERIAL : 0) |
      (this.#timer2.wantsInterrupt ? TIMER_2 : 0)
    );
  }

  sample(): void {
    this.sampled = this.asking;
  }

  hold(now: number): void {
    this.heldAt = now;
  }

  /** An edge latches IE0 or IE1. In level mode the flag just follows its pin. */
  followPins(fallen: number, p3: number): void {
    const sfr = this.#sfr;
    for (let line = 0; line < 2; line++) {
      const flag = IE0 << (2 * line);
      const pin = INT0_PIN << line;
      if (sfr[TCON] & (IT0 << (2 * line))) sfr[TCON] |= fallen & pin ? flag : 0;
      else sfr[TCON] = p3 & pin ? sfr[TCON] & ~flag : sfr[TCON] | flag;
    }
  }

  /** Accepts the most urgent interrupt that is due, and gives its number, or -1. */
  accept(now: number): number {
    const due = this.sampled & this.allowed & this.asking;
    if (due === 0 || this.heldAt === now) return -1;
    const sfr = this.#sfr;
    const urgent = due & sfr[IP];
    const candidates = urgent || due;
    const source = 31 - Math.clz32(candidates & -candidates);
    this.serving |= urgent ? HIGH : LOW;
    // The serial port and timer 2 have two flags each, so their handlers must see which it was.
    if (source === 1 || source === 3) sfr[TCON] &= ~(TF0 << (source - 1));
    else if (source < 4 && sfr[TCON] & (IT0 << source)) sfr[TCON] &= ~(IE0 << source);
    return source;
  }

  finish(now: number): void {
    this.serving &= this.serving & HIGH ? LOW : 0;
    this.hold(now);
  }
}

export function vectorOf(source: number): number {
  return 3 + 8 * source;
}
