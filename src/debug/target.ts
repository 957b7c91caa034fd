/**
 * The debug target: what every kind of machine gives the debugger and the grader. Nothing here
 * changes a run, and any number of watches may be set at once. Addresses are numbers, which reach
 * 2^53. Values cross as bytes or text, so they may be of any width.
 *
 * test/support/debug-contract.ts checks these rules, and every target must pass it.
 */
import type { Machine } from '../core/machine.ts';
import type { Dot } from '../core/screen.ts';
import type { SettingValues } from '../core/settings.ts';
import type {
  Cell,
  LcdTransfer,
  ProgramOutline,
  RegisterView,
  SourceLine,
  ValueFormat,
} from './api.ts';
import type { CallStack } from './call-stack.ts';
import type { TargetChecks } from './checks.ts';

export type Unwatch = () => void;

/** How a program provides its debug target. */
export interface Debuggable {
  /** Returns a function that makes the target for any machine started with these settings and seed. */
  debugTargets(settings: SettingValues, seed: number): (machine: Machine) => DebugTarget;
}

export interface DebugTarget {
  readonly machine: Machine;
  /** No instruction starts before this tick, unless input comes. The tick may be in the past. */
  readonly idleUntil: number;
  /** For a fast CPU: how many ticks take a few hundredths of a second, under the present watches. */
  readonly sliceTicks?: number;
  readonly cpu: TargetCpu | null;
  readonly display: TargetDisplay | null;
  readonly checks?: TargetChecks;
  /**
   * Reports each time that the program waits in the given way, which helps to tell where its frames
   * end. The handler is given the instruction's address and the number of instructions run before
   * it. If it returns true, the run pauses after that instruction.
   */
  watchWaits?(kind: Wait, onWait: (address: number, instructions: number) => unknown): Unwatch;
}

/** A `sleep` is any wait for the next frame. The others are reads, which may be part of a wait. */
export type Wait = 'sleep' | 'clock' | 'keys';

/**
 * A handler is told the tick on which its instruction starts. If it returns true, the run pauses:
 * before the instruction for `watchCode`, and otherwise after it.
 */
export interface TargetCpu {
  readonly code: TargetCode;
  readonly memory: TargetMemory;
  /** The address of the next instruction. */
  readonly pc: number;
  registers(): Omit<RegisterView, 'changed'>[];
  /** An instruction that the program has put in memory outside `code`, such as a copied vector. */
  copiedInstruction?(address: number): (Disassembly & { readonly length: number }) | undefined;
  /** Reports the instructions at these addresses, or without `stops` every instruction. */
  watchCode(
    handler: (address: number, tick: number) => unknown,
    stops?: ReadonlySet<number>,
  ): Unwatch;
  /** Reports each access that overlaps the span. An access may start before it, or end after. */
  watchMemory(
    span: Cell,
    access: 'read' | 'write',
    handler: (address: number, size: number, tick: number) => unknown,
  ): Unwatch;
  /** Reports mistakes that a real chip would carry on from, such as a stack overflow. */
  watchProblems?(handler: (message: string, tick: number) => unknown): Unwatch;
  /** Keeps a stack up to date, and calls `moved` after each instruction that may have changed it. */
  watchCalls(stack: CallStack, moved?: () => unknown): Unwatch;
  /** The ways in which the running function may return, judged from its code and the stack. */
  returns(): Iterable<ReturnPath>;
  /** The running function and then its callers, for as far as their variables can be found. */
  stackFrames?(): Iterable<TargetFrame>;
}

export interface TargetFrame {
  /** The next instruction, or for an outer function the call that it is in. */
  readonly site: number;
  /** `level` is a place in the site's statements, which have one for each inlined call. */
  locals(level: number): readonly DataSymbol[];
}

export interface ReturnPath {
  readonly to: number;
  /** The stack pointer that `watchCalls` would have noted for the call. */
  readonly sp: number;
  readonly interrupt: boolean;
  /** The return paths of the function that this one returns to. */
  outer(): Iterable<ReturnPath>;
}

/** A line that an instruction belongs to. */
export interface Statement extends SourceLine {
  /** The instruction is the line's first. */
  readonly first: boolean;
  /** The line's function, where the compiler has inlined it. */
  readonly inlined?: string;
}

export interface InstructionFlow {
  readonly length: number;
  readonly ticks: number;
  /** Its successors within its function. A call is assumed to return, and a conditional return has one. */
  readonly next: readonly number[];
  /** For a call: where it goes, or null where a register says. */
  readonly calls?: number | null;
  /** For a call, where it comes back to. */
  readonly returnsTo?: number;
}

/** A program's code, which all its machines share. */
export interface TargetCode {
  /** The workbench's name for this CPU's assembly language. */
  readonly language: string;
  readonly sources: ReadonlyMap<string, string>;
  /** Why some or all of the source is missing, and what to do about it. */
  readonly note?: string;
  readonly labels: ReadonlyMap<number, string>;
  /** Where the program starts, and then its handlers and any other known functions. */
  readonly roots: readonly number[];
  /** The address of every instruction, in order. */
  readonly addresses: readonly number[];
  hex(address: number): string;
  at(address: number): InstructionFlow | undefined;
  disassemble(address: number): Disassembly;
  /** The macro or inlined calls that led to an instruction, outermost first, and then its own line. */
  statementsAt(address: number): readonly Statement[];
}

export interface Disassembly {
  /** The machine code, in hex. */
  readonly code: string;
  readonly text: string;
}

export interface DataType {
  readonly name: string;
  readonly size: number;
  /** For a number, or for an array that is text. */
  readonly format?: ValueFormat;
  readonly element?: DataType;
  /** An anonymous structure or union is a member with an empty name. */
  readonly members?: readonly { name: string; offset: number; type: DataType }[];
  /** For a bit field: its lowest bit, and how many. */
  readonly bits?: readonly [number, number];
  /** For an enumeration: the names of its values, which are taken as unsigned. */
  readonly names?: ReadonlyMap<bigint, string>;
  /** For a pointer: what it points to. */
  readonly pointee?: () => DataType;
  /** Arrays of it, and pointers to it, are text. */
  readonly isCharacter?: boolean;
}

export interface Address {
  readonly space: string;
  readonly address: number;
}

/** A label or a variable. */
export interface DataSymbol extends Address {
  readonly name: string;
  readonly type: DataType;
  readonly local?: boolean;
  /** The address of each byte, if they are not consecutive. */
  readonly scattered?: readonly number[];
  /**
   * For a variable that is not in memory, its value, less any bytes that have been optimised away.
   * Its address is then that of its register's cell, if it has one.
   */
  readonly bytes?: readonly (number | undefined)[];
}

/** Memory is read a byte at a time, from named address spaces. Numbers are little-endian. */
export interface TargetMemory {
  readonly wordSize: 1 | 4 | 8;
  readonly addressBits: number;
  readonly regions: ProgramOutline['regions'];
  /** The global variables and labels, in the order in which to list them. */
  readonly globals: readonly DataSymbol[];
  /** The variables of the running function. */
  locals(): readonly DataSymbol[];
  /** Parses an address as this CPU's users write it, such as a number or a register's name. */
  locate(text: string): Address | undefined;
  /** The reverse of `locate`. */
  name(place: Address): string;
  /** Undefined where there is no memory. */
  read(space: string, address: number): number | undefined;
  isEditable(cell: Cell): boolean;
}

/** The picture that `Machine.screen` gives. Where a board has several panels, it spans them all. */
export interface TargetDisplay {
  /** The size now, which may change in a run. */
  readonly width: number;
  readonly height: number;
  /**
   * Drawing that has paused for this long may be taken to be finished. It is 0 where the picture is
   * never half drawn.
   */
  readonly quietTicks: number;
  /** What is written shows only when the program says that a frame is finished. */
  readonly framed?: boolean;
  /** It reports `transferred`. */
  readonly takesCommands?: boolean;
  /** A number for a dot's colour, or 0 beyond the present size. Ask it only under `watch`. */
  colourAt(x: number, y: number): number;
  /** The colour that the dot would have if a frame were shown now, or the display switched on. */
  draftAt?(x: number, y: number): number;
  /** Where the picture lies in the CPU's memory: the bytes that a dot shows now. */
  bytesAt?(x: number, y: number): Cell | undefined;
  /**
   * For a display whose dots depend only on their `bytesAt` and its mode, such as its page and palette:
   * that mode, as a frozen part of the machine's state. A change must replace it with a new object,
   * so that two keyframes which hold the same one have no change between them.
   */
  mode?(): unknown;
  /** Bytes that decide the picture, where they are cheaper to get than `Machine.screen`. */
  videoMemory?(): Uint8Array;
  /** A number that has grown if those bytes differ from when it was last asked, where that is known. */
  videoVersion?(): number | undefined;
  /** What was sent to it as the machine was made, before any time passed. */
  prelude?(): readonly BusEvent[];
  watch(watcher: DisplayWatcher): Unwatch;
}

export type BusEvent = Pick<LcdTransfer, 'tick' | 'kind' | 'byte' | 'chip' | 'text'> & {
  readonly address: number | null;
};

/**
 * Every change of a dot is reported, by `refreshed` or, for the `only` dot, by `wrote`. Each
 * handler is called after its event, with the tick on which the instruction started. If `drew` or
 * `refreshed` returns true, a machine with a CPU pauses after that instruction.
 */
export interface DisplayWatcher {
  /** Makes `wrote` report each write that may change this dot or its draft, and few others. */
  readonly only?: Dot;
  /** The program has written to the display. This is far cheaper than `wrote` for every dot. */
  drew?(tick: number): unknown;
  /** A dot has been written, perhaps with the colour that it had. */
  wrote?(tick: number, x: number, y: number): void;
  /**
   * Any dot may have changed: a frame was shown, a command obeyed, or the picture moved. A scanned
   * display also passes the earlier tick on which the program switched the `only` dot to its
   * present state.
   */
  refreshed?(tick: number, switchedAt?: number): unknown;
  transferred?(event: BusEvent): void;
}
