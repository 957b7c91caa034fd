import type { Verdict } from '../../check/verdict.ts';
import { formatCell, formatCount, SIZE, xOf, yOf } from './cells.ts';
import { type ObservedGame, type Pace, paceOf } from './game.ts';
import { nextRule, type Rule } from './move-rules.ts';
import type { CheckOutcome } from './verdicts.ts';

/** Within this many moves a centipede has come on screen, or passed over something. */
const BODY_MOVES = 14;
const TIMED_MOVES = 20;

/** Judges each move of one whole centipede. After a wrong move it goes on from what it saw. */
export class MoveChecker {
  head: number;
  readonly #game: ObservedGame;
  readonly #faults: Partial<Record<Rule, Verdict>> = {};
  readonly #right: Record<Rule, number> = { crawl: 0, edge: 0, mushroom: 0 };
  #heading: number;
  /** Why the last move was a drop, if it was one. The next shows whether it reversed. */
  #turning: Rule | undefined;
  #length = 0;
  /** Moves to go before the length should be steady. */
  #unsteady = BODY_MOVES;

  constructor(game: ObservedGame) {
    this.#game = game;
    this.head = game.field.segments.at(-1) ?? 0;
    this.#heading = game.field.heading;
  }

  /** The rule that decides the next move. */
  get facing(): Rule {
    return nextRule(this.head, this.#heading, this.#game.before.mushrooms);
  }

  /** Takes the moves of the game's latest picture. */
  follow(): void {
    for (const cell of this.#game.moves) this.#move(cell);
    const { length } = this.#game.field.segments;
    if (this.#unsteady-- <= 0 && length !== this.#length) {
      const change = `the centipede went from ${formatCount(this.#length, 'LED')} to ${length}`;
      this.#fault('crawl', `${change} though nothing hit it. A move lights one and clears one.`);
    }
    this.#length = length;
  }

  /** The centipede has stopped for no good reason. */
  stall(): void {
    const at = { crawl: 'with nothing ahead', edge: 'at the edge', mushroom: 'at a mushroom' };
    const rule = this.facing;
    this.#fault(
      rule,
      `the centipede had stopped moving, at ${formatCell(this.head)}, ${at[rule]}.`,
    );
  }

  finding(rule: Rule): CheckOutcome {
    const count = this.#right[rule];
    if (this.#faults[rule]) return this.#faults[rule];
    if (count > 0) return `Right in ${formatCount(count, rule === 'crawl' ? 'move' : 'turn')}.`;
    const never = { crawl: 'gone straight', edge: 'met an edge', mushroom: 'met a mushroom' };
    return this.#game.unsure(`the centipede had never ${never[rule]}.`);
  }

  #move(to: number): void {
    const [from, heading, facing] = [this.head, this.#heading, this.facing];
    const [dx, dy] = [xOf(to) - xOf(from), yOf(to) - yOf(from)];
    const { mushrooms } = this.#game.before;
    const blocked = facing !== 'crawl';
    const right = blocked ? dy === 1 && (dx === 0 || dx === -heading) : dy === 0 && dx === heading;
    // The rules leave open what a head does about a mushroom below it.
    const open = blocked && mushrooms.includes(from + SIZE);
    if (open || !right) this.#unsteady = BODY_MOVES;

    let rule = facing;
    if (right && !blocked) this.#right[this.#turning ?? 'crawl']++;
    else if (!right && !open) {
      const toWall = heading > 0 ? SIZE - 1 - xOf(from) : xOf(from);
      if (!blocked && this.#turning) rule = this.#turning;
      else if (!blocked && toWall <= 2) rule = 'edge';
      else if (!blocked && mushrooms.includes(from + 2 * heading)) rule = 'mushroom';
      const cause = { crawl: 'nothing', edge: 'the edge', mushroom: 'a mushroom' }[facing];
      const way = heading > 0 ? 'right' : 'left';
      const had = this.#turning && !blocked ? 'had just dropped to' : 'was at';
      const should = blocked
        ? `drop to ${formatCell(from + SIZE)}`
        : `go ${way} to ${formatCell(from + heading)}`;
      this.#fault(
        rule,
        `the head ${had} ${formatCell(from)} with ${cause} to its ${way}. Expected it to ${should}, ` +
          `but it went to ${formatCell(to)}.`,
      );
    }
    this.head = to;
    this.#turning = rule === 'crawl' ? undefined : rule;
    if (dx === 0) this.#heading = -heading;
    else if (Math.abs(dx) <= 2) this.#heading = Math.sign(dx);
  }

  #fault(rule: Rule, message: string): void {
    this.#faults[rule] ??= this.#game.failed(message);
  }
}

export interface RoundTiming {
  /** Absent if it did not keep moving. */
  readonly pace?: Pace;
  readonly length: number;
  /** Its length was still changing. */
  readonly grows: boolean;
}

/** Times the first moves of a round, by the end of which all of the centipede is on screen. */
export function timeRound(game: ObservedGame): RoundTiming {
  const lengths: number[] = [];
  let [from, to, moves] = [game.instant, game.instant, 0];
  while (lengths.length <= TIMED_MOVES && game.step()) {
    if (lengths.push(game.field.segments.length) === 1) from = game.instant;
    else moves += game.moves.length;
    to = game.instant;
  }
  const pace = moves > 0 ? paceOf(from, to, moves) : undefined;
  game.stepMs = pace?.ms ?? game.stepMs;
  const length = game.field.segments.length;
  return { pace, length, grows: length !== lengths.at(-3) };
}
