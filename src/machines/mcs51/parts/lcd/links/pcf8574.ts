import { I2cTarget } from '../../../../../devices/parts/i2c.ts';
import { bitOf } from '../../../board/pins.ts';
import type { LcdWiring } from '../wiring.ts';
import { type LcdPort, Link } from './link.ts';
import { ParallelLink } from './parallel.ts';

/** How the usual backpack wires its outputs. Bit 3 is the backlight. */
const OUTPUTS = { rs: 0, rw: 1, e: 2, data: [4, 5, 6, 7] };

/**
 * A character LCD behind a PCF8574 port expander on I2C. It answers to every address of that chip
 * and of the PCF8574A, and cannot be read.
 */
export class Pcf8574Link extends Link {
  private outputs = 0xff;
  private readonly lcd: ParallelLink;
  private readonly target = new I2cTarget({
    addressed: (byte) => (byte & 0xf1) === 0x40 || (byte & 0xf1) === 0x70,
    received: (byte) => {
      this.lcd.change(this.outputs, byte);
      this.outputs = byte;
    },
  });
  readonly #scl: number;
  readonly #sda: number;

  constructor(port: LcdPort, { scl, sda }: Pick<LcdWiring, 'scl' | 'sda'>) {
    super(port);
    this.lcd = new ParallelLink(port, OUTPUTS);
    this.#scl = bitOf(scl);
    this.#sda = bitOf(sda);
  }

  override connect(port: LcdPort): void {
    super.connect(port);
    this.lcd.connect(port);
  }

  override change(_before: number, levels: number): void {
    this.target.drive((levels & this.#scl) !== 0, (levels & this.#sda) !== 0);
  }

  override pulled(): number {
    return this.target.pullsLow ? this.#sda : 0;
  }
}
