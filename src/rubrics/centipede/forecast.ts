/** Where a centipede will be. The rules tell that at no cost, and playing ahead tells it for certain. */
import { SIZE } from './cells.ts';
import type { Playfield } from './field.ts';
import type { ObservedGame } from './game.ts';
import { nextRule } from './move-rules.ts';

/** The field just after one of the centipede's moves. */
export interface CentipedeMove {
  readonly field: Playfield;
  readonly atMs: number;
}

/** The coming moves of a lone centipede that keeps the rules and its pace. They never end. */
export function* movesByTheRules({
  field,
  movedAt,
  stepMs,
}: ObservedGame): Generator<CentipedeMove> {
  let { segments, heading } = field;
  for (let atMs = movedAt + stepMs; ; atMs += stepMs) {
    const head = segments[segments.length - 1];
    const turns = nextRule(head, heading, field.mushrooms) !== 'crawl';
    segments = [...segments.slice(1), head + (turns ? SIZE : heading)];
    if (turns) heading = -heading;
    yield { field: { ...field, segments, heading }, atMs };
  }
}

/** The moves that the program really makes. This plays the game on, so restore it afterwards. */
export function* movesPlayed(game: ObservedGame): Generator<CentipedeMove> {
  while (game.step()) yield { field: game.field, atMs: game.now };
}
