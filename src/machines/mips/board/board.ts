import type { Cells } from '../../../core/cells.ts';
import type { Control, Input } from '../../../core/input.ts';
import type { Range } from '../../../core/ranges.ts';
import type { Screen } from '../../../core/screen.ts';
import type { Hook } from '../../../engine/index.ts';
import type { Layout } from '../layout.ts';

export type { Hook };

/** What a board may do to its machine. Keep it in a `#private` field. */
export interface Bus {
  readonly layout: Layout;
  readonly ticksPerSecond: number;
  /** Inside a hook, the tick of the instruction that made the access. */
  readonly now: number;
  /** Inside a hook, the address of that instruction. */
  readonly pc: number;
  /** Coprocessor 0's Status register. */
  readonly status: number;
  /**
   * A lasting view of memory, cut short where the segment ends. The machine saves the memory. A
   * board may write to the device page alone, and should keep its views `#private`.
   */
  view(address: number, length: number): Uint8Array;
  /** The parts of a range that may have changed since they were last asked for. */
  takeWritten(range: Range): Range[];
  /** Has the machine ask for the board's hooks again. */
  remap(): void;
  /** Takes the place of the next instruction. `cause` is its bit in Cause, such as 0x100. */
  interrupt(cause: number): void;
  /** The CPU finishes its instruction, and starts no other before this tick. */
  waitUntil(tick: number): void;
  /** The same, but quicker. `now` may move at once, so the instruction must do nothing after it. */
  sleepUntil(tick: number): void;
  print(text: string): void;
  /** Gives a key to a program that waits in system call 12, and says whether one did. */
  offerKey(code: number): boolean;
  /** Reports a warning at the running line, once for each message. */
  warn(message: string, remedy?: string): void;
}

/** Devices, wired to a MIPS machine. Its enumerable fields are saved with the machine's state. */
export interface MipsBoard {
  readonly controls: readonly Control[];
  /** Whether it takes `pointer` input. */
  readonly pointer?: boolean;
  /** The tick on which `alarm` is due, ahead of that tick's instruction. Infinity for never. */
  readonly alarmAt?: number;
  /** Must move `alarmAt` on. */
  alarm?(): void;
  /** Asked for at the start, after `remap` and after a restore, so it may depend on state. */
  hooks(): readonly Hook[];
  /** Takes every input but the console's. */
  input(input: Input): void;
  screen(): Screen | null;
  cells?(): Cells;
}

/** Called once the program's data is in memory. */
export type BoardMaker = (bus: Bus) => MipsBoard;
