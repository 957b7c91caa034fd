/** Moves the player and fires, by what the keys were seen to do and not by what they should. */
import type { Moment } from '../../check/driver.ts';
import { SIZE, xOf, yOf } from './cells.ts';
import { added, playerShape, playerX } from './field.ts';
import { type Instant, type ObservedGame, type Pace, paceOf } from './game.ts';

export const SIDEWAYS = ['left', 'right'] as const;
export type Sideways = (typeof SIDEWAYS)[number];

export interface PlayerMovement {
  /** How far each key moves the player, or 0 if it cannot be trusted. */
  readonly strides: Readonly<Record<Sideways, number>>;
  readonly pressMs: number;
}

/** A shot in flight. */
export interface Flight {
  readonly from: number;
  cell: number;
  /** The shot is no longer to be seen, or has stopped climbing. */
  gone: boolean;
  /** The two sightings that time the shot. The first may come part of the way through a step. */
  readonly sightings: { readonly row: number; readonly at: Instant }[];
}

/** A shot that is 20 times too slow moves, and may first show, within this time. */
export const SLOWEST_SHOT_MS = 5000;
/** The player keeps this far from the walls, where it may go wrong. */
const MARGIN = 2;
const TRIAL_PRESSES = 4;

export function measureMovement(start: ObservedGame): PlayerMovement {
  const game = start.fork();
  const [saved, startMs] = [game.save(), game.now];
  const strides = { left: 0, right: 0 };
  let pressMs = 0;
  for (const key of SIDEWAYS) {
    game.restore(saved);
    const moves = Array.from({ length: TRIAL_PRESSES }, () => game.movePlayer(key));
    const tookMs = (game.now - startMs) / TRIAL_PRESSES;
    const x = playerX(game.field);
    game.watch(game.now + game.reactionMs);
    const steady = moves.every((move) => move === moves[0]) && playerX(game.field) === x;
    if (!steady || playerShape(game.field) !== playerShape(start.field)) continue;
    strides[key] = moves[0];
    if (moves[0] !== 0) pressMs = Math.max(pressMs, 1.4 * tookMs);
  }
  return { strides, pressMs };
}

/** The key and the number of presses that take the player from one column to another. */
export function routeOf(
  movement: PlayerMovement,
  from: number,
  to: number,
): [Sideways, number] | undefined {
  if (from === to) return ['left', 0];
  if (to < MARGIN || to >= SIZE - MARGIN) return undefined;
  const routes = SIDEWAYS.map((key): [Sideways, number] => [
    key,
    (to - from) / movement.strides[key],
  ]);
  return routes.find(([, presses]) => Number.isInteger(presses) && presses > 0);
}

export function walk(game: ObservedGame, movement: PlayerMovement, to: number): boolean {
  const [key, presses] = routeOf(movement, playerX(game.field), to) ?? ['left', 0];
  for (let left = presses; left > 0 && game.movePlayer(key) !== 0; ) left--;
  return playerX(game.field) === to;
}

/** Presses up, and waits for a new shot that is not an old one moving. */
export function fire(game: ObservedGame, limitMs: number): Flight | undefined {
  const fresh = (): number | undefined => {
    const { before, field } = game;
    const lowest = Math.max(-1, ...before.shots.map(yOf));
    return added(before.shots, field.shots).find((cell) => yOf(cell) > lowest);
  };
  if (!game.press('up', () => fresh() !== undefined, limitMs)) return undefined;
  const from = fresh() as number;
  return { from, cell: from, gone: false, sightings: [] };
}

/** Watches the only shot until it climbs or goes, and says whether it climbed. */
export function waitForShotToRise(game: ObservedGame, flight: Flight, limitMs: number): boolean {
  const higher = (): number[] =>
    added(game.before.shots, game.field.shots).filter((cell) => yOf(cell) < yOf(flight.cell));
  const lost = (): boolean =>
    game.before.shots.includes(flight.cell) && !game.field.shots.includes(flight.cell);
  // A shot that is never erased is known to have landed by what it did.
  const landed = (): boolean =>
    added(game.before.mushrooms, game.field.mushrooms).some((at) => xOf(at) === xOf(flight.cell));
  game.watch(game.now + limitMs, () => higher().length > 0 || lost() || landed());
  const cells = higher();
  flight.gone = cells.length === 0;
  if (flight.gone) return false;
  flight.cell = Math.min(...cells);
  const { sightings } = flight;
  sightings[Math.min(1, sightings.length)] = { row: yOf(flight.cell), at: game.instant };
  return true;
}

/** Follows a shot until it has passed a row, or gone. Gives a moment shortly before that. */
export function followShotTo(
  game: ObservedGame,
  flight: Flight,
  row: number,
  limitMs: number,
): Moment {
  let justBefore = game.driver.save();
  while (yOf(flight.cell) >= row && waitForShotToRise(game, flight, limitMs)) {
    if (yOf(flight.cell) === row + 1) justBefore = game.driver.save();
  }
  return justBefore;
}

export function paceOfFlight({ sightings: [first, last] }: Flight): Pace | undefined {
  return last && paceOf(first.at, last.at, first.row - last.row);
}
