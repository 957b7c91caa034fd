import type { Choices } from '../core/settings.ts';
import type { Source } from '../load/source.ts';

/** `host.json`: what the local server tells the page. A static copy of the app has null there. */
export interface PageHost {
  /** The program named on the command line. */
  readonly target: {
    readonly source: Source;
    readonly choices: Choices;
    readonly seed?: number;
  } | null;
}
