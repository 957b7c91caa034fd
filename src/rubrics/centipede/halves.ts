import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { afterHit, campaign, outcomeOf } from './campaign.ts';
import { Marksman, type Strike } from './marksman.ts';
import { startRound } from './opening.ts';
import { legs } from './player-checks.ts';

const landed = ({ effect }: Strike): boolean => effect === 'mushroom' || effect === 'stopped';

/**
 * Splits the last three segments and destroys each half, to see that the round ends with the second
 * and not the first. It gives a verdict only for a fault that it saw.
 */
export function halvesDie(submission: Submission): Verdict | undefined {
  const played = outcomeOf(submission, campaign);
  if (played instanceof Verdict || typeof played.finding !== 'string' || !played.remnant) return;
  const game = played.remnant.game.fork();
  const marksman = new Marksman(game, submission.once(legs), played.remnant.aim);
  const aims = [
    () => marksman.strike('middle', (each) => landed(each) && each.front === 1 && each.rear === 1),
    () => marksman.strike('stray', (each) => landed(each) && each.before.segments.length === 2),
  ];
  for (const aim of aims) {
    const strike = aim();
    if (!strike) return;
    const fault = afterHit(game, strike);
    if (fault) return fault;
  }
  if (game.field.segments.length !== 1 || !marksman.strike('head', landed)) return;
  const { game: next, first } = startRound(game.driver, game.field.colours);
  if (first) return;
  return next.failed('both halves of a split centipede had been destroyed, and no new round came.');
}
