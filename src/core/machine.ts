/**
 * This folder is what every machine and host shares, and it imports nothing else. `Machine`, below,
 * is the central contract. Around it are:
 *
 * - `kind`, `program`, `settings`, `language`: how a machine is recognised, loaded and started.
 * - `input`, `screen`, `cells`, `sound`, `output`, `diagnostic`: what goes in and comes out.
 * - `state`, `paged-memory`, `keyframes`, `timeline`: saving, restoring and rewinding.
 * - `player`, `key-script`: turning a person's or a script's presses into timed input.
 */
import type { Cells } from './cells.ts';
import type { Diagnostic } from './diagnostic.ts';
import type { Control, Input } from './input.ts';
import type { Range } from './ranges.ts';
import type { Screen } from './screen.ts';
import type { Note } from './sound.ts';
import type { Snapshot } from './state.ts';

/** `waiting` is for typed text. The last three are final. */
export type Status = 'running' | 'waiting' | 'ended' | 'fault' | 'limit';

/** The tick of something that is not due at all. */
export const NEVER = Number.POSITIVE_INFINITY;

/** A game's phase and score, for hosts to show around its picture. */
export interface Standing {
  readonly phase: 'title' | 'playing' | 'paused' | 'won' | 'lost';
  readonly score: number;
  /** The best score so far, counting the one handed in as the `best` setting. */
  readonly best: number;
  /** The goal, the round or the cause of death, in a short sentence. */
  readonly message: string;
  /** Counts the games begun, so that a host can tell a new game from one that goes on. */
  readonly game?: number;
  /** What Start would do, where a menu's cursor decides that. */
  readonly startLabel?: string;
  /** The pad buttons that close a pause menu, such as `down start`, where Start alone would not. */
  readonly resumeWith?: string;
  /** The game is over and only a press begins another, so a host may stop the clock. */
  readonly awaitsPress?: boolean;
}

/** Anything playable: a pure function of its program, settings, seed and timed input. */
export interface Machine {
  readonly ticksPerSecond: number;
  /** The number of ticks that have passed. */
  readonly now: number;
  readonly status: Status;
  /** What a program that has ended gave as its result. It is 0 where programs give none. */
  readonly exitStatus?: number;
  readonly controls: readonly Control[];
  /** Whether it takes `pointer` input. */
  readonly pointer?: boolean;
  /** It is waiting, and for one keystroke rather than a line. */
  readonly wantsKey?: boolean;
  /** It is waiting, and for as many bytes as there are rather than a line. */
  readonly wantsBytes?: boolean;
  /**
   * Its console is a serial terminal: each key goes to the program as it is typed, only the program
   * echoes it, and `output` may hold ANSI escape codes.
   */
  readonly serialConsole?: boolean;
  /** All that the program has printed. */
  readonly output: string;
  /** Only ever grows as the machine runs. */
  readonly diagnostics: readonly Diagnostic[];
  /** Null where the machine cannot know. */
  readonly standing: Standing | null;
  /** Null where there is no CPU. */
  readonly instructions: number | null;
  /**
   * How many instructions it runs in a few hundredths of a second at most. Keyframes are spaced by
   * this.
   */
  readonly instructionsPerKeyframe?: number;
  /** The memory that rewind may use, where its states are too large for the usual amount. */
  readonly historyBytes?: number;

  /**
   * Does all that is due before tick `until`, and sets `now` to it. A machine that stops for good
   * keeps the time at which it stopped. How a run is cut into calls makes no difference.
   */
  run(until: number): void;
  /** Takes an input at `now`, ahead of whatever is due on that tick. */
  input(input: Input): void;
  /**
   * A program that reads a UART never says that it waits. Call this before the first run, and its
   * result after each short one, until that says that the program would take typed text. The machine
   * may then be back at the start of that run, so that the program does not miss the text. One with
   * a `serialConsole` must be given no input until then.
   */
  detectListening?(): () => boolean;
  /** How many typed bytes the program has yet to take from its UART. */
  readonly unreadBytes?: number;
  screen(): Screen | null;
  /**
   * The same picture as cells and text, where it is made of those. It is drawn only when asked
   * for, and has no rows where `output` shows all of it.
   */
  cells?(): Cells | null;
  /** The notes played from tick `since` on, as far back as the machine remembers. */
  notes(since: number): Note[];
  /** For a host whose own limit has been reached: where the program is spinning, and why. */
  explainLimit?(): Diagnostic;
  /**
   * The paths that it has opened to read, at any time, even in a future that a rewind has undone. A
   * path here that names no file was refused because several fitted.
   */
  opened?(): readonly string[];
  /** The files that the program has written, by their paths in its folder. */
  written?(): Map<string, Uint8Array>;
  /** Those of `written` whose paths are guesses, each with the absolute path that was given. */
  guessedWrites?(): Map<string, string>;
  save(): Snapshot;
  /**
   * The RAM that the saves since the last call have found written. That includes a store of the value
   * that was already there. Only the machine's timeline calls it.
   */
  takeSavedWrites?(): readonly Range[];
  /**
   * Its snapshots are worth sending to another thread, and a structured clone of one restores the same
   * machine. That rules out instances of classes in the state, and comparing a part with a constant by identity.
   */
  readonly canSendSnapshots?: boolean;
  /** Takes a snapshot of any machine with the same program and settings. */
  restore(snapshot: Snapshot): void;
  /** Optional even to call: leaves the machine's memory to a later one. Do not use it afterwards. */
  dispose?(): void;
  /** It has come to take up so much memory that it should not be held on to for `dispose`. */
  readonly isTooLargeToReuse?: boolean;
}

export function hasStopped({ status }: Pick<Machine, 'status'>): boolean {
  return status !== 'running' && status !== 'waiting';
}

export function msToTicks(machine: Pick<Machine, 'ticksPerSecond'>, ms: number): number {
  return Math.round((ms * machine.ticksPerSecond) / 1000);
}

export function ticksToMs(machine: Pick<Machine, 'ticksPerSecond'>, ticks: number): number {
  return (ticks * 1000) / machine.ticksPerSecond;
}
