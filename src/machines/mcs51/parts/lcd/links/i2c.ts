import { Ssd1306Packets } from '../../../../../devices/displays/ssd1306.ts';
import { type I2cListener, I2cTarget } from '../../../../../devices/parts/i2c.ts';
import { bitOf } from '../../../board/pins.ts';
import type { LcdWiring } from '../wiring.ts';
import { type LcdPort, Link, type LinkContext } from './link.ts';

type I2cPins = Pick<LcdWiring, 'scl' | 'sda'>;
export type I2cContext = Pick<LinkContext, 'misaddressed'>;

/** A module on I2C. It tells its context of an address that is its own, shifted wrongly. */
export abstract class I2cModuleLink extends Link {
  private readonly target: I2cTarget;
  readonly #scl: number;
  readonly #sda: number;
  #forgives = false;

  constructor(port: LcdPort, { scl, sda }: I2cPins, context?: I2cContext) {
    super(port);
    this.target = new I2cTarget({
      writeOnly: true,
      addressed: (byte) => {
        if (this.listener.addressed(byte)) return true;
        const meant = byte < 0x80 ? byte << 1 : byte / 2;
        if (!Number.isInteger(meant) || !this.listener.addressed(meant)) return false;
        context?.misaddressed(byte);
        return this.#forgives;
      },
      received: (byte) => this.listener.received(byte),
    });
    this.#scl = bitOf(scl);
    this.#sda = bitOf(sda);
  }

  protected abstract get listener(): I2cListener;

  /** Makes it answer to such an address too, so that detection can tell which module was meant. */
  forgive(): void {
    this.#forgives = true;
  }

  override change(_before: number, levels: number): void {
    this.target.drive((levels & this.#scl) !== 0, (levels & this.#sda) !== 0);
  }

  override pulled(): number {
    return this.target.pullsLow ? this.#sda : 0;
  }
}

/** The SSD1306's I2C interface. */
export class I2cLink extends I2cModuleLink {
  private readonly packets = new Ssd1306Packets((isData, byte) => this.port.write(isData, byte));

  protected get listener(): I2cListener {
    return this.packets;
  }
}
