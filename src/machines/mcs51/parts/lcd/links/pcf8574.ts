import type { I2cListener } from '../../../../../devices/parts/i2c.ts';
import { I2cModuleLink } from './i2c.ts';
import type { LcdPort } from './link.ts';
import { ParallelLink } from './parallel.ts';

/** How the usual backpack wires its outputs. Bit 3 is the backlight. */
const OUTPUTS = { rs: 0, rw: 1, e: 2, data: [4, 5, 6, 7] };

/**
 * A character LCD behind a PCF8574 port expander on I2C. It answers to every address of that chip
 * and of the PCF8574A, and cannot be read.
 */
export class Pcf8574Link extends I2cModuleLink {
  private outputs = 0xff;
  private readonly lcd = new ParallelLink(this.port, OUTPUTS);
  readonly #expander: I2cListener = {
    addressed: (byte) => (byte & 0xf1) === 0x40 || (byte & 0xf1) === 0x70,
    received: (byte) => {
      this.lcd.change(this.outputs, byte);
      this.outputs = byte;
    },
  };

  protected get listener(): I2cListener {
    return this.#expander;
  }

  override connect(port: LcdPort): void {
    super.connect(port);
    this.lcd.connect(port);
  }
}
