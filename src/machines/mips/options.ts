import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import type { Mode } from '../../engine/index.ts';
import type { BoardMaker } from './board/board.ts';
import type { CheckerOptions } from './checks/checker.ts';

/** The clock of a program that is to run flat out: faster than a host can keep up with. */
export const FLAT_OUT_HZ = 10_000_000_000;

/** The options of `new MipsMachine(image, options)`. */
export interface MachineOptions {
  readonly seed: number;
  /** Instructions a second, which are also the machine's ticks. */
  readonly clock: number;
  /** Without one, the device page is plain memory and there is no screen. */
  readonly board?: BoardMaker;
  /** The files that the program may open, and the directory in there where it runs. */
  readonly folder?: Folder;
  readonly directory?: string;
  readonly arguments?: readonly string[];
  readonly selfModifying?: boolean;
  /** The checks for silent mistakes and for the calling convention. Without this there are none. */
  readonly checks?: CheckerOptions;
  /** What loading had to say. The machine's own diagnostics follow these. */
  readonly diagnostics?: readonly Diagnostic[];
  /** Stops with status `limit` after this many instructions. */
  readonly stepLimit?: number;
  /** The characters that it may print at once. */
  readonly outputLimit?: number;
  readonly outside?: Outside;
  readonly engine?: Mode;
}

/**
 * The real world, for a host that stands in for MARS. Such a machine cannot be replayed. It keeps
 * no output, so it sets no limit on it, and it lets a runaway program run.
 */
export interface Outside {
  /** Stream 1 is standard output and 2 is standard error. Bytes go out as they are. */
  write(stream: 1 | 2, data: string | Uint8Array): void;
  /** Milliseconds since 1970. */
  time(): number;
  /** Returns when the time is up. */
  sleep(ms: number): void;
  /** Asked as a file is opened for writing. If it says no, the call fails. */
  create?(path: string): boolean;
}
