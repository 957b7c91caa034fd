import type { Diagnostic } from '../../../core/diagnostic.ts';

export interface WorkbenchProblem extends Diagnostic {
  /** As the run gave it, if it came from running the program and so has a moment to go to. */
  readonly inRun?: Diagnostic;
}

/**
 * Whether a run's diagnostic is still shown once the code has changed. Its error may have been
 * mended, and the editor gives the assembler's warnings, which have a column, afresh. Its other
 * warnings stay, so that they can be worked through.
 */
export function outlastsEdits({ severity, column }: Diagnostic): boolean {
  return severity !== 'error' && column === undefined;
}

const RANKS = { error: 0, warning: 1, info: 2 };

/** Each once: errors, warnings and notes, and among each of those by file and line. */
export function inOrder(problems: readonly WorkbenchProblem[]): WorkbenchProblem[] {
  const keys = problems.map(({ file, line, message }) => `${file} ${line} ${message}`);
  const files = [...new Set(problems.map(({ file }) => file))];
  return problems
    .filter((_, i) => keys.indexOf(keys[i]) === i)
    .sort(
      (a, b) =>
        RANKS[a.severity] - RANKS[b.severity] ||
        files.indexOf(a.file) - files.indexOf(b.file) ||
        (a.line ?? 0) - (b.line ?? 0),
    );
}
