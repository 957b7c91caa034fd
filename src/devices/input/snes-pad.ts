/**
 * A SNES pad on its latch, clock and data lines: a 16-bit shift register.
 *
 * While latch is high the register follows the buttons. Once it falls, each rising clock edge
 * brings the next bit. A pressed button is low on the wire. Bits 13 to 16 are high, and after
 * them an official pad holds the line low. The pad reacts to edges, so times are not enforced.
 */

/** In the order that they are shifted out. */
export const PAD_BUTTONS = [
  'b',
  'y',
  'select',
  'start',
  'up',
  'down',
  'left',
  'right',
  'a',
  'x',
  'l',
  'r',
] as const;

export type PadButton = (typeof PAD_BUTTONS)[number];

export class SnesPad {
  /** Bit n is set while `PAD_BUTTONS[n]` is pressed. */
  buttons = 0;
  private register = 0xffff;
  private latch = false;
  private clock = true;

  drive(latch: boolean, clock: boolean): void {
    if (latch || this.latch) this.register = ~this.buttons & 0xffff;
    else if (clock && !this.clock) this.register >>= 1;
    this.latch = latch;
    this.clock = clock;
  }

  /** The level on the data line. */
  get data(): number {
    return (this.latch ? ~this.buttons : this.register) & 1;
  }
}
