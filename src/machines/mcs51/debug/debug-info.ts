/** What the debugger knows of firmware's source, whether from SDCC or from the assembler. */
import type { SourceLine } from '../../../debug/api.ts';
import type { DataType, Statement } from '../../../debug/target.ts';

export interface CFunction {
  readonly name: string;
  readonly start: number;
  /** The address of its last instruction. */
  readonly last: number;
  readonly locals: readonly CVariable[];
}

export interface CVariable {
  readonly name: string;
  readonly type: DataType;
  /** One of the CPU's address spaces, or `stack` for an offset from the frame pointer. */
  readonly space: string;
  /** NaN for a bit, until `placeBits` has found it. */
  readonly address: number;
  /** For a variable that is kept in R0 to R7: their numbers, low byte first. */
  readonly registers?: readonly number[];
}

/** What is known of a program's source. */
export interface Mcs51DebugInfo {
  readonly sources: ReadonlyMap<string, string>;
  /** The lines, by the address at which each starts. */
  readonly lines: ReadonlyMap<number, SourceLine>;
  readonly functions: readonly CFunction[];
  readonly globals: readonly CVariable[];
  /** Only the assembler knows every instruction, with the macros that led to it, and every label. */
  readonly assembled?: {
    readonly statements: ReadonlyMap<number, readonly Statement[]>;
    readonly labels: ReadonlyMap<number, string>;
  };
}

export const NO_DEBUG_INFO: Mcs51DebugInfo = {
  sources: new Map(),
  lines: new Map(),
  functions: [],
  globals: [],
};

export function functionAt({ functions }: Mcs51DebugInfo, address: number): CFunction | undefined {
  return functions.find(({ start, last }) => address >= start && address <= last);
}

/** The line that the code at an address belongs to. */
export function lineAt(info: Mcs51DebugInfo, address: number): SourceLine | undefined {
  const { lines } = info;
  const within = functionAt(info, address);
  for (let at = address; at >= (within?.start ?? address); at--) {
    if (lines.has(at)) return lines.get(at);
  }
  return undefined;
}
