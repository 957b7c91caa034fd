import type { Screen } from '../../../../core/screen.ts';
import {
  DISPLAY_ON,
  Ks0108,
  RS,
  RST,
  RW,
  STATUS_OFF,
} from '../../../../devices/displays/ks0108.ts';
import { Ssd1306 } from '../../../../devices/displays/ssd1306.ts';
import { St7920 } from '../../../../devices/displays/st7920.ts';
import type { DisplayName } from './wiring.ts';

/** One controller chip, a byte at a time. A KS0108 module has two. */
export interface Controller {
  on: boolean;
  /** What a read gives now, with RS low and with RS high. */
  readonly status: number;
  readonly data: number;
  /** Whether this command would switch the display on or off. */
  switches(command: number): boolean;
  command(byte: number): void;
  write(byte: number): void;
  /** Ends a read of data. */
  read(): void;
  reset(): void;
}

export interface Module {
  /** All of its state. */
  readonly device: { screen(): Screen };
  /** From the left. */
  readonly controllers: readonly Controller[];
}

export function moduleOf(name: DisplayName, wideFont: Uint8Array | undefined): Module {
  if (name === 'ks0108') {
    const device = new Ks0108();
    return { device, controllers: [new Half(device, 0), new Half(device, 1)] };
  }
  const device = name === 'st7920' ? new St7920(wideFont) : new Ssd1306();
  return { device, controllers: [device] };
}

class Half implements Controller {
  readonly #module: Ks0108;
  readonly #chip: Ks0108['chips'][number];

  constructor(module: Ks0108, side: number) {
    this.#module = module;
    this.#chip = module.chips[side];
  }

  get on(): boolean {
    return this.#chip.on;
  }

  set on(on: boolean) {
    this.#chip.on = on;
  }

  get status(): number {
    return this.on ? 0 : STATUS_OFF;
  }

  get data(): number {
    return this.#chip.latch;
  }

  switches(command: number): boolean {
    return (command | 1) === DISPLAY_ON;
  }

  command(byte: number): void {
    this.#chip.transfer(0, byte);
  }

  write(byte: number): void {
    this.#chip.transfer(RS, byte);
  }

  read(): void {
    this.#chip.transfer(RS | RW, 0);
  }

  reset(): void {
    this.#module.drive(0, 0);
    this.#module.drive(RST, 0);
  }
}
