import type { Diagnostic } from './diagnostic.ts';

/** A run's diagnostics. It is machine state, so a rewind takes back the later ones. */
export class DiagnosticLog {
  diagnostics: readonly Diagnostic[];
  private keys: readonly string[] = Object.freeze([]);
  readonly #maxKeys: number;

  /** Set `maxKeys` where a program can make up keys, as it can when they hold a file's name. */
  constructor(initial: readonly Diagnostic[] = [], maxKeys = Number.POSITIVE_INFINITY) {
    this.diagnostics = Object.freeze([...initial]);
    this.#maxKeys = maxKeys;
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
    if (this.keys.length >= this.#maxKeys || this.keys.includes(key)) return;
    this.keys = Object.freeze([...this.keys, key]);
    this.add(build());
  }
}
