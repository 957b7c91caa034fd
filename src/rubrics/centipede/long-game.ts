/** One long game, which several checks share: a mushroom, two whole centipedes, and the end. */
import type { Moment } from '../../check/driver.ts';
import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { formatCell, formatCount, yOf } from './cells.ts';
import { type GameEnding, playToEnd } from './ending.ts';
import { added } from './field.ts';
import type { ObservedGame, Pace } from './game.ts';
import { isEndHit, mushroomShot, tailShortens } from './hit-checks.ts';
import type { SegmentTarget, ShotTiming } from './meeting.ts';
import { timeRound } from './move-checker.ts';
import { startRound } from './opening.ts';
import { movement, shotTiming } from './player-checks.ts';
import { ShotPlanner, type ShotResult } from './shot-planner.ts';
import {
  firstRoundTiming,
  newGameWithCentipede,
  outOfCorner,
  startsInCorner,
} from './start-checks.ts';
import { type CheckOutcome, hasCrashed } from './verdicts.ts';

/** A moment of the game, with what had been shot by then. */
export interface Checkpoint {
  readonly game: ObservedGame;
  readonly mushrooms: number;
  readonly segments: number;
  readonly centipedes: number;
}

export interface Round {
  /** The game just after the round began. */
  readonly game: ObservedGame;
  /** The moment before the hit that began the round. */
  readonly justBefore: Moment;
  readonly pace?: Pace;
  shotPace?: Pace;
  /** The old mushrooms that the round lost, and how many it added. */
  readonly lost: readonly number[];
  readonly more: number;
}

export interface LongGame {
  /** Checkpoints after the mushroom, after a few segments, and as far as the game got. */
  readonly checkpoints: readonly Checkpoint[];
  readonly last: Checkpoint;
  /** From round 2 on. */
  readonly rounds: readonly Round[];
  readonly finding: CheckOutcome;
  /** The first centipede when it was down to three segments. */
  readonly lastThreeSegments?: { readonly game: ObservedGame; readonly aim: ShotTiming };
}

const CENTIPEDES = 2;
const FEW_SEGMENTS = 3;
/** A centipede that needs more hits than this is not getting shorter. */
const MOST_HITS = 24;

/** The cached result of `work`, or the verdict that it throws. */
export function outcomeOf<T>(submission: Submission, work: (each: Submission) => T): T | Verdict {
  try {
    return submission.once(work);
  } catch (thrown) {
    if (thrown instanceof Verdict) return thrown;
    throw thrown;
  }
}

export function longGame(submission: Submission): LongGame {
  newGameWithCentipede(submission);
  const shot = submission.once(mushroomShot);
  const mushrooms = typeof shot.finding === 'string' ? 1 : 0;
  let game = mushrooms ? shot.game.fork() : newGameWithCentipede(submission);
  let aim = shotTiming(submission);
  const { length } = submission.once(firstRoundTiming);
  const startsRight = typeof outcomeOf(submission, startsInCorner) === 'string';
  timeRound(game);
  // Hits at one end keep it a single centipede, whose every segment can be counted.
  const ends: SegmentTarget[] = ['tail', 'head'];
  if (typeof outcomeOf(submission, tailShortens) !== 'string') ends.reverse();

  const [checkpoints, rounds]: [Checkpoint[], Round[]] = [[], []];
  let [segments, centipedes] = [0, 0];
  let lastThreeSegments: LongGame['lastThreeSegments'];
  const checkpoint = (): void =>
    void checkpoints.push({ game: game.fork(), mushrooms, segments, centipedes });
  const abandon = (finding: CheckOutcome): LongGame => ({
    checkpoints,
    last: checkpoints[checkpoints.length - 1],
    rounds,
    finding,
    lastThreeSegments,
  });
  const finish = (finding: CheckOutcome): LongGame => {
    if (centipedes > 0 && !hasCrashed(game.driver)) checkpoint();
    return abandon(finding);
  };
  checkpoint();

  while (centipedes < CENTIPEDES) {
    const planner = new ShotPlanner(game, submission.once(movement), aim);
    let strike: ShotResult | undefined;
    for (let hits = 0; !strike || strike.before.segments.length > 1; hits++) {
      const wanted = (each: ShotResult): boolean => ends.some((end) => isEndHit(each, end));
      strike = hits < MOST_HITS ? planner.strike(ends[0], wanted) : undefined;
      if (!strike) {
        const left = formatCount(game.field.segments.length, 'segment');
        const unsure = game.unsure(`no shot could be made to hit the ${left} left.`);
        return finish(centipedes > 0 ? 'A new round began.' : unsure);
      }
      segments++;
      if (strike.before.segments.length === 1) break;
      const fault = afterHit(game, strike);
      if (fault) return abandon(fault);
      if (segments === FEW_SEGMENTS) checkpoint();
      if (game.field.segments.length === 3)
        lastThreeSegments ??= { game: game.fork(), aim: { ...planner.shotTiming } };
    }
    centipedes++;
    if (rounds.length > 0) rounds[rounds.length - 1].shotPace = planner.shotTiming.pace;

    const { stepMs } = game;
    const { game: next, first } = startRound(game.fork().driver, game.field.colours);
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
    const { pace, length: now } = timeRound(game);
    const more = added([...before, strike.cell], [...new Set([...first.mushrooms, ...after])]);
    // A new centipede erases what lies under it.
    const lost = added(after, before).filter((cell) => yOf(cell) > 1);
    rounds.push({ game: begun, justBefore: strike.justBefore, pace, lost, more: more.length });
    if (now !== length || game.stopped) {
      return finish(
        game.failed(`expected the new centipede to have ${length} LEDs, but saw ${now}.`),
      );
    }
    const { shotTiming: last } = planner;
    aim = { ...last, pace: { ...last.pace, ms: (last.pace.ms * game.stepMs) / stepMs } };
  }
  return finish(`${formatCount(CENTIPEDES, 'centipede')} destroyed, and a new one came each time.`);
}

/** Lets the centipede move on from a hit that was not its last, and says what went wrong. */
export function afterHit(game: ObservedGame, { before, cell }: ShotResult): Verdict | undefined {
  const left = formatCount(before.segments.length - 1, 'segment');
  const moved = game.step() && game.step();
  const highest = yOf(Math.min(...before.segments));
  if (game.field.segments.some((each) => yOf(each) < highest - 1)) {
    return game.failed(`a new round began with ${left} left. Expected it only when all are gone.`);
  }
  return moved
    ? undefined
    : game.failed(`the ${left} left by a hit at ${formatCell(cell)} had stopped.`);
}

/** How the game ends from a checkpoint on, with no more shots. */
export function endingOf(submission: Submission, checkpoint: Checkpoint): GameEnding {
  const known = submission.once(endings);
  const ending = known.get(checkpoint) ?? playToEnd(checkpoint.game.fork());
  known.set(checkpoint, ending);
  return ending;
}

const endings = (): Map<Checkpoint, GameEnding> => new Map();

/** How the game ends if no key is pressed. */
export const endingWithoutInput = (submission: Submission): GameEnding =>
  playToEnd(newGameWithCentipede(submission));

/**
 * Judges how the long game ended. Only if that falls short is a game played with no shots, whose
 * verdict stands, since nothing that went wrong earlier can have caused it.
 */
export function judgeEnding(
  submission: Submission,
  judge: (ending: GameEnding) => CheckOutcome,
): CheckOutcome {
  const played = outcomeOf(submission, (each) => {
    const { last, finding } = each.once(longGame);
    return typeof finding === 'string' ? judge(endingOf(each, last)) : finding;
  });
  return typeof played === 'string' ? played : judge(submission.once(endingWithoutInput));
}
