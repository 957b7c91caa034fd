import { decodeKs0108 } from '../../../../../debug/lcd/ks0108.ts';
import {
  DISPLAY_ON,
  Ks0108,
  RS,
  RST,
  RW,
  STATUS_OFF,
} from '../../../../../devices/displays/ks0108.ts';
import type { Controller, LcdType } from './type.ts';

export const KS0108: LcdType<Ks0108> = {
  name: 'ks0108',
  buses: ['parallel', 'mapped'],
  settings: ['cs1', 'cs2', 'select_level', 'swap', 'rst'],
  switchOn: '0x3F with both halves selected',
  graphics: {
    size: 1024,
    isShownBy: (command) => command === DISPLAY_ON,
    next: ({ chips }, side) => 512 * side + 64 * chips[side].page + chips[side].column,
    shown: () => Array.from({ length: 1024 }, (_, address) => address),
  },
  signature: {
    // The start-up of a character LCD is often copied in by mistake.
    valid: /3[08ef]|[4-7].|b[89a-f]|c0|0[016cf]/,
    opening: /3[08ef]|c0|b[89a-f]/,
    landmarks: [
      [/(b[89a-f] (c0 )?[4-7].|[4-7]. b[89a-f]) (.. ){0,3}(DD|GG)/, 5],
      [/b[89a-f] /, 1],
      [/3f /, 1.5],
      [/3f (.. ){0,3}c0 |c0 (.. ){0,3}3f /, 1.5],
    ],
  },
  create: () => new Ks0108(),
  chips: (device) => [new Half(device, 0), new Half(device, 1)],
  decoder: (device) => decodeKs0108(() => device),
};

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
