/** A 74HC573 latch. Its outputs follow its inputs while LE is high, and then hold. */
export class Hc573 {
  readonly outputs = new Uint8Array(1);

  drive(inputs: number, latchEnable: boolean): void {
    if (latchEnable) this.outputs[0] = inputs;
  }
}
