import type { Control } from '../../../core/input.ts';
import type { Screen } from '../../../core/screen.ts';
import { Ks0108, RW } from '../../../devices/displays/ks0108.ts';
import { Board } from './board.ts';

const NAMES = ['up', 'down', 'left', 'right', 'a', 'b', 'start'] as const;
const CONTROLS: readonly Control[] = NAMES.map((name) => ({ name, button: name }));

/** The bits of `held` and `takePresses`. The first four are `1 << direction`. */
export const LcdButton = { up: 1, down: 2, left: 4, right: 8, a: 16, b: 32, start: 64 } as const;

/** A microcontroller with a KS0108 module on two ports and seven buttons on a third. */
export class LcdBoard extends Board {
  /** The buttons that are down now. */
  held = 0;
  readonly lcd = new Ks0108();
  private presses = 0;
  /** False where RW is tied to ground, as on write-only modules. */
  readonly lcdReadable: boolean;

  constructor(seed: number, { readable = true }: { readable?: boolean } = {}) {
    super(seed);
    this.lcdReadable = readable;
  }

  /** Sets the LCD's control pins and data port. */
  driveLcd(pins: number, data: number): void {
    this.lcd.drive(this.lcdReadable ? pins : pins & ~RW, data);
  }

  /** Reads the data port, which is pulled up. */
  readLcd(): number {
    return this.lcd.bus & 0xff;
  }

  /** Reads and clears the port's edge flags: the buttons pressed since the last call. */
  takePresses(): number {
    const { presses } = this;
    this.presses = 0;
    return presses;
  }

  override get controls(): readonly Control[] {
    return CONTROLS;
  }

  override screen(): Screen {
    return this.lcd.screen();
  }

  override setControl(index: number, down: boolean): void {
    const bit = 1 << index;
    this.held = down ? this.held | bit : this.held & ~bit;
    if (down) this.presses |= bit;
  }

  override cancel(): void {
    this.presses = 0;
  }
}
