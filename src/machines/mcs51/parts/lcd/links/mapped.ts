import { A0, isHigh, maskOf, NONE, portMask } from '../../../board/pins.ts';
import { lateMappedRead } from '../warnings.ts';
import type { LcdWiring } from '../wiring.ts';
import { type LcdPort, Link, type LinkContext } from './link.ts';

/** A display in the external data space, with RS and the selects on address lines or pins. */
export class MappedLink extends Link {
  readonly #wiring: LcdWiring;
  readonly #context: LinkContext;
  /** The address lines that are not the display's own, and so must match. */
  readonly #decoded: number;

  constructor(port: LcdPort, wiring: LcdWiring, context: LinkContext) {
    super(port);
    this.#wiring = wiring;
    this.#context = context;
    const own = [wiring.rs, wiring.rw, wiring.cs1, wiring.cs2].filter((line) => line >= A0);
    this.#decoded = ~maskOf(own.map((line) => line - A0));
  }

  override pulled(reading: number): number {
    if (reading & portMask(0)) this.#context.warn('late', lateMappedRead);
    return 0;
  }

  override readExternal(address: number, levels: number): number {
    if (!this.#answers(address, levels, true)) return -1;
    const isData = this.#isData(address, levels);
    const byte = this.port.output(isData);
    if (isData) this.port.read();
    return byte;
  }

  override writeExternal(address: number, byte: number, levels: number): boolean {
    if (!this.#answers(address, levels, false)) return false;
    this.port.write(this.#isData(address, levels), byte);
    return true;
  }

  #answers(address: number, levels: number, isRead: boolean): boolean {
    const { address: own, rw } = this.#wiring;
    return (
      !((address ^ own) & this.#decoded) && (rw === NONE || isHigh(rw, levels, address) === isRead)
    );
  }

  #isData(address: number, levels: number): boolean {
    return isHigh(this.#wiring.rs, levels, address) !== (this.#wiring.type.invertsRs === true);
  }
}
