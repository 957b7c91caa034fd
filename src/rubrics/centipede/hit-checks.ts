/** What a shot does to a mushroom, and to each part of the centipede. */

import type { Moment } from '../../check/driver.ts';
import type { Submission } from '../../check/submission.ts';
import { fire, flyTo, routeOf, walk } from './cannon.ts';
import { counted, named, xOf, yOf } from './cells.ts';
import { ceilingOf, playerX } from './field.ts';
import type { Finding, Game } from './game.ts';
import { Marksman, type Part, type Strike } from './marksman.ts';
import { ballistics, legs } from './player-checks.ts';
import { firstMarch, newGame } from './start-checks.ts';

/** Moves to watch after a hit: enough for every segment to have left the cell that it was in. */
const AFTERMATH = 12;

interface MushroomShot {
  readonly game: Game;
  readonly finding: Finding;
  readonly approach?: Moment;
}

export function mushroomShot(submission: Submission): MushroomShot {
  const { offset, pace } = ballistics(submission);
  const game = newGame(submission);
  const { field } = game;
  const start = game.save();
  const patienceMs = game.reactionMs + 3 * pace.ms;
  const inReach = (cell: number): boolean =>
    ceilingOf(field, xOf(cell)) === yOf(cell) &&
    yOf(cell) < field.top - 3 &&
    routeOf(submission.once(legs), playerX(field), xOf(cell) - offset) !== undefined;

  for (const target of field.mushrooms.filter(inReach).sort((a, b) => b - a)) {
    game.restore(start);
    if (!walk(game, submission.once(legs), xOf(target) - offset)) continue;
    const flight = fire(game, patienceMs);
    if (!flight) continue;
    const approach = flyTo(game, flight, yOf(target), patienceMs);
    if (game.before.segments.some((cell) => Math.abs(yOf(cell) - yOf(flight.cell)) <= 2)) continue;
    const [passed, crashed] = [!flight.gone, game.stopped];
    game.watch(game.now + 2 * pace.ms + game.stepMs);
    const reached = `a shot had reached the mushroom at ${named(target)}`;
    let finding: Finding = `The mushroom at ${named(target)} went, and so did the shot.`;
    if (crashed || game.field.mushrooms.includes(target)) {
      finding = game.failed(`${reached}, which was still there. Expected it to be destroyed.`);
    } else if (passed) finding = game.unsure(`${reached} and destroyed it, but then flew on.`);
    return { game, finding, approach };
  }
  game.restore(start);
  return { game, finding: game.unsure('no mushroom could be shot from anywhere in reach.') };
}

interface Hit {
  readonly game: Game;
  readonly strike: Strike;
  /** The verdict on the hit itself. */
  readonly finding: Finding;
}

function hit(submission: Submission, part: Part, wanted: (strike: Strike) => boolean): Hit {
  const game = submission.once(firstMarch).game.fork();
  const marksman = new Marksman(game, submission.once(legs), ballistics(submission));
  const strike = marksman.strike(part, wanted);
  if (!strike) throw game.unsure(`no shot could be made to meet the centipede's ${part}.`);
  const met = `a shot had met the segment at ${named(strike.cell)}`;
  const seen = strike.effect === 'gap' ? 'it left no mushroom' : 'nothing happened to it';
  const finding =
    strike.effect === 'mushroom'
      ? `The segment at ${named(strike.cell)} became a mushroom.`
      : game.failed(`${met}. Expected that to become a mushroom, but ${seen}.`);
  return { game, strike, finding };
}

/** The struck cell's place from the tail. It may be one out, by which of the two moved first. */
function placeOf({ cell, before }: Strike): number {
  return (cell - before.segments[0]) * before.heading;
}

export function middleHit(submission: Submission): Hit {
  return hit(submission, 'middle', (strike) => {
    const place = placeOf(strike);
    return place >= 2 && place <= strike.before.segments.length - 3;
  });
}

export function isEndHit(strike: Strike, end: Part): boolean {
  if (strike.effect === 'nothing') return false;
  const [place, last] = [placeOf(strike), strike.before.segments.length - 1];
  if (end === 'tail') return place === 0 || (place === 1 && strike.rear === 0);
  return place > last || (place === last && strike.front === 0);
}

export const tailHit = (submission: Submission): Hit =>
  hit(submission, 'tail', (each) => isEndHit(each, 'tail'));
const headHit = (submission: Submission): Hit =>
  hit(submission, 'head', (each) => isEndHit(each, 'head'));
export const tailShortens = (submission: Submission): Finding =>
  shortened(submission.once(tailHit), 'tail');
export const headShortens = (submission: Submission): Finding =>
  shortened(submission.once(headHit), 'head');

function shortened({ game, strike }: Hit, end: Part): Finding {
  return aftermath(game, strike, `its ${end} was hit`, 1) ?? `A hit on its ${end} shortens it.`;
}

export function splits(submission: Submission): Finding {
  const { game: shared, strike } = submission.once(middleHit);
  const { cell, effect, before } = strike;
  if (effect === 'nothing' || effect === 'stopped') {
    return shared.unsure('no hit in the middle had had any effect.');
  }
  const game = shared.fork();
  const fault = aftermath(game, strike, 'it was hit in the middle', 2);
  if (fault) return fault;
  // If more are beyond the hit than the front half had, some have gone through the mushroom.
  const beyond = game.field.segments.filter(
    (each) => yOf(each) === yOf(cell) && (each - cell) * before.heading > 0,
  );
  if (effect === 'gap' || beyond.length <= strike.front + 1) return 'Both halves crawl on.';
  return game.failed(
    `the segments behind the hit had followed the others through ${named(cell)}. ` +
      'Expected a second centipede, which the new mushroom turns.',
  );
}

/** Says what is wrong with the centipedes that a hit has left, if anything. */
function aftermath(game: Game, strike: Strike, what: string, heads: number): Finding | undefined {
  const wanted = strike.before.segments.length - 1;
  game.watch(game.now + 1.5 * game.stepMs);
  let still = game.field.segments;
  // Two centipedes may cross, and hide some of each other for a while.
  let [most, moves] = [still.length, 0];
  const until = game.now + AFTERMATH * game.stepMs;
  while (game.next(until)) {
    const { segments } = game.field;
    still = still.filter((cell) => segments.includes(cell));
    most = Math.max(most, segments.length);
    moves += game.moves.length;
  }
  const after = `after ${what} at ${named(strike.cell)}`;
  if (game.stopped || most !== wanted) {
    return game.failed(`${after}, expected ${counted(wanted, 'segment')} left, but saw ${most}.`);
  }
  if (still.length > 0) {
    return game.failed(`${after}, the segment at ${named(still[0])} had stopped moving.`);
  }
  if (heads > 1 && moves < 1.25 * AFTERMATH) {
    return game.failed(`${after}, expected two centipedes, but saw one.`);
  }
  return undefined;
}
