/** What each kind of machine gives the debugger. Nothing here changes a run. */
import type { Machine } from '../core/machine.ts';
import type { SettingValues } from '../core/settings.ts';
import type { Cell, Format, Line, Outline, Register, Transfer } from './api.ts';
import type { CallStack } from './calls.ts';

export type Unwatch = () => void;

/** A program with a CPU. Its probes are imported only when they are asked for. */
export interface Debuggable {
  /** The function that it gives takes any machine started with these settings. */
  probes(settings: SettingValues): Promise<(machine: Machine) => Probe>;
}

export interface Probe {
  readonly machine: Machine;
  /** Nothing runs before this tick, unless input comes. It may be long past. */
  readonly idleUntil: number;
  readonly cpu: Cpu | null;
  readonly display: Display | null;
}

/**
 * A handler is told the tick on which its instruction starts. If it returns true, the run pauses:
 * before the instruction for `watchCode`, and otherwise after it.
 */
export interface Cpu {
  readonly code: Code;
  readonly memory: Memory;
  /** The address of the next instruction. */
  readonly pc: number;
  registers(): Omit<Register, 'changed'>[];
  /** Hears of the instructions at these addresses, or with none given of every one. */
  watchCode(hear: (address: number, tick: number) => unknown, stops?: ReadonlySet<number>): Unwatch;
  watchMemory(
    span: Cell,
    access: 'read' | 'write',
    hear: (address: number, size: number, tick: number) => unknown,
  ): Unwatch;
  /** Hears of mistakes that a real chip would carry on from, such as a stack overflow. */
  watchProblems?(hear: (message: string, tick: number) => unknown): Unwatch;
  /** Keeps a stack up to date, and calls `moved` after each instruction that may have changed it. */
  watchCalls(stack: CallStack, moved?: () => unknown): Unwatch;
  /** The ways in which the running function may return, judged from its code and the stack. */
  returns(): Iterable<Return>;
}

export interface Return {
  readonly to: number;
  /** The stack pointer that `watchCalls` would have noted for the call. */
  readonly sp: number;
  readonly interrupt: boolean;
  /** The same for the function that it returns to. */
  outer(): Iterable<Return>;
}

/** A line that an instruction belongs to. */
export interface Statement extends Line {
  /** The instruction is the line's first. */
  readonly first: boolean;
}

export interface Instruction {
  readonly length: number;
  readonly ticks: number;
  /** Where its function may go on. A call is taken to come back. */
  readonly next: readonly number[];
  /** For a call: where it goes, or null where a register says. */
  readonly calls?: number | null;
  /** For a call, where it comes back to. */
  readonly returnsTo?: number;
}

/** A program's code, which all its machines share. */
export interface Code {
  readonly sources: ReadonlyMap<string, string>;
  readonly labels: ReadonlyMap<number, string>;
  /** Where the program starts, and then its handlers and any other known functions. */
  readonly roots: readonly number[];
  /** Of every instruction, in order. */
  readonly addresses: readonly number[];
  hex(address: number): string;
  at(address: number): Instruction | undefined;
  disassemble(address: number): { readonly code: string; readonly text: string };
  /** The macro calls that led to an instruction, outermost first, and then its own line. */
  statementsAt(address: number): readonly Statement[];
}

export interface Type {
  readonly name: string;
  readonly size: number;
  /** For a number, or for an array that is text. */
  readonly format?: Format;
  readonly element?: Type;
  readonly members?: readonly { name: string; offset: number; type: Type }[];
  /** For a bit field: its lowest bit, and how many. */
  readonly bits?: readonly [number, number];
}

export interface Address {
  readonly space: string;
  readonly address: number;
}

/** A label or a variable. */
export interface Datum extends Address {
  readonly name: string;
  readonly type: Type;
  readonly local?: boolean;
  /** Where its bytes are, if they do not follow one another. */
  readonly scattered?: readonly number[];
}

/** Numbers in it are little-endian. */
export interface Memory {
  readonly wordSize: 1 | 4 | 8;
  readonly addressBits: number;
  readonly regions: Outline['regions'];
  /** Those that are always there, in order of address. */
  readonly globals: readonly Datum[];
  /** Those of the running function. */
  locals(): readonly Datum[];
  /** Reads a number, a register or whatever else this CPU's users write for an address. */
  locate(text: string): Address | undefined;
  /** The reverse of `locate`. */
  name(place: Address): string;
  /** Undefined where there is no memory. */
  read(space: string, address: number): number | undefined;
  isEditable(cell: Cell): boolean;
}

/** Dots are numbered row by row. */
export interface Display {
  readonly width: number;
  /** The most dots that it can have. */
  readonly size: number;
  /** What is written shows only when the program says that a frame is finished. */
  readonly framed?: boolean;
  readonly takesCommands?: boolean;
  /** A dot's colour. This and `draft` are asked only under `watch`. */
  dot(dot: number): number;
  /** The colour that it would have if a frame were shown now, or the display switched on. */
  draft?(dot: number): number;
  /** What was sent to it as the machine was made, before any time passed. */
  prelude?(): readonly BusEvent[];
  /** Takes one watcher at a time. */
  watch(watcher: DisplayWatcher): Unwatch;
}

export type BusEvent = Pick<Transfer, 'tick' | 'kind' | 'byte' | 'chip' | 'text'> & {
  readonly address: number | null;
};

/** Each is called after the event. */
export interface DisplayWatcher {
  /** Writes that cannot change this dot need not be heard of. */
  readonly only?: number;
  /** A dot was written. It is -1 for a write that may change the draft of any. */
  wrote?(tick: number, dot: number): void;
  /** Any dot may have changed. */
  refreshed?(tick: number): void;
  transferred?(event: BusEvent): void;
}
