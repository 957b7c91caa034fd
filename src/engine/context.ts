import type { Range } from '../core/ranges.ts';
import type { Architecture } from './architecture.ts';
import type { DecodedCode } from './decoded-code.ts';
import type { Memory } from './memory.ts';
import type { GuestRam } from './ram.ts';

/** The parts of one machine that the JIT and the idle-loop detector work on. */
export interface EngineContext {
  readonly architecture: Architecture;
  readonly arena: WebAssembly.Memory;
  readonly ram: GuestRam;
  readonly memory: Memory;
  readonly code: DecodedCode;
  /** The executable range that holds an address. */
  codeRangeAt(address: number): Range | undefined;
}
