/**
 * Hits a chosen segment. It first aims where the rules would take the centipede. If that fails it
 * assumes nothing: it runs the game ahead, goes back, and fires to meet what it saw. A miss is taken
 * back, and shows how to aim the next try. So a replay holds only the shots that did what was wanted.
 */
import type { Moment } from '../../check/driver.ts';
import { LOSING_ROW, SIZE, xOf, yOf } from './cells.ts';
import { lowestMushroomRow, type Playfield, playerX } from './field.ts';
import { type Move, movesByTheRules, movesPlayed } from './forecast.ts';
import type { ObservedGame, Pace, SavedGame } from './game.ts';
import {
  type Flight,
  fire,
  followShotTo,
  type PlayerMovement,
  paceOfFlight,
  routeOf,
  walk,
} from './player-control.ts';
import { hasCrashed } from './verdicts.ts';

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

/** A shot that met the centipede. */
export interface ShotResult {
  readonly cell: number;
  readonly justBefore: Moment;
  /** The field one picture before, and as they met. */
  readonly before: Playfield;
  readonly after: Playfield;
  /** The segments left ahead of the cell, and the others. */
  readonly front: number;
  readonly rear: number;
  /** `nothing` is a shot that met the body and left it whole. */
  readonly effect: 'mushroom' | 'gap' | 'nothing' | 'stopped';
}

interface Meeting {
  readonly cell: number;
  readonly atMs: number;
  readonly heading: number;
}

const MEETINGS = 3;
/** The shots at one meeting that was seen to come, and at one that is only expected. */
const TRIES = { seen: 4, expected: 2 };
/** Hits are judged where the centipede is straight, this many moves from any turn. */
const CLEAR = 3;
/** The time kept in reserve for firing sooner, in the centipede's steps. */
const SPARE_STEPS = 3;
const SPARE_COLUMNS = 24;
/** Moves to look through, beyond a shot's longest flight. */
const HORIZON = 500;

export class ShotPlanner {
  readonly shotTiming: ShotTiming;
  readonly #game: ObservedGame;
  readonly #movement: PlayerMovement;
  /** No shot that was aimed by the rules has missed yet. */
  #keepsRules = true;

  constructor(game: ObservedGame, movement: PlayerMovement, shotTiming: ShotTiming) {
    this.#game = game;
    this.#movement = movement;
    this.shotTiming = { ...shotTiming };
  }

  /** Leaves the game just after a strike that is `wanted`, or else where it was. */
  strike(part: SegmentTarget, wanted: (strike: ShotResult) => boolean): ShotResult | undefined {
    const game = this.#game;
    const start = game.save();
    const expected = this.#strikeByTheRules(start, part, wanted);
    if (expected) return expected;
    let notBefore = 0;
    for (let i = 0; i < MEETINGS; i++) {
      const meeting = this.#findMeeting(movesPlayed(game), part, notBefore);
      game.restore(start);
      if (!meeting) break;
      const strike = this.#shootAt(start, meeting, part, wanted, TRIES.seen);
      if (strike) return strike;
      game.restore(start);
      notBefore = meeting.atMs + 25 * game.stepMs;
    }
    return undefined;
  }

  /** Running ahead takes as long as the shot's flight, which this saves. A miss leaves no trace. */
  #strikeByTheRules(
    start: SavedGame,
    part: SegmentTarget,
    wanted: (strike: ShotResult) => boolean,
  ): ShotResult | undefined {
    const game = this.#game;
    const isMoving = game.field.segments.length > 0 && game.movedAt <= game.now;
    if (!this.#keepsRules || part === 'stray' || !isMoving) return undefined;
    const { pace } = this.shotTiming;
    const meeting = this.#findMeeting(movesByTheRules(game), part, 0);
    const strike = meeting && this.#shootAt(start, meeting, part, wanted, TRIES.expected);
    if (strike) return strike;
    this.#keepsRules = false;
    this.shotTiming.pace = pace;
    game.restore(start);
    return undefined;
  }

  /** Shots that move less often than the centipede cannot be timed finely, but can be placed. */
  get #slow(): boolean {
    return this.shotTiming.pace.ms > 1.5 * this.#game.stepMs;
  }

  #fireAt({ cell, atMs }: Meeting): number {
    const { latencyMs, pace, bias } = this.shotTiming;
    const { stepMs, field } = this.#game;
    return atMs + (0.5 + bias) * stepMs - latencyMs - (field.top - yOf(cell)) * pace.ms;
  }

  #findMeeting(moves: Iterable<Move>, part: SegmentTarget, notBefore: number): Meeting | undefined {
    const game = this.#game;
    const [startMs, from] = [game.now, playerX(game.field)];
    const { offset, pace } = this.shotTiming;
    const until = Math.max(startMs + SIZE * pace.ms, notBefore) + HORIZON * game.stepMs;
    let straight = 0;
    for (const { field: whole, atMs } of moves) {
      const field = focus(whole, part);
      straight = isStraight(field, CLEAR) ? straight + 1 : 0;
      const cell = partOf(field, part);
      if (yOf(cell) >= LOSING_ROW - 1 || atMs > until) break;
      const meeting = { cell, atMs, heading: field.heading };
      const slackMs = this.#fireAt(meeting) - startMs - SPARE_STEPS * game.stepMs;
      // On the top rows, a shot that hits cannot be told from one that leaves.
      if (slackMs < 0 || atMs < notBefore || yOf(cell) < 2 || straight < CLEAR) continue;
      const [, presses = Infinity] = routeOf(this.#movement, from, xOf(cell) - offset) ?? [];
      const walkMs = (presses + (this.#slow ? SPARE_COLUMNS : 0)) * this.#movement.pressMs;
      const central = !this.#slow || Math.abs(xOf(cell) - SIZE / 2) < SIZE / 4;
      if (walkMs <= slackMs && central && lowestMushroomRow(field, xOf(cell)) < yOf(cell))
        return meeting;
    }
    return undefined;
  }

  #shootAt(
    start: SavedGame,
    meeting: Meeting,
    part: SegmentTarget,
    wanted: (strike: ShotResult) => boolean,
    mostTries: number,
  ): ShotResult | undefined {
    const { shotTiming } = this;
    const game = this.#game;
    let [cell, fireAt] = [meeting.cell, this.#fireAt(meeting)];
    for (let tries = 0; tries < mostTries; tries++) {
      if (tries > 0) game.restore(start);
      if (!walk(game, this.#movement, xOf(cell) - shotTiming.offset)) return undefined;
      game.watch(fireAt);
      const timeoutMs = game.reactionMs + 3 * shotTiming.pace.ms;
      const flight = fire(game, timeoutMs);
      if (!flight) return undefined;
      const justBefore = followShotTo(game, flight, yOf(cell), timeoutMs);
      shotTiming.pace = paceOfFlight(flight) ?? shotTiming.pace;
      const [arrivedMs, { before }] = [game.now, game];
      const strike = this.#judge(flight, cell, part, justBefore);
      if (strike && wanted(strike)) {
        if (!this.#slow) shotTiming.bias += (fireAt - this.#fireAt(meeting)) / game.stepMs;
        return strike;
      }
      // How many steps early the shot was. It should be 0 or 1, by which of the two moves first.
      const target = partOf(focus(before, part), part);
      const early =
        yOf(target) === yOf(cell)
          ? (cell - target) * meeting.heading
          : Math.round((meeting.atMs - arrivedMs) / game.stepMs);
      if (!this.#slow) fireAt += (early - 0.5) * game.stepMs;
      else cell -= (early || -1) * meeting.heading;
      if (yOf(cell) !== yOf(meeting.cell)) return undefined;
    }
    return undefined;
  }

  #judge(
    flight: Flight,
    cell: number,
    part: SegmentTarget,
    justBefore: Moment,
  ): ShotResult | undefined {
    const game = this.#game;
    const { before, field: after } = game;
    const row = yOf(cell);
    const near = before.segments.some((each) => Math.abs(each - cell) <= 1);
    if (!near || !isStraight(focus(before, part), 2)) return undefined;
    const ahead = (each: number): boolean =>
      yOf(each) === row && (each - cell) * before.heading > 0;
    const left = after.segments.filter((each) => yOf(each) >= row - 1);
    const front = left.filter(ahead).length;
    const strike = { cell, justBefore, before, after, front, rear: left.length - front };

    const turned = (): boolean => game.field.mushrooms.includes(cell);
    const wiped = (): boolean => game.field.segments.every((each) => yOf(each) < row - 1);
    // A shot that merely rubs out an LED leaves a hole, which goes when the tail has passed.
    const until = game.now + (before.segments.length + 2) * game.stepMs;
    if (flight.gone && !turned() && !wiped()) game.watch(until, () => turned() || wiped());
    if (turned()) return { ...strike, effect: 'mushroom' };
    if (hasCrashed(game.driver)) return { ...strike, effect: 'stopped' };
    const shorter = game.field.segments.length < before.segments.length;
    if (flight.gone && (wiped() || shorter)) return { ...strike, effect: 'gap' };
    const inside = [cell - 1, cell, cell + 1].every((each) => before.segments.includes(each));
    return inside ? { ...strike, effect: 'nothing' } : undefined;
  }
}

function focus(field: Playfield, part: SegmentTarget): Playfield {
  if (part !== 'stray') return field;
  const cell = Math.max(...field.segments);
  return { ...field, segments: [cell], heading: yOf(cell) % 2 === 0 ? 1 : -1 };
}

function partOf({ segments }: Playfield, part: SegmentTarget): number {
  const last = segments.length - 1;
  return segments[{ tail: 0, middle: last >> 1, head: last, stray: 0 }[part]];
}

/** Whether the centipede lies along one row, with this many clear cells ahead. */
function isStraight({ segments, mushrooms, heading }: Playfield, clear: number): boolean {
  const head = segments[segments.length - 1];
  const reach = head + clear * heading;
  const inLine = head - segments[0] === (segments.length - 1) * heading;
  const blocks = (cell: number): boolean => (cell - head) * (cell - reach) <= 0;
  return inLine && yOf(reach) === yOf(segments[0]) && !mushrooms.some(blocks);
}
