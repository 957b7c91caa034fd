import type { Diagnostic } from '../../core/diagnostic.ts';
import { hex } from '../cpu/sfr.ts';

/** What the parts of a board can see of the chip. */
export interface ChipView {
  /** The address of the instruction that is running. */
  readonly at: number;
  readonly cycles: number;
  readonly cyclesPerSecond: number;
}

export function codeAddress(address: number): string {
  return `code address ${hex(address, 4)}`;
}

/** Keeps a run's diagnostics, and each kind only once. */
export class Witness {
  diagnostics: readonly Diagnostic[] = Object.freeze([]);
  private kinds: readonly string[] = Object.freeze([]);

  /** The words are made only the first time, since a habit may recur on every byte. */
  note(kind: string, words: () => Diagnostic): void {
    if (this.kinds.includes(kind)) return;
    this.kinds = Object.freeze([...this.kinds, kind]);
    this.diagnostics = Object.freeze([...this.diagnostics, words()]);
  }
}
