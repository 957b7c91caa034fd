import type { Diagnostic } from '../../../core/diagnostic.ts';

/** Something that the firmware got wrong. The chip then carries on, as a real one would. */
export interface Problem extends Pick<Diagnostic, 'message' | 'remedy'> {
  readonly kind: 'stack-overflow' | 'empty-rom' | 'no-xram' | 'bad-opcode' | 'no-baud-rate';
  /** The instruction to blame. */
  readonly address: number;
}

/**
 * What a board gives its chip. During a call, the chip's `at` is the address of the instruction
 * that caused it, and its `cycles` is the time at which that instruction ends.
 */
export interface ChipBus {
  /** Port 0 to 3 has new levels in its latch. All are 0xFF after reset, with no call. */
  writePort(port: number, latch: number): void;
  /**
   * The levels that the outside puts on a port, with 1 where it leaves a pin alone. The chip
   * combines them with its latch. `mask` has the pins that firmware is reading. It is 0 when the
   * chip only samples its interrupt and timer pins, and then the call must change nothing.
   */
  readPort(port: number, mask: number): number;
  /** The pins of a port that the outside holds high, which a low latch is too weak to overcome. */
  heldHigh?(port: number): number;
  /** A MOVX read outside the chip. Gives -1 where no device answers, leaving it to RAM. */
  readExternal(address: number): number;
  /** A MOVX write outside the chip. Says whether a device took it. */
  writeExternal(address: number, byte: number): boolean;
  /** The UART sends a byte. */
  transmit(byte: number): void;
  /** Comes once for each kind of problem. */
  report(problem: Problem): void;
}
