import { Hc164 } from './hc164.ts';

/**
 * A chain of 74HC595s: shift registers whose outputs change only as the latch clock rises. Clearing
 * the register leaves the outputs as they are.
 */
export class Hc595 {
  readonly register: Hc164;
  /** A byte for each chip, the nearest first. */
  readonly outputs: Uint8Array;

  constructor(chips: number) {
    this.register = new Hc164(chips);
    this.outputs = new Uint8Array(chips);
  }

  latch(): void {
    const { outputs, register } = this;
    for (let chip = 0; chip < outputs.length; chip++) outputs[chip] = register.outputs[chip];
  }
}
