/** This folder has the Raspberry Pi's peripherals, one to a file. This file is what they share. */

/** What a register will read, as a function of the tick. It never falls and does not wrap. */
export type Reading = (tick: number) => number;

/** A register that reads as `ticks / ticksPerCount`, where `ticks` is how long it has counted. */
export interface Count {
  readonly ticks: number;
  readonly ticksPerCount: number;
}

/** A block of 32-bit registers. Offsets are multiples of 4, from the start of the block. */
export interface Peripheral {
  read(offset: number): number;
  write(offset: number, value: number): void;
  /**
   * What reads would return until the next alarm or input, or nothing if a read has an effect.
   * A loop that polls a register is skipped only if the register can be predicted.
   */
  predict(offset: number): Reading | undefined;
  /** Describes a register that only time can change. Reading such a one is far quicker. */
  counterAt?(offset: number): Count | undefined;
  /**
   * Whether this write would change nothing. Polling loops often set their pins up in each
   * iteration.
   */
  ignores?(offset: number, value: number): boolean;
}

/** The machine's time. An instruction takes one tick. */
export interface Clock {
  readonly now: number;
  readonly ticksPerMicrosecond: number;
}

/** Tells the user of a mistake, the first time that `key` is used. */
export type Warn = (key: string, message: string, remedy?: string) => void;

export function constant(value: number): Reading {
  return () => value >>> 0;
}

export function hex(value: number | bigint): string {
  return `0x${value.toString(16).toUpperCase()}`;
}
