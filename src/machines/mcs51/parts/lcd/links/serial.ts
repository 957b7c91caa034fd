import { DATA, NO_BYTE, SerialFrames } from '../../../../../devices/displays/st7920-framing.ts';
import { bitOf } from '../../../board/pins.ts';
import type { LcdWiring } from '../wiring.ts';
import { type LcdPort, Link } from './link.ts';

export type SerialPins = Pick<LcdWiring, 'scl' | 'sda' | 'cs1' | 'rs'>;

/** A bus with a select, whose bits are taken as the clock rises. */
abstract class ClockedLink extends Link {
  /** The level of CS that selects. */
  protected abstract get selectsHigh(): boolean;
  readonly #pins: SerialPins;

  constructor(port: LcdPort, pins: SerialPins) {
    super(port);
    this.#pins = pins;
  }

  override change(before: number, levels: number): void {
    const { scl, sda, cs1, rs } = this.#pins;
    if ((this.selectsHigh ? ~levels : levels) & bitOf(cs1)) this.restart();
    else if (~before & levels & bitOf(scl)) {
      const byte = this.clock((levels >> sda) & 1, (levels & bitOf(rs)) !== 0);
      if (byte !== NO_BYTE) this.port.write((byte & DATA) !== 0, byte & 0xff);
    }
  }

  protected abstract restart(): void;

  /** Gives a byte, with DATA added for data, or NO_BYTE. */
  protected abstract clock(bit: number, rs: boolean): number;
}

/** The ST7920's three wires. CS is often tied high. */
export class SerialLink extends ClockedLink {
  private readonly frames = new SerialFrames();

  protected get selectsHigh(): boolean {
    return true;
  }

  protected restart(): void {
    this.frames.reset();
  }

  protected clock(bit: number): number {
    return this.frames.clock(bit);
  }
}

/** Four-wire SPI, where D/C is taken with the eighth bit. */
export class SpiLink extends ClockedLink {
  private count = 0;
  private byte = 0;

  protected get selectsHigh(): boolean {
    return false;
  }

  protected restart(): void {
    this.count = 0;
  }

  protected clock(bit: number, rs: boolean): number {
    this.byte = ((this.byte << 1) | bit) & 0xff;
    this.count = (this.count + 1) % 8;
    return this.count === 0 ? this.byte | (rs ? DATA : 0) : NO_BYTE;
  }
}
