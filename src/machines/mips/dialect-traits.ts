/** Everything in which one MIPS tool differs from another. The values are in dialect.ts. */

/** Sets of instruction forms that MARS 4.5 lacks. They are in assembler/dialect-forms.ts. */
export type FormSet =
  'stack' | 'plainComparisons' | 'checkedDivision' | 'numberOperands' | 'spim' | 'mipsy' | 'saturn';

export interface StringRules {
  /** The characters that mean something after a backslash. */
  readonly escapes: string;
  /** What becomes of the backslash before any other character. */
  readonly otherEscapes: 'dropped' | 'kept';
  /** `\033` is one byte. */
  readonly octalEscapes: boolean;
  /** Text is stored as UTF-8, and not as one byte a character. */
  readonly utf8: boolean;
}

export interface DialectSyntax {
  /**
   * What every build of the University of Pittsburgh's fork has: registers with no `$`, `la` for
   * labels alone, and no instructions in `.data`.
   */
  readonly fork: boolean;
  /** MARS's own limits and faults apply, such as one label to a line, and are warned of. */
  readonly marsQuirks: boolean;
  /** A label that starts with `_` belongs to the function above it. */
  readonly localLabels: boolean;
  /** A label may have the name of an instruction wherever it is used. */
  readonly mnemonicLabels: boolean;
  /** Every file sees the labels of the others, with no `.globl`. */
  readonly sharedLabels: boolean;
  /** Where `NAME = expression` may be used. With it come arithmetic in operands, and `;`. */
  readonly assignments: 'nowhere' | 'below' | 'anywhere';
  /** A macro may be called among an instruction's operands, as in `li $t0, RED()`. */
  readonly operandMacros: boolean;
  /** `010` is eight. */
  readonly octalNumbers: boolean;
  /** `0b101` is five. */
  readonly binaryNumbers: boolean;
  readonly upperCaseRegisters: boolean;
  /** Further names of registers, without their `$`. */
  readonly registerAliases: Readonly<Record<string, string>>;
  readonly strings: StringRules;
  /** `value:count` may stand anywhere in a list of data, and not only alone. */
  readonly repeatsInLists: boolean;
  /** The data directives that may stand among instructions. */
  readonly dataInText?: RegExp;
  /** Directives beyond MARS 4.5's, with what each does here. */
  readonly directives: Readonly<Record<string, DirectiveMeaning>>;
  /** Matches the syntax of each of MARS 4.5's instruction forms and directives that is absent. */
  readonly lacks?: RegExp;
  readonly forms: readonly FormSet[];
  /** `andi $t0, 1` and its kin exist. */
  readonly twoOperandLogic: boolean;
  /** `lw t0, 5` is refused, as a likely slip for `li`. */
  readonly refusesConstantLoads: boolean;
  /** `.byte 200` draws a warning. */
  readonly warnsOfUnsignedData: boolean;
}

export type DirectiveMeaning = '.globl' | '.data' | '.extern' | '.entry' | 'ignored';

/** How a tool's start-up code calls `main`. That code itself is not in the image. */
export interface MainCall {
  /** The bytes that the start-up code takes up before the program's first instruction. */
  readonly textOffset: number;
  /** What `$ra` holds. The program ends when it gets there. */
  readonly returnAddress: number;
  /** `$v0` becomes the exit status. */
  readonly returnsStatus: boolean;
  /** The file's name is the first argument, and an environment follows the last. */
  readonly unixArguments: boolean;
  readonly setsFramePointer: boolean;
}

export interface Runtime {
  /** Without it, the run starts at the first instruction and may run off the last. */
  readonly mainCall?: MainCall;
  /** What differs from MARS's default layout. The heap then also begins above all the data. */
  readonly memory?: { readonly stackPointer: number; readonly heapBase: number };
  /** Call 9 rounds a size up to a multiple of this. */
  readonly heapAlignment: number;
  /** The program may load and store its own instructions, with no setting to allow it. */
  readonly writableText: boolean;
  /** The system calls that exist. Without it, all of MARS's. */
  readonly systemCalls?: readonly number[];
  /** Whose ways of reading and printing it has. They are in system/dialect-calls.ts. */
  readonly console: 'mars' | 'spim' | 'mipsy' | 'saturn';
  /** Time, random integers and dialogs answer in `$v0` and `$v1`, not `$a0` and `$a1`. */
  readonly resultsInV0: boolean;
  /** `break` pauses, so guarded pseudo-instructions trap. A jump to 0 fails at the jump. */
  readonly breakPauses: boolean;
  /** With no handler, an exception prints a line and the program goes on. */
  readonly ignoresExceptions: boolean;
  /** MARS's tools, Saturn's display with its held keys, or a keyboard and text display alone. */
  readonly devices: 'mars' | 'saturn' | 'text';
  /** Instructions a second with a display connected, which is what games are tuned to. */
  readonly gameClock: number;
}
