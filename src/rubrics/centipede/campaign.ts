/** One long game, which several checks share: a mushroom, two whole centipedes, and the end. */
import type { Moment } from '../../check/driver.ts';
import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { counted, named, yOf } from './cells.ts';
import { type Ending, playOut } from './ending.ts';
import { added } from './field.ts';
import { type Finding, type Game, hasCrashed, type Pace } from './game.ts';
import { isEndHit, mushroomShot, tailShortens } from './hit-checks.ts';
import { type Ballistics, Marksman, type Part, type Strike } from './marksman.ts';
import { startRound } from './opening.ts';
import { ballistics, legs } from './player-checks.ts';
import { firstMarch, newHunt, outOfCorner, startsInCorner } from './start-checks.ts';
import { march } from './trail.ts';

/** A moment of the game, with what had been shot by then. */
export interface Tally {
  readonly game: Game;
  readonly mushrooms: number;
  readonly segments: number;
  readonly centipedes: number;
}

export interface Round {
  /** Just after it began. */
  readonly game: Game;
  /** Just before the hit that began it. */
  readonly approach: Moment;
  readonly pace?: Pace;
  shotPace?: Pace;
  /** The old mushrooms that it lost, and how many it added. */
  readonly lost: readonly number[];
  readonly more: number;
}

export interface Campaign {
  /** After the mushroom, after a few segments, and at last, as far as it got. */
  readonly tallies: readonly Tally[];
  readonly last: Tally;
  /** From round 2 on. */
  readonly rounds: readonly Round[];
  readonly finding: Finding;
  /** The first centipede when it was down to three segments. */
  readonly remnant?: { readonly game: Game; readonly aim: Ballistics };
}

const CENTIPEDES = 2;
const FEW_SEGMENTS = 3;
/** A centipede that needs more hits than this is not getting shorter. */
const MOST_HITS = 24;

/** What some work gives, or the verdict that it throws. */
export function outcomeOf<T>(submission: Submission, work: (each: Submission) => T): T | Verdict {
  try {
    return submission.once(work);
  } catch (thrown) {
    if (thrown instanceof Verdict) return thrown;
    throw thrown;
  }
}

export function campaign(submission: Submission): Campaign {
  newHunt(submission);
  const shot = submission.once(mushroomShot);
  const mushrooms = typeof shot.finding === 'string' ? 1 : 0;
  let game = mushrooms ? shot.game.fork() : newHunt(submission);
  let aim = ballistics(submission);
  const { length } = submission.once(firstMarch);
  const startsRight = typeof outcomeOf(submission, startsInCorner) === 'string';
  march(game);
  // Hits at one end keep it a single centipede, whose every segment can be counted.
  const ends: Part[] = ['tail', 'head'];
  if (typeof outcomeOf(submission, tailShortens) !== 'string') ends.reverse();

  const [tallies, rounds]: [Tally[], Round[]] = [[], []];
  let [segments, centipedes] = [0, 0];
  let remnant: Campaign['remnant'];
  const tally = (): void =>
    void tallies.push({ game: game.fork(), mushrooms, segments, centipedes });
  const abandon = (finding: Finding): Campaign => ({
    tallies,
    last: tallies[tallies.length - 1],
    rounds,
    finding,
    remnant,
  });
  const finish = (finding: Finding): Campaign => {
    if (centipedes > 0 && !hasCrashed(game.driver)) tally();
    return abandon(finding);
  };
  tally();

  while (centipedes < CENTIPEDES) {
    const marksman = new Marksman(game, submission.once(legs), aim);
    let strike: Strike | undefined;
    for (let hits = 0; !strike || strike.before.segments.length > 1; hits++) {
      const wanted = (each: Strike): boolean => ends.some((end) => isEndHit(each, end));
      strike = hits < MOST_HITS ? marksman.strike(ends[0], wanted) : undefined;
      if (!strike) {
        const left = counted(game.field.segments.length, 'segment');
        const unsure = game.unsure(`no shot could be made to hit the ${left} left.`);
        return finish(centipedes > 0 ? 'A new round began.' : unsure);
      }
      segments++;
      if (strike.before.segments.length === 1) break;
      const fault = afterHit(game, strike);
      if (fault) return abandon(fault);
      if (segments === FEW_SEGMENTS) tally();
      if (game.field.segments.length === 3)
        remnant ??= { game: game.fork(), aim: { ...marksman.ballistics } };
    }
    centipedes++;
    if (rounds.length > 0) rounds[rounds.length - 1].shotPace = marksman.ballistics.pace;

    const { stepMs } = game;
    const { game: next, first } = startRound(game.driver.fork(), game.field.colours);
    if (!first) {
      const none = 'the last segment had been destroyed. Expected a new centipede, but';
      const ended = next.driver.status === 'ended';
      if (!ended) return abandon(next.failed(`${none} none came.`));
      const message = `At the end, ${none} the game ended.`;
      return finish(new Verdict('failed', message, next.driver.evidence()));
    }
    game = next;
    const [before, after] = [strike.before.mushrooms, game.field.mushrooms];
    const misplaced = startsRight && outOfCorner(first, game.field, 4);
    if (misplaced) return finish(game.failed(`in the new round, ${misplaced}`));
    const begun = game.fork();
    const { pace, length: now } = march(game);
    const more = added([...before, strike.cell], [...new Set([...first.mushrooms, ...after])]);
    // A new centipede erases what lies under it.
    const lost = added(after, before).filter((cell) => yOf(cell) > 1);
    rounds.push({ game: begun, approach: strike.approach, pace, lost, more: more.length });
    if (now !== length || game.stopped) {
      return finish(
        game.failed(`expected the new centipede to have ${length} LEDs, but saw ${now}.`),
      );
    }
    const { ballistics: last } = marksman;
    aim = { ...last, pace: { ...last.pace, ms: (last.pace.ms * game.stepMs) / stepMs } };
  }
  return finish(`${counted(CENTIPEDES, 'centipede')} destroyed, and a new one came each time.`);
}

/** Lets the centipede move on from a hit that was not its last, and says what went wrong. */
export function afterHit(game: Game, { before, cell }: Strike): Verdict | undefined {
  const left = counted(before.segments.length - 1, 'segment');
  const moved = game.step() && game.step();
  const highest = yOf(Math.min(...before.segments));
  if (game.field.segments.some((each) => yOf(each) < highest - 1)) {
    return game.failed(`a new round began with ${left} left. Expected it only when all are gone.`);
  }
  return moved
    ? undefined
    : game.failed(`the ${left} left by a hit at ${named(cell)} had stopped.`);
}

/** How the game ends from a tally on, with no more shots. */
export function endingOf(submission: Submission, tally: Tally): Ending {
  const known = submission.once(endings);
  const ending = known.get(tally) ?? playOut(tally.game.fork());
  known.set(tally, ending);
  return ending;
}

const endings = (): Map<Tally, Ending> => new Map();

/** How the game ends if no key is pressed. */
export const untouched = (submission: Submission): Ending => playOut(newHunt(submission));

/**
 * Judges how the long game ended. Only if that falls short is a game played with no shots, whose
 * verdict stands, since nothing that went wrong earlier can have caused it.
 */
export function judgeEnding(submission: Submission, judge: (ending: Ending) => Finding): Finding {
  const played = outcomeOf(submission, (each) => {
    const { last, finding } = each.once(campaign);
    return typeof finding === 'string' ? judge(endingOf(each, last)) : finding;
  });
  return typeof played === 'string' ? played : judge(submission.once(untouched));
}
