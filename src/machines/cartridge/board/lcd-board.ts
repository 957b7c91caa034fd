import type { Control } from '../../../core/input.ts';
import type { Screen } from '../../../core/screen.ts';
import { Ks0108, RW } from '../../../devices/displays/ks0108.ts';
import { EDGE_FLAGS } from '../../../devices/input/key-policies.ts';
import { DOWN, KeyQueue, PRESSED } from '../../../devices/input/key-queue.ts';
import { Board } from './board.ts';

const NAMES = ['up', 'down', 'left', 'right', 'a', 'b', 'start'] as const;
const CONTROLS: readonly Control[] = NAMES.map((name) => ({ name, button: name }));

/** The bits of `held` and `takePresses`. The first four are `1 << direction`. */
export const LcdButton = { up: 1, down: 2, left: 4, right: 8, a: 16, b: 32, start: 64 } as const;

/** A microcontroller with a KS0108 module on two ports and seven buttons on a third. */
export class LcdBoard extends Board {
  readonly lcd = new Ks0108();
  private readonly keys = new KeyQueue(NAMES.length, EDGE_FLAGS);
  /** False where RW is tied to ground, as on write-only modules. */
  readonly lcdReadable: boolean;

  constructor(seed: number, { readable = true }: { readable?: boolean } = {}) {
    super(seed);
    this.lcdReadable = readable;
  }

  /** The buttons that are down now. */
  get held(): number {
    return this.keys.mask(DOWN);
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
    const presses = this.keys.mask(PRESSED);
    this.keys.markAllSeen();
    return presses;
  }

  override get controls(): readonly Control[] {
    return CONTROLS;
  }

  override screen(): Screen {
    return this.lcd.screen();
  }

  override setControl(index: number, down: boolean): void {
    this.keys.set(index, down);
  }

  override cancel(): void {
    this.keys.markAllSeen();
  }
}
