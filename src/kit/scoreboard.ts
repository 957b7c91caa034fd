import type { Standing } from '../core/machine.ts';

/** A game's phase, score and message, which it keeps up to date for hosts to show. */
export type Scoreboard = { -readonly [Field in keyof Standing]: Standing[Field] };

/** `best` is the setting of that name. */
export function newScoreboard(best: number, phase: Standing['phase'] = 'title'): Scoreboard {
  return { phase, score: 0, best, message: '' };
}
