/** A 74HC138 or 74HC154 decoder. The output that the address names is low, and the rest are high. */
export class Hc138 {
  readonly outputs = new Uint8Array(2).fill(0xff);

  drive(address: number): void {
    const levels = ~(1 << address);
    this.outputs[0] = levels;
    this.outputs[1] = levels >> 8;
  }
}
