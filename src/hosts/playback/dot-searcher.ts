/** A search worker's side of a search for a dot: a replica of its own, which runs excerpts. */
import type { Dot } from '../../core/screen.ts';
import type { SettingValues } from '../../core/settings.ts';
import type { Excerpt } from '../../debug/excerpt.ts';
import { debugTargets } from '../../debug/index.ts';
import { lastVisibleIn, type VisibleChange } from '../../debug/who-drew.ts';
import { load } from '../../load/index.ts';
import type { Source } from '../../load/source.ts';

/** A dot, and what a replay would need to start the same machine. */
export interface DotQuery {
  readonly source: Source;
  readonly settings: SettingValues;
  readonly seed: number;
  readonly dot: Dot;
}

export type DotSearcher = (excerpt: Excerpt) => VisibleChange[];

export async function dotSearcher({ source, settings, seed, dot }: DotQuery): Promise<DotSearcher> {
  const program = await load(source);
  const replica = debugTargets(program, settings, seed)(program.start(settings, seed));
  return (excerpt) => lastVisibleIn(excerpt, replica, dot);
}
