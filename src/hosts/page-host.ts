import type { Diagnostic } from '../core/diagnostic.ts';
import type { Choices } from '../core/settings.ts';
import type { SourceJson } from '../load/source.ts';

/** The program named on the command line. */
export interface PageTarget {
  /** What its scores and settings are remembered under. */
  readonly name: string;
  readonly source: SourceJson;
  readonly choices: Choices;
  readonly seed?: number;
  /** A replay to play back on it, a character a byte. */
  readonly replay?: string;
  /** Why its files no longer load. The rest is then as it last was. */
  readonly failure?: readonly Diagnostic[];
  /** The files that the failure names, as they are now, with a character a byte. */
  readonly blamedFiles?: [string, string][];
  /** Whether it has files on disk, whose changes `/changes` announces. */
  readonly watched: boolean;
}

/** `/files`: the target's folder as it is on disk at this moment, for handing in. */
export interface DiskFiles {
  /** The target's name. The command may have been started again on another. */
  readonly name: string;
  /** Each path, and its bytes as the characters of a string. */
  readonly files: readonly (readonly [string, string])[];
  /** Why some files of the folder are not among them. */
  readonly omitted?: string;
}

/** `/changes` sends an event at least this often, so that silence shows a suspended command. */
export const HEARTBEAT_MS = 2000;

/** `host.json`: what the local server tells the page. A static copy of the app has null there. */
export interface PageHost {
  readonly target: PageTarget | null;
}
