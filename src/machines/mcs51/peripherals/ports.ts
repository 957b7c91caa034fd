/**
 * Ports 0 to 3. A pin is its latch AND the outside: a 1 in the latch is only a weak pull-up.
 * A key to VCC is the exception, since it wins over a 0.
 * Not modelled: the push-pull and input-only modes of STC's parts.
 */
import type { ChipBus } from '../cpu/bus.ts';
import { PORTS } from '../cpu/sfr.ts';

// Pins of port 3. Those of INT1 and T1 are one place up.
export const INT0_PIN = 0x04;
export const T0_PIN = 0x10;
// Pins of port 1.
export const T2_PIN = 0x01;
export const T2EX_PIN = 0x02;

export class Ports {
  /** Timer 2's clock output is holding P1.0 low. */
  private clockLow = false;
  readonly #sfr: Uint8Array;
  readonly #bus: ChipBus;

  constructor(sfr: Uint8Array, bus: ChipBus) {
    this.#sfr = sfr;
    this.#bus = bus;
    for (const address of PORTS) sfr[address] = 0xff;
  }

  /** What the chip puts on a port's pins. */
  output(port: number): number {
    const latch = this.#sfr[PORTS[port]];
    return port === 1 && this.clockLow ? latch & ~T2_PIN : latch;
  }

  read(port: number, mask: number): number {
    const levels = this.output(port) & this.#bus.readPort(port, mask);
    return levels | (this.#bus.heldHigh?.(port) ?? 0);
  }

  /** Says whether the latch changed. */
  write(port: number, latch: number): boolean {
    if (this.#sfr[PORTS[port]] === latch) return false;
    this.#sfr[PORTS[port]] = latch;
    this.#bus.writePort(port, this.output(port));
    return true;
  }

  driveClock(low: boolean): void {
    if (this.clockLow === low) return;
    this.clockLow = low;
    this.#bus.writePort(1, this.output(1));
  }
}
