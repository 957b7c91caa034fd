import { NUMERALS } from '../leds/segments.ts';

/** A CD4511 decoder from BCD to segments a to g, which are high to light. Codes above 9 are blank. */
export class Cd4511 {
  readonly outputs = new Uint8Array(1);

  drive(code: number): void {
    this.outputs[0] = NUMERALS[code] ?? 0;
  }
}
