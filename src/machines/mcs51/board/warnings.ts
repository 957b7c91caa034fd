import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { DiagnosticLog } from '../../../core/diagnostic-log.ts';
import type { SourceLine } from '../../../debug/api.ts';
import type { Chip } from '../cpu/chip.ts';
import type { Rom } from '../cpu/rom.ts';
import { hex, SP } from '../cpu/sfr.ts';
import { callersOf } from './callers.ts';

/** A diagnostic that has yet to be given its place. It is a warning unless it says otherwise. */
export type Warning = Pick<Diagnostic, 'message' | 'remedy'> & { readonly severity?: 'info' };

export type LineFinder = (address: number) => SourceLine | undefined;

/** Where firmware did something. It is frozen, so a part may keep it as state. */
export interface Site {
  readonly at: number;
  readonly stack?: readonly number[];
  /**
   * Set where `at` is in a driver that only passes bytes on. The call to blame is then the one that
   * is given these constants, or else the outermost.
   */
  readonly passed?: readonly number[];
}

/** A call's arguments are loaded within this many bytes before it. */
const ARGUMENT_BYTES = 14;

/** Logs warnings about firmware, each with its file and line, or failing those its address. */
export class FirmwareWarnings {
  readonly #chip: Chip;
  readonly #rom: Rom;
  readonly #log: DiagnosticLog;
  readonly #lineAt: LineFinder | undefined;

  constructor(chip: Chip, rom: Rom, log: DiagnosticLog, lineAt?: LineFinder) {
    this.#chip = chip;
    this.#rom = rom;
    this.#log = log;
    this.#lineAt = lineAt;
  }

  /** The instruction that is running. */
  site(passed?: readonly number[]): Site {
    const { at, ram, sfr } = this.#chip;
    return Object.freeze({ at, stack: Array.from(ram.subarray(0, sfr[SP] + 1)), passed });
  }

  /** Only the first with each key is built and logged. */
  add(key: string, build: () => Warning, site: () => Site = () => this.site()): void {
    this.#log.addOnce(key, () => {
      const { severity = 'warning', message, remedy } = build();
      return this.#placed({ severity, message, remedy }, site());
    });
  }

  #placed(diagnostic: Diagnostic, site: Site): Diagnostic {
    const blamed = this.#blamed(site);
    // A compiler's library has no lines, but the code that called it has.
    for (const address of blamed) {
      const line = this.#lineAt?.(address);
      if (line) return { ...diagnostic, file: line.file, line: line.line, address };
    }
    const [address] = blamed;
    const message = `At code address ${hex(address, 4)}: ${diagnostic.message}`;
    return { ...diagnostic, message, address };
  }

  /** The addresses that could be named, best first. */
  #blamed({ at, stack = [], passed }: Site): number[] {
    const calls = callersOf(this.#rom, at, stack);
    if (!passed) return [at, ...calls];
    const isGiven = (call: number): boolean => {
      const before = this.#rom.bytes.subarray(Math.max(0, call - ARGUMENT_BYTES), call);
      return passed.length > 0 && passed.every((byte) => before.includes(byte));
    };
    return [...calls.filter(isGiven), ...calls.toReversed(), at];
  }
}
