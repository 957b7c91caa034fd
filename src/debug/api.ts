/** What a host may ask of the debugger. All of it is plain data, to cross from a worker. */

/** A line of source, counted from 1. `file` is its path in the program's folder. */
export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** An instruction, and where it came from. */
export interface CodeLocation {
  readonly address: number;
  /** The address as this CPU's users write it, such as `0x00400010`. */
  readonly hex: string;
  /** The line to show. For the first instruction of a macro, that is the macro's call. */
  readonly line: SourceLine | null;
  /** The macro calls that led to the instruction, outermost first, and last its own line. */
  readonly lines: readonly SourceLine[];
}

/** What does not change in a run. */
export interface ProgramOutline {
  /** False for a cartridge, which has only frame steps, pixels and the inspectors. */
  readonly hasCpu: boolean;
  /** Whether the display takes commands, which `lcdLog` lists. */
  readonly hasLcd: boolean;
  /** The workbench's name for the CPU's assembly language. */
  readonly language: string | undefined;
  /** The text of each source file. With none, show `listing` in their place. */
  readonly sources: ReadonlyMap<string, string>;
  /** Why some or all of the source is missing, and what to do about it. */
  readonly note?: string;
  /** The usual size of a cell of memory, in bytes. */
  readonly wordSize: number | undefined;
  /** The labels and variables in memory. */
  readonly labels: readonly string[];
  /** Places that are worth a look, such as the stack, as `MemoryQuery.at` takes them. */
  readonly regions: readonly { readonly name: string; readonly at: string }[];
}

export type Breakpoint = SourceLine | { readonly address: number };

export interface Watchpoint {
  /** As in `MemoryQuery`. A register in it is read once, when the watchpoint is set. */
  readonly at: string;
  /** The default is the size of the variable, or what lies between the label and the next. */
  readonly bytes?: number;
  readonly on: 'change' | 'write' | 'read';
}

/** Why a request cannot be met, in words for the user. */
export interface Refusal {
  readonly problem: string;
}

/** How far to go. Without source, a line is an instruction. */
export type Move =
  | {
      readonly to: 'into' | 'over' | 'out';
      readonly by?: 'line' | 'instruction';
      readonly back?: boolean;
    }
  /** To where the program has next finished drawing, or had last. */
  | { readonly to: 'frame'; readonly back?: boolean }
  /**
   * Continues to a breakpoint or watchpoint, and passes through any recorded future at full speed.
   * With `afterReplay`, it first goes back to a breakpoint that the replay passed, unless playing
   * on would meet that one again.
   */
  | { readonly to: 'breakpoint'; readonly back?: boolean; readonly afterReplay?: boolean }
  /** Continues, with one more breakpoint for this move alone. */
  | { readonly to: 'place'; readonly place: Breakpoint; readonly back?: boolean }
  /** To the closest moment, up to a second either way, at which this line starts to run. */
  | { readonly to: 'nearest'; readonly line: SourceLine }
  /** To the instruction that last changed this dot, or for a cartridge to just after the change. */
  | { readonly to: 'pixel'; readonly x: number; readonly y: number }
  /** To just before the instruction that ended the run with a fault or a limit. */
  | { readonly to: 'fault' }
  /** To the instruction that gave the diagnostic with this message. */
  | { readonly to: 'diagnostic'; readonly message: string; readonly line?: number }
  /** To a tick from `LcdTransfer` or `Call`. */
  | { readonly to: 'tick'; readonly tick: number };

/** Why the machine has stopped here. It is always just before the instruction in question. */
export interface Stop {
  readonly reason:
    | 'step'
    | 'breakpoint'
    | 'watchpoint'
    | 'pixel'
    | 'fault'
    /** A backward move found nothing, and stopped at the start of the run. */
    | 'start'
    | 'ended'
    /** There is nowhere to go, as for a dot that nothing has changed. Nothing has moved. */
    | 'nowhere'
    | 'cancelled'
    /**
     * The move has reached the present, and needs more time or input. The host should let the
     * machine play, without calling `playOn`. A frame with `halted` set says that the move is done.
     */
    | 'running';
  /** A sentence for the user, or none for a plain step. */
  readonly message: string;
}

/** A register or some memory, as `edit` takes it. */
export interface Cell {
  readonly space: string;
  readonly address: number;
  readonly size: number;
}

export const FORMATS = ['hex', 'signed', 'unsigned', 'binary', 'text', 'float'] as const;
export type ValueFormat = (typeof FORMATS)[number];

export interface RegisterView {
  readonly name: string;
  /** A heading. The first group is the one that most people want. */
  readonly group: string;
  readonly hex: string;
  /** The value as a number, or as a label or flags where that says more. */
  readonly text: string;
  /** It differs from the last moment that was looked at. */
  readonly changed: boolean;
  /** Null where it cannot be edited. */
  readonly cell: Cell | null;
  /** The format to pass to `edit`. */
  readonly format: ValueFormat;
}

/** A function that is running. */
export interface Call {
  readonly name: string;
  /** The next instruction, or for an outer function the call that it is in. */
  readonly site: CodeLocation;
  /** The function that it called has jumped back into it without returning. */
  readonly jumpedBack: boolean;
  /** An interrupt or an exception started it. */
  readonly interrupt: boolean;
  /** When it was called, where that was not long ago. */
  readonly tick: number | null;
  /** The compiler has put its code inside its caller. */
  readonly inlined?: boolean;
  /** Where its variables are, if they can be found. */
  readonly scope?: Scope;
}

/** A call's frame, counted from the innermost, and the level of inlining within that. */
export interface Scope {
  readonly frame: number;
  readonly level: number;
}

export interface VariableView {
  readonly name: string;
  readonly type: string;
  readonly text: string;
  readonly local: boolean;
  readonly changed: boolean;
  /** For `memory` and watchpoints. Null where it is in registers. */
  readonly at: string | null;
  /** For an array, a structure or a pointer: what to give `DebugApi.variables` for its parts. */
  readonly expression: string | null;
  /** Null for an array, a structure or a constant. */
  readonly cell: Cell | null;
  readonly format: ValueFormat;
}

/** The machine at one moment. For a cartridge, the lists are empty. */
export interface DebugView {
  readonly tick: number;
  readonly timeMs: number;
  readonly instructions: number | null;
  /** Null where play or a seek has left the machine here. */
  readonly stop: Stop | null;
  /** The next instruction. */
  readonly site: CodeLocation | null;
  readonly registers: readonly RegisterView[];
  /** Innermost first. */
  readonly calls: readonly Call[];
  /** There are outer calls that are too many to list, or that left no trace. */
  readonly callsCut: boolean;
  /** C variables, with the running function's first, or the labels of an assembly program. */
  readonly variables: readonly VariableView[];
}

export interface MemoryQuery {
  /** A label, an address or a register, with any offset: `board+8`, `p->x`, `0x10010000`, `$sp`, `x:0x40`. */
  readonly at: string;
  readonly format: ValueFormat;
  /** The bytes in a cell. The default suits the CPU and the format. */
  readonly size?: 1 | 2 | 4 | 8;
  readonly rows: number;
  readonly columns: number;
  /** Rows to scroll by, which may be negative. */
  readonly skip?: number;
}

export interface MemoryRow {
  readonly hex: string;
  readonly cells: readonly {
    readonly text: string;
    /** The label that starts in this cell. */
    readonly label: string | null;
    /** Null where it cannot be edited. */
    readonly cell: Cell | null;
  }[];
}

export interface ListedInstruction extends CodeLocation {
  readonly label: string | null;
  /** The machine code, in hex. */
  readonly code: string;
  readonly text: string;
  /** The text of its line, where it is the first instruction of that line. */
  readonly source: string | null;
}

export interface TransferFilter {
  readonly onlyCommands?: boolean;
  /** Part of its `text`, in any case. */
  readonly words?: string;
}

/** A byte that went to or from an LCD. */
export interface LcdTransfer {
  readonly tick: number;
  readonly timeMs: number;
  readonly kind: 'command' | 'write' | 'read' | 'reset';
  readonly byte: number;
  /** `left`, `right` or `both` on a module with two controllers, and otherwise empty. */
  readonly chip: string;
  /** What it means, such as "Set page 3". */
  readonly text: string;
  /** The instruction that ended the transfer. */
  readonly site: CodeLocation | null;
  /** It has yet to happen, in the recorded future. */
  readonly ahead: boolean;
}

/** What the latest burst of drawing did, up to this moment. */
export interface FrameDots {
  readonly width: number;
  readonly height: number;
  /** Row by row: 0 left alone, 1 written with what it had, 2 changed. */
  readonly marks: Uint8Array;
  readonly written: number;
  readonly changed: number;
  readonly fromMs: number;
  readonly toMs: number;
}

/** Times are emulated, and leave out sleep. Each list has the costliest first. */
export interface Profile {
  readonly fromMs: number;
  readonly toMs: number;
  readonly busyMs: number;
  /** False where the stretch was too long to count, and was sampled. */
  readonly exact: boolean;
  /** A macro's time counts for its own lines and for its call. */
  readonly lines: readonly (SourceLine & { readonly ms: number; readonly runs: number })[];
  readonly functions: readonly {
    readonly name: string;
    readonly site: CodeLocation;
    readonly selfMs: number;
    /** With all that it calls. */
    readonly totalMs: number;
  }[];
}

/**
 * One program's debugger, which lasts through its restarts. Long work is done in slices, so other
 * calls are answered meanwhile. Where no program is running, calls give null or a refusal.
 */
export interface DebugApi {
  outline(): ProgramOutline | null;
  /**
   * Replaces the breakpoints, which may be set before the program starts. They stop live play too.
   * Gives where each has landed: a line with no code moves down to the next that has some.
   */
  setBreakpoints(breakpoints: readonly Breakpoint[]): (Breakpoint | null)[];
  /** Replaces the watchpoints. Gives null for each that is good. */
  setWatchpoints(watchpoints: readonly Watchpoint[]): (Refusal | null)[];
  /** Pause first, and ask for a frame of 0 ms afterwards. It cancels any move under way. */
  go(move: Move): Promise<Stop>;
  /** Cancels the move and the profile under way, including a move that goes on as the machine plays. */
  cancel(): void;
  /** How far the move or profile under way has come, from 0 to 1. */
  progress(): number | null;
  view(): Promise<DebugView | null>;
  /** A call's own variables, or the parts of the one that an expression names. */
  variables(
    scope: Scope | undefined,
    expression?: string,
  ): readonly Omit<VariableView, 'changed'>[];
  memory(query: MemoryQuery): readonly MemoryRow[] | Refusal;
  /** The instructions around an address or a line, or by default around the next one. */
  listing(before: number, after: number, at?: number | SourceLine): readonly ListedInstruction[];
  /**
   * Sets a cell to a number, a character in quotes or a label. It is input, so in the past it
   * replaces the future, and the run makes no best score.
   */
  edit(cell: Cell, text: string, format?: ValueFormat): Refusal | null;
  /** The transfers around this moment, oldest first. It cancels any earlier call. */
  lcdLog(before: number, after: number, filter?: TransferFilter): Promise<readonly LcdTransfer[]>;
  dots(): Promise<FrameDots | null>;
  /** Profiles the run up to this moment, or its last stretch. Null if it is cancelled. */
  profile(lastMs?: number): Promise<Profile | null>;
}
