import type { Range } from '../core/ranges.ts';
import type { Architecture, Instruction } from './architecture.ts';
import type { Device, MemoryFaults, Ram } from './bus.ts';
import type { PredictCall } from './idle/dry-run.ts';
import type { CodeCache } from './jit/code-cache.ts';
import type { HostFunction } from './language.ts';

/**
 * How instructions are run, which changes nothing but speed. `adaptive` compiles what proves hot. The
 * others are for tests and benchmarks: `eager` compiles all code that it can reach at once, and
 * `interpreter` compiles nothing and skips no idle loop.
 */
export type Mode = 'adaptive' | 'eager' | 'interpreter';

export interface EngineOptions {
  readonly architecture: Architecture;
  readonly ram: readonly Ram[];
  readonly devices?: readonly Device[];
  /** The word-aligned ranges in which instructions may lie. A burst stays within one of them. */
  readonly executable: readonly Range[];
  /** Decodes what is at an aligned address now, usually by `Decoder.decode` of the word in RAM. */
  fetch(address: number): Instruction | undefined;
  /** The functions that the table's `call` and `raise` effects name. An `i64` is a signed bigint. */
  readonly calls: Readonly<Record<string, HostFunction>>;
  /** Without this, no loop that makes a call is skipped. */
  readonly predictCall?: PredictCall;
  readonly faults: MemoryFaults & { undefined(word: number): never };
  readonly mode?: Mode;
  /** Machines with the same architecture, RAM, executable ranges and mode may share one. */
  readonly codeCache?: CodeCache;
}
