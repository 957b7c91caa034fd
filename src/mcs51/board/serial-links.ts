import { I2cTarget } from '../../devices/i2c.ts';
import { Ssd1306Packets } from '../../devices/ssd1306.ts';
import { DATA, NO_BYTE, SerialFrames } from '../../devices/st7920-framing.ts';
import { Link } from './link.ts';
import { bitOf } from './pins.ts';
import type { DisplayWiring } from './wiring.ts';

/** Where a serial link's bytes go: to the display, or to whatever is working out the wiring. */
export interface ByteSink {
  write(isData: boolean, byte: number): void;
}

type SerialPins = Pick<DisplayWiring, 'scl' | 'sda' | 'cs1' | 'rs'>;

/** The ST7920's three wires. CS is active high, and is often tied high. */
export class SerialLink extends Link {
  private readonly frames = new SerialFrames();
  readonly #sink: ByteSink;
  readonly #pins: SerialPins;

  constructor(sink: ByteSink, pins: SerialPins) {
    super();
    this.#sink = sink;
    this.#pins = pins;
  }

  override change(before: number, levels: number): void {
    const { scl, sda, cs1 } = this.#pins;
    if (~levels & bitOf(cs1)) this.frames.reset();
    else if (~before & levels & bitOf(scl)) {
      const byte = this.frames.clock((levels >> sda) & 1);
      if (byte !== NO_BYTE) this.#sink.write((byte & DATA) !== 0, byte & 0xff);
    }
  }
}

/** Four-wire SPI: bits are taken as the clock rises, and D/C with the eighth. CS is active low. */
export class SpiLink extends Link {
  private count = 0;
  private byte = 0;
  readonly #sink: ByteSink;
  readonly #pins: SerialPins;

  constructor(sink: ByteSink, pins: SerialPins) {
    super();
    this.#sink = sink;
    this.#pins = pins;
  }

  override change(before: number, levels: number): void {
    const { scl, sda, cs1, rs } = this.#pins;
    if (levels & bitOf(cs1)) this.count = 0;
    else if (~before & levels & bitOf(scl)) {
      this.byte = ((this.byte << 1) | ((levels >> sda) & 1)) & 0xff;
      this.count = (this.count + 1) % 8;
      if (this.count === 0) this.#sink.write((levels & bitOf(rs)) !== 0, this.byte);
    }
  }
}

export class I2cLink extends Link {
  private readonly packets: Ssd1306Packets;
  private readonly target: I2cTarget;
  readonly #scl: number;
  readonly #sda: number;

  constructor(sink: ByteSink, { scl, sda }: SerialPins) {
    super();
    this.packets = new Ssd1306Packets((isData, byte) => sink.write(isData, byte));
    this.target = new I2cTarget(this.packets);
    this.#scl = bitOf(scl);
    this.#sda = bitOf(sda);
  }

  override change(_before: number, levels: number): void {
    this.target.drive((levels & this.#scl) !== 0, (levels & this.#sda) !== 0);
  }

  override pulled(): number {
    return this.target.acknowledging ? this.#sda : 0;
  }
}

export const SERIAL_LINKS = { serial: SerialLink, spi: SpiLink, i2c: I2cLink } as const;
