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
  /** Whether it has files on disk, whose changes `/changes` announces. */
  readonly watched: boolean;
}

/** `host.json`: what the local server tells the page. A static copy of the app has null there. */
export interface PageHost {
  readonly target: PageTarget | null;
}
