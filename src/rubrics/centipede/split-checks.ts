import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { afterHit, longGame, outcomeOf } from './long-game.ts';
import { startRound } from './opening.ts';
import { movement } from './player-checks.ts';
import { ShotPlanner, type ShotResult } from './shot-planner.ts';

const landed = ({ effect }: ShotResult): boolean => effect === 'mushroom' || effect === 'stopped';

/**
 * Splits the last three segments and destroys each half, to see that the round ends with the second
 * and not the first. It gives a verdict only for a fault that it saw.
 */
export function checkSplitRoundEnd(submission: Submission): Verdict | undefined {
  const played = outcomeOf(submission, longGame);
  if (played instanceof Verdict || typeof played.finding !== 'string' || !played.lastThreeSegments)
    return;
  const game = played.lastThreeSegments.game.fork();
  const planner = new ShotPlanner(game, submission.once(movement), played.lastThreeSegments.aim);
  const aims = [
    () => planner.strike('middle', (each) => landed(each) && each.front === 1 && each.rear === 1),
    () => planner.strike('stray', (each) => landed(each) && each.before.segments.length === 2),
  ];
  for (const aim of aims) {
    const strike = aim();
    if (!strike) return;
    const fault = afterHit(game, strike);
    if (fault) return fault;
  }
  if (game.field.segments.length !== 1 || !planner.strike('head', landed)) return;
  const { game: next, first } = startRound(game.driver, game.field.colours);
  if (first) return;
  return next.failed('both halves of a split centipede had been destroyed, and no new round came.');
}
