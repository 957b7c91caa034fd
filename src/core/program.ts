import type { Diagnostic } from './diagnostic.ts';
import type { Machine } from './machine.ts';
import { type Choices, type SettingInForce, type SettingValues, valuesOf } from './settings.ts';

/** Something loaded and ready to start. */
export interface Program {
  readonly title: string;
  /** The instructions that grading allows by default, for a CPU that needs more than most. */
  readonly instructionLimit?: number;
  /** It is firmware, which has no way to end: when its work is done, it loops or sleeps. */
  readonly neverEnds?: boolean;
  /**
   * Every setting with its value in force. It takes the user's choices because what is detected
   * may depend on them. Throws a UsageError for a choice that is not allowed.
   */
  settings(choices: Choices): readonly SettingInForce[];
  /** Takes a value for every setting. Throws a LoadError if the program cannot run so. */
  start(settings: SettingValues, seed: number): Machine;
  /** The diagnostics that `start` would give a machine, or its LoadError, without the cost of one. */
  diagnose?(settings: SettingValues): readonly Diagnostic[];
  bot?(settings: SettingValues): Bot;
}

/** A program that was loaded from a folder. The page, links and replays get only its `files`. */
export interface FolderProgram extends Program {
  /**
   * The paths that it needs, and no others. Where the settings are `fixed`, as in a replay, that
   * leaves out what served only to detect or change them.
   * Given the files that a run has `opened`, those are its only data files.
   */
  files(settings: SettingValues, fixed?: boolean, opened?: readonly string[]): readonly string[];
}

/** A player that sees what a person sees, and taps the same controls. */
export interface Bot {
  /** The time from one look to the next. A tap lasts until then. */
  readonly intervalMs: number;
  /** Names the control to tap, if any. */
  look(machine: Pick<Machine, 'screen' | 'standing'>): string | null;
}

/** Starts a program with these choices, and defaults for the rest. */
export function startProgram(program: Program, choices: Choices = {}, seed = 1): Machine {
  return program.start(valuesOf(program.settings(choices)), seed);
}

/** The warnings that a program starts with. Throws a LoadError if it cannot start. */
export function diagnosticsAtStart(
  program: Program,
  settings: SettingValues,
  seed = 1,
): readonly Diagnostic[] {
  if (program.diagnose) return program.diagnose(settings);
  const machine = program.start(settings, seed);
  const { diagnostics } = machine;
  machine.dispose?.();
  return diagnostics;
}
