/** What a shot does to a mushroom, and to each part of the centipede. */

import type { Moment } from '../../check/driver.ts';
import type { Submission } from '../../check/submission.ts';
import { formatCell, formatCount, xOf, yOf } from './cells.ts';
import { lowestMushroomRow, playerX } from './field.ts';
import type { ObservedGame } from './game.ts';
import type { SegmentTarget } from './meeting.ts';
import { movement, shotTiming } from './player-checks.ts';
import { fire, followShotTo, routeOf, walk } from './player-control.ts';
import { ShotPlanner, type ShotResult } from './shot-planner.ts';
import { firstRoundTiming, newGame } from './start-checks.ts';
import type { CheckOutcome } from './verdicts.ts';

/** Moves to watch after a hit: enough for every segment to have left the cell that it was in. */
const MOVES_AFTER_HIT = 12;

interface MushroomShot {
  readonly game: ObservedGame;
  readonly finding: CheckOutcome;
  readonly justBefore?: Moment;
}

export function mushroomShot(submission: Submission): MushroomShot {
  const { offset, pace } = shotTiming(submission);
  const game = newGame(submission);
  const { field } = game;
  const start = game.save();
  const timeoutMs = game.reactionMs + 3 * pace.ms;
  const inReach = (cell: number): boolean =>
    lowestMushroomRow(field, xOf(cell)) === yOf(cell) &&
    yOf(cell) < field.top - 3 &&
    routeOf(submission.once(movement), playerX(field), xOf(cell) - offset) !== undefined;

  for (const target of field.mushrooms.filter(inReach).sort((a, b) => b - a)) {
    game.restore(start);
    if (!walk(game, submission.once(movement), xOf(target) - offset)) continue;
    const flight = fire(game, timeoutMs);
    if (!flight) continue;
    const justBefore = followShotTo(game, flight, yOf(target), timeoutMs);
    if (game.before.segments.some((cell) => Math.abs(yOf(cell) - yOf(flight.cell)) <= 2)) continue;
    const [passed, crashed] = [!flight.gone, game.stopped];
    game.watch(game.now + 2 * pace.ms + game.stepMs);
    const reached = `a shot had reached the mushroom at ${formatCell(target)}`;
    let finding: CheckOutcome = `The mushroom at ${formatCell(target)} went, and so did the shot.`;
    if (crashed || game.field.mushrooms.includes(target)) {
      finding = game.failed(`${reached}, which was still there. Expected it to be destroyed.`);
    } else if (passed) finding = game.unsure(`${reached} and destroyed it, but then flew on.`);
    return { game, finding, justBefore };
  }
  game.restore(start);
  return { game, finding: game.unsure('no mushroom could be shot from anywhere in reach.') };
}

interface Hit {
  readonly game: ObservedGame;
  readonly strike: ShotResult;
  /** The verdict on the hit itself. */
  readonly finding: CheckOutcome;
}

function hit(
  submission: Submission,
  part: SegmentTarget,
  wanted: (strike: ShotResult) => boolean,
): Hit {
  const game = submission.once(firstRoundTiming).game.fork();
  const planner = new ShotPlanner(game, submission.once(movement), shotTiming(submission));
  const strike = planner.strike(part, wanted);
  if (!strike) throw game.unsure(`no shot could be made to meet the centipede's ${part}.`);
  const met = `a shot had met the segment at ${formatCell(strike.cell)}`;
  const seen = strike.effect === 'gap' ? 'it left no mushroom' : 'nothing happened to it';
  const finding =
    strike.effect === 'mushroom'
      ? `The segment at ${formatCell(strike.cell)} became a mushroom.`
      : game.failed(`${met}. Expected that to become a mushroom, but ${seen}.`);
  return { game, strike, finding };
}

/** The struck cell's place from the tail. It may be one out, by which of the two moved first. */
function placeOf({ cell, before }: ShotResult): number {
  return (cell - before.segments[0]) * before.heading;
}

export function middleHit(submission: Submission): Hit {
  return hit(submission, 'middle', (strike) => {
    const place = placeOf(strike);
    return place >= 2 && place <= strike.before.segments.length - 3;
  });
}

export function isEndHit(strike: ShotResult, end: SegmentTarget): boolean {
  if (strike.effect === 'nothing') return false;
  const [place, last] = [placeOf(strike), strike.before.segments.length - 1];
  if (end === 'tail') return place === 0 || (place === 1 && strike.rear === 0);
  return place > last || (place === last && strike.front === 0);
}

export const tailHit = (submission: Submission): Hit =>
  hit(submission, 'tail', (each) => isEndHit(each, 'tail'));
const headHit = (submission: Submission): Hit =>
  hit(submission, 'head', (each) => isEndHit(each, 'head'));
export const tailShortens = (submission: Submission): CheckOutcome =>
  shortened(submission.once(tailHit), 'tail');
export const headShortens = (submission: Submission): CheckOutcome =>
  shortened(submission.once(headHit), 'head');

function shortened({ game, strike }: Hit, end: SegmentTarget): CheckOutcome {
  return checkAfterHit(game, strike, `its ${end} was hit`, 1) ?? `A hit on its ${end} shortens it.`;
}

export function splits(submission: Submission): CheckOutcome {
  const { game: shared, strike } = submission.once(middleHit);
  const { cell, effect, before } = strike;
  if (effect === 'nothing' || effect === 'stopped') {
    return shared.unsure('no hit in the middle had had any effect.');
  }
  const game = shared.fork();
  const fault = checkAfterHit(game, strike, 'it was hit in the middle', 2);
  if (fault) return fault;
  // If more are beyond the hit than the front half had, some have gone through the mushroom.
  const beyond = game.field.segments.filter(
    (each) => yOf(each) === yOf(cell) && (each - cell) * before.heading > 0,
  );
  if (effect === 'gap' || beyond.length <= strike.front + 1) return 'Both halves crawl on.';
  return game.failed(
    `the segments behind the hit had followed the others through ${formatCell(cell)}. ` +
      'Expected a second centipede, which the new mushroom turns.',
  );
}

/** Says what is wrong with the centipedes that a hit has left, if anything. */
function checkAfterHit(
  game: ObservedGame,
  strike: ShotResult,
  what: string,
  heads: number,
): CheckOutcome | undefined {
  const wanted = strike.before.segments.length - 1;
  game.watch(game.now + 1.5 * game.stepMs);
  let still = game.field.segments;
  // Two centipedes may cross, and hide some of each other for a while.
  let [most, moves] = [still.length, 0];
  const until = game.now + MOVES_AFTER_HIT * game.stepMs;
  while (game.next(until)) {
    const { segments } = game.field;
    still = still.filter((cell) => segments.includes(cell));
    most = Math.max(most, segments.length);
    moves += game.moves.length;
  }
  const after = `after ${what} at ${formatCell(strike.cell)}`;
  if (game.stopped || most !== wanted) {
    return game.failed(
      `${after}, expected ${formatCount(wanted, 'segment')} left, but saw ${most}.`,
    );
  }
  if (still.length > 0) {
    return game.failed(`${after}, the segment at ${formatCell(still[0])} had stopped moving.`);
  }
  if (heads > 1 && moves < 1.25 * MOVES_AFTER_HIT) {
    return game.failed(`${after}, expected two centipedes, but saw one.`);
  }
  return undefined;
}
