import type { Choices } from '../../core/settings.ts';
import type { Source } from '../../load/source.ts';

export interface Target {
  readonly source: Source;
  readonly choices: Choices;
}

/** Gathers what a TARGET on the command line names, with the `--set` choices for it. */
export async function readTarget(name: string, set: Choices = {}): Promise<Target> {
  return { source: { builtIn: name.toLowerCase() }, choices: set };
}
