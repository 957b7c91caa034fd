/** What a board maps into the address space. Addresses and values are unsigned. */
import type { Range } from '../core/ranges.ts';

/**
 * A reading that depends on nothing but time, such as a timer's, as a function of the tick. It must
 * never fall, so it does not wrap: the engine cuts it to size. A constant is a counter too.
 */
export type Counter = (tick: number) => number | bigint;

/** A register that reads as `ticks / ticksPerCount`, rounded down and cut to a word. */
export interface FreeRunningCounter {
  /** How long it has been counting, up to the running instruction. */
  readonly ticks: number;
  readonly ticksPerCount: number;
}

/** Guest RAM. It reads as zero until written, and takes the host's memory only where it is touched. */
export interface Ram extends Range {
  /** The board writes here through a view, which marks nothing as written, so every save compares all of it. */
  readonly untracked?: boolean;
}

/**
 * Registers that are not memory. An access of more than 4 bytes comes a word at a time. Compiled code
 * calls a device too, so a device may read the pc and the time, but no other register. The same holds
 * for the hooks on any memory that it accesses itself. To throw a `Trap` it must have changed nothing,
 * since the access may be tried again.
 */
export interface Device extends Range {
  load(address: number, size: number): number;
  store(address: number, size: number, value: number): void;
  /**
   * What loads would return until the board's next event or input, if they would change nothing.
   * Only then can a loop that polls the address be skipped.
   */
  predict?(address: number, size: number): Counter | undefined;
  /** Describes a word that only time can change, so that compiled code can read it with no call. */
  counterAt?(address: number): FreeRunningCounter | undefined;
  /** Whether this store would change nothing, so that a loop which repeats it can be skipped. */
  ignores?(address: number, size: number, value: number): boolean;
}

/** Callbacks for accesses to a range of RAM or of a device, made after each access. Other addresses stay fast. */
export interface Hook extends Range {
  load?(address: number, size: number, value: number): void;
  store?(address: number, size: number, value: number): void;
  /** Like `store`, but for bytes and halves alone, so that whole words stay fast. */
  narrowStore?(address: number, size: number, value: number): void;
  /**
   * Whether a handler called for this address would leave the board as it is, until the board's next
   * event or input. Only then can a loop that polls the address be skipped.
   */
  hasNoEffect?(address: number): boolean;
  /** If such a `store` handler overwrites the value that was stored, this gives what it leaves there. */
  predictStore?(address: number, size: number, value: number): number;
}

/** How a machine deals with bad accesses. To abandon the instruction it throws a `Trap`. */
export interface MemoryFaults {
  /** Neither RAM nor a device is there. An address of 4 GiB or more always comes here. */
  unmapped(access: 'load' | 'store' | 'fetch', address: bigint, size: number): never;
  /** If this returns, the access goes ahead. */
  unaligned(access: 'load' | 'store', address: number, size: number): void;
}

/** Thrown to abandon an instruction. It is no Error, because a stack trace is slow to make. */
export class Trap {}
