/** Anything that Dotcade has to tell a user about a program. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning' | 'info';
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The instruction that it concerns, for a debugger to go to where there is no line. */
  readonly address?: number;
  readonly remedy?: string;
  /** The setting whose detected value it explains. It is not shown once the user has chosen one. */
  readonly explains?: string;
}

/** What went wrong and what to do about it. `address` is the instruction to blame, if not the pc's. */
export type Advice = Pick<Diagnostic, 'message' | 'remedy' | 'address'>;

/** A request that names something unknown or out of range. The message says what is allowed. */
export class UsageError extends Error {}

/** A program that cannot be loaded or started. */
export class LoadError extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join('\n'));
    this.diagnostics = diagnostics;
  }
}

/** Throws a LoadError with one diagnostic. */
export function refuse(file: string | undefined, message: string, remedy?: string): never {
  throw new LoadError([{ severity: 'error', message, file, remedy }]);
}

/** What to show for anything that was thrown. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof LoadError) return error.diagnostics;
  return [{ severity: 'error', message: error instanceof Error ? error.message : String(error) }];
}

/** The `file:line:column: severity: message` form that editors turn into links. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { severity, message, file, line, column, remedy } = diagnostic;
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  return `${place && `${place}: `}${severity}: ${message}${remedy ? `\n  ${remedy}` : ''}`;
}

/** "a, b or c", for messages that say what is allowed. */
export function oneOf(choices: readonly unknown[]): string {
  const last = String(choices.at(-1));
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${last}` : last;
}

/** Quotes a user's text for a message, keeping it on one short line. */
export function quote(text: unknown): string {
  const whole = String(text);
  return JSON.stringify(whole.length > 60 ? `${whole.slice(0, 60)}…` : whole);
}
