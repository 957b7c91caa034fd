import type { Diagnostic } from '../../../core/diagnostic.ts';

/** What the parts of a board can see of the chip. */
export interface ChipView {
  /** The address of the instruction that is running. */
  readonly at: number;
  readonly cycles: number;
  readonly cyclesPerSecond: number;
}

/** Keeps a run's diagnostics, the first of each kind. */
export class DiagnosticLog {
  diagnostics: readonly Diagnostic[] = Object.freeze([]);
  private kinds: readonly string[] = Object.freeze([]);

  /** The message is built only the first time, since a mistake may recur on every byte. */
  note(kind: string, words: () => Diagnostic): void {
    if (this.kinds.includes(kind)) return;
    this.kinds = Object.freeze([...this.kinds, kind]);
    this.diagnostics = Object.freeze([...this.diagnostics, words()]);
  }
}
