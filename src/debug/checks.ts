/** The part of a debug target that judges how a program is written. Only grading uses it. */
import type { Diagnostic } from '../core/diagnostic.ts';

/** A program whose target has these offers the setting `warnings`, where `all` checks a whole run. */
export interface TargetChecks {
  /** The silent mistakes so far, such as reading a register that was never set. */
  mistakes(): readonly TimedFinding[];
  /** Checks the calling convention from now on, except in the routines with these names. */
  watchConvention(exempt?: readonly string[]): ConventionWatch;
}

export interface TimedFinding {
  readonly diagnostic: Diagnostic;
  /** When it first happened. */
  readonly tick: number;
}

/** For each routine, how often it has called each other. 0 stands for code outside any call. */
export type CallCounts = ReadonlyMap<number, ReadonlyMap<number, number>>;

export interface NamedAddress {
  readonly name: string;
  readonly address: number;
  /** Other files may use it. */
  readonly global?: boolean;
}

export interface ConventionWatch {
  readonly findings: readonly TimedFinding[];
  readonly calls: CallCounts;
  /** The program's labels, by which a rubric names a routine in `calls`. */
  readonly labels: readonly NamedAddress[];
  /** Judges the routine at the pc as if it had just been called. */
  enter(): void;
  /** Who has called whom so far, as an indented tree. */
  callGraph(): string;
  stop(): void;
}
