/** The player and its shots, with the centipede left alone. */
import type { Submission } from '../../check/submission.ts';
import { distance, formatCell, formatCount, SIZE, xOf, yOf } from './cells.ts';
import { lowestMushroomRow, playerShape, playerX } from './field.ts';
import type { ObservedGame } from './game.ts';
import type { ShotTiming } from './meeting.ts';
import { isTriangle } from './opening.ts';
import {
  fire,
  measureMovement,
  type PlayerMovement,
  paceOfFlight,
  routeOf,
  SIDEWAYS,
  SLOWEST_SHOT_MS,
  waitForShotToRise,
  walk,
} from './player-control.ts';

import { newGame, opening, wrongColours } from './start-checks.ts';
import type { CheckOutcome } from './verdicts.ts';

const PRESSES = 3;
const TIMED_ROWS = 16;
const MAX_SHOTS = 2;

function withPlayer(submission: Submission): ObservedGame {
  const game = newGame(submission);
  if (game.field.player.length === 0) throw game.unsure('there was no player to try this with.');
  return game;
}

export const movement = (submission: Submission): PlayerMovement =>
  measureMovement(withPlayer(submission));

export function triangle(submission: Submission): CheckOutcome {
  const { game } = submission.once(opening);
  const { player } = game.field;
  if (isTriangle(player)) return `Its tip starts at ${formatCell(player[0])}.`;
  const seen =
    player.length > 0 ? `these LEDs: ${player.map(formatCell).join(', ')}` : 'nothing there';
  return game.failed(`expected a triangle at the foot of the panel, but saw ${seen}.`);
}

export function movesOneCell(submission: Submission): CheckOutcome {
  const game = withPlayer(submission);
  const shape = playerShape(game.field);
  for (const key of SIDEWAYS) {
    for (let press = 0; press < PRESSES; press++) {
      const from = playerX(game.field);
      game.movePlayer(key);
      game.watch(game.now + game.reactionMs);
      const moved = playerX(game.field) - from;
      if (playerShape(game.field) !== shape) {
        return game.failed(`the player had lost its shape after a press of ${key}.`);
      }
      if (moved === (key === 'left' ? -1 : 1)) continue;
      const went = `${formatCount(Math.abs(moved), 'cell')} ${moved < 0 ? 'left' : 'right'}`;
      const seen = moved === 0 ? 'it did not move' : `it moved ${went}`;
      return game.failed(`expected one press to move the player 1 cell ${key}, but ${seen}.`);
    }
  }
  return 'One cell for each press, both ways.';
}

export function stopsAtWalls(submission: Submission): CheckOutcome {
  const { strides } = submission.once(movement);
  for (const key of SIDEWAYS) {
    const game = withPlayer(submission);
    const stride = strides[key];
    if (stride === 0) return game.unsure(`the player could not be walked ${key} to a wall.`);
    const shape = playerShape(game.field);
    const [side, wall] = stride < 0 ? ['left', 0] : ['right', SIZE - 1];
    // The second idle press shows a player that has gone on, unseen.
    for (let idle = 0; idle < 2; ) {
      const moved = game.movePlayer(key);
      if (playerShape(game.field) !== shape || !(moved / stride >= 0 && moved / stride <= 1)) {
        return game.failed(`the player had gone through the ${side} wall, and not stopped at it.`);
      }
      if (moved === 0) idle++;
    }
    const { player, mushrooms } = game.field;
    const gap = Math.min(...player.map((cell) => Math.abs(xOf(cell) - wall)));
    if (gap < Math.abs(stride) && !game.stopped) continue;
    const short = `the player stopped ${formatCount(gap, 'cell')} short of the ${side} wall.`;
    const met = mushrooms.some((cell) => player.some((part) => distance(cell, part) === 1));
    return met ? game.unsure(`${short} A mushroom is in its way.`) : game.failed(short);
  }
  return 'It stops with its side against each wall.';
}

/** Walks a little way, to a column with no low mushroom, if it can. */
function takeAim(submission: Submission): ObservedGame {
  const game = withPlayer(submission);
  const from = playerX(game.field);
  const isClear = (x: number): boolean =>
    [-1, 0, 1].every((beside) => lowestMushroomRow(game.field, x + beside) < 0);
  const columns = Array.from({ length: SIZE }, (_, i) => from + (i % 2 ? -1 : 1) * (2 + (i >> 1)));
  const to = columns.find((x) => isClear(x) && routeOf(submission.once(movement), from, x));
  if (to !== undefined) walk(game, submission.once(movement), to);
  return game;
}

interface FirstShot {
  readonly game: ObservedGame;
  readonly finding: CheckOutcome;
  /** Absent if shots cannot be aimed. */
  readonly shotTiming?: ShotTiming;
}

export function firstShot(submission: Submission): FirstShot {
  const game = takeAim(submission);
  const [x, pressedAt, { top }] = [playerX(game.field), game.now, game.field];
  const timeoutMs = game.reactionMs + SLOWEST_SHOT_MS;
  const flight = fire(game, timeoutMs);
  if (!flight) return { game, finding: game.failed('up had been pressed, and no shot had come.') };

  let finding: CheckOutcome | undefined;
  const offset = xOf(flight.from) - x;
  if (Math.abs(offset) > 0.5) {
    const seen = `but it appeared at ${formatCell(flight.from)}`;
    finding = game.failed(`expected a shot above the player's centre, in column ${x}, ${seen}.`);
  }
  const high = (): boolean => flight.sightings.length > 1 && yOf(flight.cell) < top - TIMED_ROWS;
  while (!high() && waitForShotToRise(game, flight, timeoutMs)) {
    const { length } = game.field.shots;
    if (length > 1) finding ??= game.failed(`one press of up had lit ${length} LEDs. Expected 1.`);
    if (xOf(flight.cell) === xOf(flight.from)) continue;
    const strayed = `the shot had strayed to ${formatCell(flight.cell)}. Expected it to go straight up.`;
    return { game, finding: finding ?? game.failed(strayed) };
  }
  const pace = paceOfFlight(flight);
  if (!pace) {
    const stuck = `the shot had got no further than ${formatCell(flight.cell)}. Expected it to climb.`;
    return { game, finding: finding ?? game.failed(stuck) };
  }
  const [{ row, at }] = flight.sightings;
  const latencyMs = at.ms - pressedAt - (top - row) * pace.ms;
  finding ??= `A shot rose from ${formatCell(flight.from)}.`;
  return { game, finding, shotTiming: { offset, latencyMs, pace, bias: 0 } };
}

export function shotTiming(submission: Submission): ShotTiming {
  const { game, shotTiming: known } = submission.once(firstShot);
  if (!known) throw game.unsure('there was no climbing shot to try this with.');
  return known;
}

export function colours(submission: Submission): CheckOutcome {
  const { game } = submission.once(opening);
  const later = game.field.player.length > 0 ? submission.once(firstShot).game : game;
  const { shot } = later.field.colours;
  return wrongColours(shot === undefined || later.stopped ? game : later, shot);
}

export function twoShots(submission: Submission): CheckOutcome {
  const rowMs = shotTiming(submission).pace.ms;
  const game = takeAim(submission);
  const timeoutMs = game.reactionMs + 3 * rowMs;
  let most = 0;
  for (let press = 1; press <= MAX_SHOTS + 2; press++) {
    const flight = fire(game, timeoutMs);
    most = Math.max(most, game.field.shots.length);
    if (most > MAX_SHOTS) return game.failed(`${most} shots were on screen. Expected 2 at most.`);
    if (!flight) break;
    game.watch(game.now + 2.5 * rowMs);
    game.waitAfterRelease();
  }
  const lone = game.unsure('only one shot had ever been on screen at a time. Expected up to 2.');
  game.watch(game.now + (SIZE + 4) * rowMs + timeoutMs, () => game.field.shots.length === 0);
  game.watch(game.now + 2 * rowMs);
  if (!fire(game, timeoutMs)) {
    return game.failed('the first shots had had time to go, yet up fired no new one.');
  }
  return most < MAX_SHOTS ? lone : 'A third shot waits until one has gone.';
}
