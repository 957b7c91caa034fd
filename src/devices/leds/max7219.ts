/**
 * A chain of MAX7219 LED drivers. Bits enter high bit first, and a rising LOAD makes each chip obey
 * the 16 that it holds. A chip scans its own 8 rows of 8 LEDs, and starts switched off.
 *
 * Not modelled: the intensity register, since every setting of it looks lit.
 */
import { Hc164 } from '../logic/hc164.ts';
import { DASH, NUMERALS, POINT } from './segments.ts';

export const DECODE_MODE = 9;
export const SCAN_LIMIT = 11;
export const SWITCH_ON = 12;
const DISPLAY_TEST = 15;
/** The numerals, a dash, E, H, L, P and a blank. */
const CODE_B = [...NUMERALS, DASH, 0x79, 0x76, 0x38, 0x73, 0];

export class Max7219 {
  readonly register: Hc164;
  /** Sixteen for each chip, the nearest first. */
  private readonly registers: Uint8Array;

  constructor(chips: number) {
    this.register = new Hc164(2 * chips);
    this.registers = new Uint8Array(16 * chips);
  }

  load(): void {
    const words = this.register.outputs;
    for (let chip = 0; 2 * chip < words.length; chip++) {
      this.registers[16 * chip + (words[2 * chip + 1] & 15)] = words[2 * chip];
    }
  }

  /** The lit LEDs of row 0 to 7. From bit 7 down they are the point and then segments a to g. */
  row(chip: number, row: number): number {
    const { registers } = this;
    const base = 16 * chip;
    if (registers[base + DISPLAY_TEST] & 1) return 0xff;
    if (!(registers[base + SWITCH_ON] & 1) || row > (registers[base + SCAN_LIMIT] & 7)) return 0;
    const byte = registers[base + 1 + row];
    const isDecoded = (registers[base + DECODE_MODE] >> row) & 1;
    return isDecoded ? (byte & POINT) | inMaxOrder(CODE_B[byte & 15]) : byte;
  }
}

/** Reverses segments a to g. */
function inMaxOrder(segments: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 7; bit++) reversed |= ((segments >> bit) & 1) << (6 - bit);
  return reversed;
}
