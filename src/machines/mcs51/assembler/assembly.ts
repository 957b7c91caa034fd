/** What the 8051 assembler gives, and the terms that its parts share. */
import type { Diagnostic } from '../../../core/diagnostic.ts';

/** Each is far above what a real program needs. */
export const LIMITS = {
  /** Lines read in one pass, with those that macros, repeats and includes produce. */
  lines: 300_000,
  lineLength: 4000,
  /** Includes and macros within one another, and brackets within brackets. */
  nesting: 50,
  passes: 12,
  diagnostics: 100,
};

export type Space = 'code' | 'data' | 'idata' | 'xdata' | 'bit';

export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  /** For a line of a macro: the line that used the macro. */
  readonly caller?: SourcePlace;
}

/** How a message about the file `from` refers to a place: `line 3`, or `line 3 of lcd.inc`. */
export function describePlace({ file, line }: SourcePlace, from: string): string {
  return file === from ? `line ${line}` : `line ${line} of ${file}`;
}

export interface SymbolValue {
  readonly number: number;
  /** For an address, the memory that it is in. */
  readonly space?: Space;
  /** It depends on a name that is defined further down, or not at all. */
  readonly isForward?: boolean;
}

export interface AssemblySymbol extends SymbolValue {
  /** As it is written where it is defined. */
  readonly name: string;
  readonly place: SourcePlace;
  readonly kind: 'label' | 'constant' | 'changing' | 'macro';
  /** For a name of a register, as in `COUNT EQU R2`. For a macro, its parameters. */
  readonly text?: string;
  /** The bytes that `DS`, `DB` or `DW` put after a label. */
  size?: number;
  /** How instructions use a plain number, which shows that it is a variable's address. */
  usedAs?: Space;
}

/** The bytes of one line. */
export interface AssembledLine {
  readonly address: number;
  readonly bytes: readonly number[];
  readonly isInstruction: boolean;
  readonly place: SourcePlace;
}

export interface Mcs51Assembly {
  readonly lines: readonly AssembledLine[];
  readonly symbols: readonly AssemblySymbol[];
  /** The text of each file that was read, by its path. */
  readonly sources: ReadonlyMap<string, string>;
  readonly diagnostics: readonly Diagnostic[];
}

/** Ends the work on one line. */
export class LineError extends Error {
  readonly remedy: string | undefined;

  constructor(message: string, remedy?: string) {
    super(message);
    this.remedy = remedy;
  }
}

export function fail(message: string, remedy?: string): never {
  throw new LineError(message, remedy);
}

/** As 8051 source writes a number: `0FFH`. */
export function intelHex(number: number): string {
  return `${number
    .toString(16)
    .toUpperCase()
    .replace(/^(?=[A-F])/, '0')}H`;
}
