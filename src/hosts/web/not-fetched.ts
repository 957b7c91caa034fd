import { type Diagnostic, diagnosticsOf } from '../../core/diagnostic.ts';

export const NOT_FETCHED =
  'This part of Dotcade needs a connection the first time that it is opened. Connect and reload.';

/** How Chrome, Firefox and Safari say that an `import()` could not be fetched. */
const FAILED_IMPORT = /dynamically imported module|Importing a module script failed/;

/** An error's diagnostics, with plain words for code that could not be fetched. */
export function plainDiagnostics(error: unknown): readonly Diagnostic[] {
  return diagnosticsOf(error).map((each) =>
    FAILED_IMPORT.test(each.message) ? { severity: 'error', message: NOT_FETCHED } : each,
  );
}
