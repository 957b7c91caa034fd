/** Chooses where a shot is to meet a segment, and when to fire it. */
import { LOSING_ROW, SIZE, xOf, yOf } from './cells.ts';
import { lowestMushroomRow, type Playfield, playerX } from './field.ts';
import type { CentipedeMove } from './forecast.ts';
import type { ObservedGame, Pace } from './game.ts';
import { type PlayerMovement, routeOf } from './player-control.ts';

/** `stray` is the lowest of several lone segments. */
export type SegmentTarget = 'head' | 'middle' | 'tail' | 'stray';

/** What is known of the shots. It gets better with each one. */
export interface ShotTiming {
  /** A shot's column, from the player's middle. */
  readonly offset: number;
  readonly latencyMs: number;
  pace: Pace;
  /** A correction to the calculated time of firing, in the centipede's steps. Positive is later. */
  bias: number;
}

export interface Shooter {
  readonly game: ObservedGame;
  readonly movement: PlayerMovement;
  readonly shotTiming: ShotTiming;
}

export interface Meeting {
  readonly cell: number;
  readonly atMs: number;
  readonly heading: number;
}

/** Hits are judged where the centipede is straight, this many moves from any turn. */
const CLEAR = 3;
/** The time kept in reserve for firing sooner, in the centipede's steps. */
const SPARE_STEPS = 3;
const SPARE_COLUMNS = 24;
/** Moves to look through, beyond a shot's longest flight. */
const HORIZON = 500;

/** Shots that move less often than the centipede cannot be timed finely, but can be placed. */
export function isSlow({ game, shotTiming }: Shooter): boolean {
  return shotTiming.pace.ms > 1.5 * game.stepMs;
}

export function timeToFire({ game, shotTiming }: Shooter, { cell, atMs }: Meeting): number {
  const { latencyMs, pace, bias } = shotTiming;
  const { stepMs, field } = game;
  return atMs + (0.5 + bias) * stepMs - latencyMs - (field.top - yOf(cell)) * pace.ms;
}

/** The first of these moves after which the player, from where it stands, can meet a segment. */
export function findMeeting(
  shooter: Shooter,
  moves: Iterable<CentipedeMove>,
  part: SegmentTarget,
  notBefore: number,
): Meeting | undefined {
  const { game, movement, shotTiming } = shooter;
  const [startMs, from] = [game.now, playerX(game.field)];
  const { offset, pace } = shotTiming;
  const until = Math.max(startMs + SIZE * pace.ms, notBefore) + HORIZON * game.stepMs;
  let straight = 0;
  for (const { field: whole, atMs } of moves) {
    const field = focus(whole, part);
    straight = isStraight(field, CLEAR) ? straight + 1 : 0;
    const cell = partOf(field, part);
    if (yOf(cell) >= LOSING_ROW - 1 || atMs > until) break;
    const meeting = { cell, atMs, heading: field.heading };
    const slackMs = timeToFire(shooter, meeting) - startMs - SPARE_STEPS * game.stepMs;
    // On the top rows, a shot that hits cannot be told from one that leaves.
    if (slackMs < 0 || atMs < notBefore || yOf(cell) < 2 || straight < CLEAR) continue;
    const [, presses = Infinity] = routeOf(movement, from, xOf(cell) - offset) ?? [];
    const walkMs = (presses + (isSlow(shooter) ? SPARE_COLUMNS : 0)) * movement.pressMs;
    const central = !isSlow(shooter) || Math.abs(xOf(cell) - SIZE / 2) < SIZE / 4;
    if (walkMs <= slackMs && central && lowestMushroomRow(field, xOf(cell)) < yOf(cell))
      return meeting;
  }
  return undefined;
}

export function focus(field: Playfield, part: SegmentTarget): Playfield {
  if (part !== 'stray') return field;
  const cell = Math.max(...field.segments);
  return { ...field, segments: [cell], heading: yOf(cell) % 2 === 0 ? 1 : -1 };
}

export function partOf({ segments }: Playfield, part: SegmentTarget): number {
  const last = segments.length - 1;
  return segments[{ tail: 0, middle: last >> 1, head: last, stray: 0 }[part]];
}

/** Whether the centipede lies along one row, with this many clear cells ahead. */
export function isStraight({ segments, mushrooms, heading }: Playfield, clear: number): boolean {
  const head = segments[segments.length - 1];
  const reach = head + clear * heading;
  const inLine = head - segments[0] === (segments.length - 1) * heading;
  const blocks = (cell: number): boolean => (cell - head) * (cell - reach) <= 0;
  return inLine && yOf(reach) === yOf(segments[0]) && !mushrooms.some(blocks);
}
