import { WarnOnce } from '../../../core/warn-once.ts';
import type { Dialect } from '../dialect.ts';
import { type AssemblyDiagnostic, lineName, type Place } from '../image.ts';
import { LIMITS } from './limits.ts';
import type { Token } from './tokens.ts';

export interface AssemblyProblem {
  readonly message: string;
  readonly remedy?: string;
  readonly marsText?: string;
}

type Position = Pick<Token, 'column'> | undefined;

/** Ends an assembly that cannot usefully go on. The reason is already in its report. */
export class AssemblyAborted extends Error {}

/** Gathers the errors and warnings of one assembly, and holds it to its limits. */
export class AssemblyLog {
  readonly errors: AssemblyDiagnostic[] = [];
  readonly warnings: AssemblyDiagnostic[] = [];
  readonly #warned = new WarnOnce(LIMITS.warnings);
  readonly #dialect: Dialect;
  #expanded = 0;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  error(place: Place, position: Position, problem: AssemblyProblem): void {
    if (this.errors.length === LIMITS.errors) {
      this.abandon(place, position, { message: `Stopped after ${LIMITS.errors} errors.` });
    }
    this.errors.push(diagnose('error', place, position, this.#naming(problem)));
  }

  abandon(place: Place, position: Position, problem: AssemblyProblem): never {
    this.errors.push(diagnose('error', place, position, this.#naming(problem)));
    throw new AssemblyAborted();
  }

  /** A line in a macro is warned of once, however often it is expanded. */
  warn(place: Place, position: Position, problem: AssemblyProblem): void {
    const key = `${place.file}:${place.line}:${position?.column}:${problem.message}`;
    if (!this.#warned.isFirst(key)) return;
    this.warnings.push(diagnose('warning', place, position, this.#naming(problem)));
  }

  /** Warns of a fault or limit that MARS alone has. */
  warnOfMars(place: Place, position: Position, problem: AssemblyProblem): void {
    if (this.#dialect.marsQuirks) this.warn(place, position, problem);
  }

  /** Messages are written for MARS, and name the dialect's own tool in its place. */
  #naming(problem: AssemblyProblem): AssemblyProblem {
    const { tool } = this.#dialect;
    if (tool === 'MARS') return problem;
    const named = (text: string): string => text.replace(/\bMARS( 4\.5)?\b/g, tool);
    return { message: named(problem.message), remedy: problem.remedy && named(problem.remedy) };
  }

  /** Counts a token that a macro or constant produced. A long string counts as several. */
  countExpansion(place: Place, token: Token): void {
    this.#expanded += 1 + (token.text.length >> 4);
    if (this.#expanded <= LIMITS.tokens) return;
    this.abandon(place, undefined, {
      message: `Macros and constants expand to more than the limit of ${LIMITS.tokens / 1e6} million tokens.`,
      remedy: 'Use a loop or a function where they repeat one another.',
    });
  }
}

function diagnose(
  severity: 'error' | 'warning',
  place: Place,
  position: Position,
  problem: AssemblyProblem,
): AssemblyDiagnostic {
  const { file, line, caller } = place;
  const calls: string[] = [];
  for (let call = caller; call; call = call.caller) calls.push(lineName(call, place));
  if (calls.length > 4) calls.splice(2, calls.length - 3, '…');
  const context = caller ? ` (In the macro called on ${calls.join(', from ')}.)` : '';
  const message = problem.message + context;
  return { severity, file, line, column: position?.column, caller, ...problem, message };
}
