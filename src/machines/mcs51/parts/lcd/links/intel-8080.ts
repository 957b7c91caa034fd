import { bitOf, valueOn } from '../../../board/pins.ts';
import type { LcdWiring } from '../wiring.ts';
import { type LcdPort, Link, lowPins } from './link.ts';

/**
 * Eight data lines on port pins, with WR, RD and CS all active low. A transfer lasts while CS and
 * one of the others are low, and is taken as either rises.
 */
export class Intel8080Link extends Link {
  readonly #wiring: LcdWiring;
  readonly #wr: number;
  readonly #rd: number;
  readonly #cs: number;

  constructor(port: LcdPort, wiring: LcdWiring) {
    super(port);
    this.#wiring = wiring;
    this.#wr = bitOf(wiring.wr);
    this.#rd = bitOf(wiring.rd);
    this.#cs = bitOf(wiring.cs1);
  }

  override change(before: number, levels: number): void {
    if (this.#isActive(this.#rd, before)) {
      if (!this.#isActive(this.#rd, levels) && this.#isData(before)) this.port.read();
    } else if (this.#isActive(this.#wr, before) && !this.#isActive(this.#wr, levels)) {
      this.port.write(this.#isData(before), valueOn(this.#wiring.data, before));
    }
  }

  override pulled(_reading: number, levels: number): number {
    if (!this.#isActive(this.#rd, levels)) return 0;
    return lowPins(this.#wiring.data, this.port.output(this.#isData(levels)));
  }

  /** A strobe that is not wired is tied high, and a select that is not wired is tied low. */
  #isActive(strobe: number, levels: number): boolean {
    return strobe !== 0 && (levels & (strobe | this.#cs)) === 0;
  }

  #isData(levels: number): boolean {
    return ((levels & bitOf(this.#wiring.rs)) !== 0) !== (this.#wiring.type.invertsRs === true);
  }
}
