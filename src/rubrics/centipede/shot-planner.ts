/**
 * Hits a chosen segment. It first aims where the rules would take the centipede. If that fails it
 * assumes nothing: it runs the game ahead, goes back, and fires to meet what it saw. A miss is taken
 * back, and shows how to aim the next try. So a replay holds only the shots that did what was wanted.
 */
import type { Moment } from '../../check/driver.ts';
import { xOf, yOf } from './cells.ts';
import type { Playfield } from './field.ts';
import { movesByTheRules, movesPlayed } from './forecast.ts';
import type { ObservedGame, SavedGame } from './game.ts';
import {
  findMeeting,
  focus,
  isSlow,
  isStraight,
  type Meeting,
  partOf,
  type SegmentTarget,
  type Shooter,
  type ShotTiming,
  timeToFire,
} from './meeting.ts';
import {
  type Flight,
  fire,
  followShotTo,
  type PlayerMovement,
  paceOfFlight,
  walk,
} from './player-control.ts';
import { hasCrashed } from './verdicts.ts';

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

const MEETINGS = 3;
/** The shots at one meeting that was seen to come, and at one that is only expected. */
const TRIES = { seen: 4, expected: 2 };

export class ShotPlanner implements Shooter {
  readonly game: ObservedGame;
  readonly movement: PlayerMovement;
  readonly shotTiming: ShotTiming;
  /** No shot that was aimed by the rules has missed yet. */
  #keepsRules = true;

  constructor(game: ObservedGame, movement: PlayerMovement, shotTiming: ShotTiming) {
    this.game = game;
    this.movement = movement;
    this.shotTiming = { ...shotTiming };
  }

  /** Leaves the game just after a strike that is `wanted`, or else where it was. */
  strike(part: SegmentTarget, wanted: (strike: ShotResult) => boolean): ShotResult | undefined {
    const { game } = this;
    const start = game.save();
    const expected = this.#strikeByTheRules(start, part, wanted);
    if (expected) return expected;
    let notBefore = 0;
    for (let i = 0; i < MEETINGS; i++) {
      const meeting = findMeeting(this, movesPlayed(game), part, notBefore);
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
    const { game } = this;
    const isMoving = game.field.segments.length > 0 && game.movedAt <= game.now;
    if (!this.#keepsRules || part === 'stray' || !isMoving) return undefined;
    const { pace } = this.shotTiming;
    const meeting = findMeeting(this, movesByTheRules(game), part, 0);
    const strike = meeting && this.#shootAt(start, meeting, part, wanted, TRIES.expected);
    if (strike) return strike;
    this.#keepsRules = false;
    this.shotTiming.pace = pace;
    game.restore(start);
    return undefined;
  }

  #shootAt(
    start: SavedGame,
    meeting: Meeting,
    part: SegmentTarget,
    wanted: (strike: ShotResult) => boolean,
    mostTries: number,
  ): ShotResult | undefined {
    const { game, shotTiming } = this;
    let [cell, fireAt] = [meeting.cell, timeToFire(this, meeting)];
    for (let tries = 0; tries < mostTries; tries++) {
      if (tries > 0) game.restore(start);
      if (!walk(game, this.movement, xOf(cell) - shotTiming.offset)) return undefined;
      game.watch(fireAt);
      const timeoutMs = game.reactionMs + 3 * shotTiming.pace.ms;
      const flight = fire(game, timeoutMs);
      if (!flight) return undefined;
      const justBefore = followShotTo(game, flight, yOf(cell), timeoutMs);
      shotTiming.pace = paceOfFlight(flight) ?? shotTiming.pace;
      const [arrivedMs, { before }] = [game.now, game];
      const strike = this.#judge(flight, cell, part, justBefore);
      if (strike && wanted(strike)) {
        if (!isSlow(this)) shotTiming.bias += (fireAt - timeToFire(this, meeting)) / game.stepMs;
        return strike;
      }
      // How many steps early the shot was. It should be 0 or 1, by which of the two moves first.
      const target = partOf(focus(before, part), part);
      const early =
        yOf(target) === yOf(cell)
          ? (cell - target) * meeting.heading
          : Math.round((meeting.atMs - arrivedMs) / game.stepMs);
      if (!isSlow(this)) fireAt += (early - 0.5) * game.stepMs;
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
    const { game } = this;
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
