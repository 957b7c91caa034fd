/**
 * A chain of 74HC164 shift registers. A rising clock takes the data pin into output 0 and moves the
 * rest up, so the first bit of a word ends farthest along.
 */
export class Hc164 {
  /** A byte for each chip, the nearest first. */
  readonly outputs: Uint8Array;

  constructor(chips: number) {
    this.outputs = new Uint8Array(chips);
  }

  shift(bit: number): void {
    const { outputs } = this;
    for (let chip = 0, carry = bit; chip < outputs.length; chip++) {
      const moved = (outputs[chip] << 1) | carry;
      outputs[chip] = moved;
      carry = moved >> 8;
    }
  }

  clear(): void {
    this.outputs.fill(0);
  }
}
