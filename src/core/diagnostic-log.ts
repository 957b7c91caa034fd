import type { Diagnostic } from './diagnostic.ts';
import { WarnOnce } from './warn-once.ts';

/** A run's diagnostics. It is machine state, so a rewind takes back the later ones. */
export class DiagnosticLog {
  diagnostics: readonly Diagnostic[];
  private readonly warned: WarnOnce;

  /** `maxKeys` limits how many `addOnce` adds. */
  constructor(initial: readonly Diagnostic[] = [], maxKeys?: number) {
    this.diagnostics = Object.freeze([...initial]);
    this.warned = new WarnOnce(maxKeys);
  }

  add(diagnostic: Diagnostic): void {
    this.diagnostics = Object.freeze([...this.diagnostics, diagnostic]);
  }

  /** For what is found late, and belongs before the last `count` diagnostics. */
  addBeforeLast(count: number, diagnostic: Diagnostic): void {
    const { diagnostics } = this;
    this.diagnostics = Object.freeze(
      diagnostics.toSpliced(diagnostics.length - count, 0, diagnostic),
    );
  }

  /** Adds only the first with this key. Later ones are not built, as a mistake may be in a loop. */
  addOnce(key: string, build: () => Diagnostic): void {
    if (this.warned.isFirst(key)) this.add(build());
  }
}
