/** Lets a centipede come all the way down, and sees how the game ends. */
import type { Moment } from '../../check/driver.ts';
import { distance, LOSING_ROW, yOf } from './cells.ts';
import type { ObservedGame } from './game.ts';
import { MoveChecker } from './move-checker.ts';
import { type CheckOutcome, verdictOn } from './verdicts.ts';

export interface GameEnding {
  /** The game at its end. */
  readonly game: ObservedGame;
  readonly moveChecker: MoveChecker;
  readonly onRow60: CheckOutcome;
  /** What was printed at the end, and by which system calls. Absent if the game never ended. */
  readonly finalOutput?: {
    readonly text: string;
    readonly calls: ReadonlySet<number>;
    readonly justBefore: Moment;
  };
}

/** A program may notice row 60 on the step after it draws it. */
const GRACE_MOVES = 2;
/** A centipede that makes this many moves without getting lower never will. */
const MAX_MOVES_WITHOUT_DESCENT = 300;
/** More new segments than this at once are a new picture, such as the words "game over". */
const MOST_MOVES = 4;
/** Time for a closing tune or animation. */
const CLOSING_MS = 10_000;
/** The last moves are played again, from a moment saved this often, once the head is this low. */
const SAVE_EVERY = 64;
const FIRST_SAVED_ROW = LOSING_ROW - 10;

interface Descent {
  readonly lowest: number;
  /** The centipede is on row 60, or its next move would take it there. */
  readonly due: boolean;
  /** The centipede is still moving, and getting no lower. */
  readonly neverDescends: boolean;
  readonly overran?: CheckOutcome;
  /** The time of its last move but one, a moment before that, and how much was printed by then. */
  readonly lateMs: number;
  readonly earlier: Moment;
  readonly outputAt: number;
}

/** Follows the centipede until it stops, or the picture becomes another. */
function descend(game: ObservedGame, moveChecker: MoveChecker): Descent {
  let [lowest, level, pastRow60] = [yOf(moveChecker.head), 0, 0];
  let earlier = game.driver.save();
  let saved = earlier;
  let [lateMs, movedMs, outputAt] = [game.now, game.now, game.finalOutputAt];
  let due = false;
  let overran: CheckOutcome | undefined;

  for (let moves = 1; level < MAX_MOVES_WITHOUT_DESCENT && game.step(); moves++) {
    const leapt = distance(game.moves[0], moveChecker.head) > 2;
    if (game.moves.length > MOST_MOVES || (leapt && due)) break;
    if (lowest < LOSING_ROW) moveChecker.follow();
    else {
      moveChecker.head = game.moves[game.moves.length - 1];
      const seen = 'the centipede had reached row 60 and was still moving.';
      if (++pastRow60 > GRACE_MOVES) overran ??= game.failed(seen);
    }
    level = yOf(moveChecker.head) > lowest ? 0 : level + 1;
    lowest = Math.max(lowest, yOf(moveChecker.head));
    due = lowest >= LOSING_ROW || (lowest === LOSING_ROW - 1 && moveChecker.facing !== 'crawl');
    lateMs = movedMs;
    movedMs = game.now;
    outputAt = game.finalOutputAt;
    if (lowest >= FIRST_SAVED_ROW && moves % SAVE_EVERY === 0)
      [earlier, saved] = [saved, game.driver.save()];
  }
  return {
    lowest,
    due,
    neverDescends: level >= MAX_MOVES_WITHOUT_DESCENT,
    overran,
    lateMs,
    earlier,
    outputAt,
  };
}

export function playToEnd(game: ObservedGame): GameEnding {
  const { driver } = game;
  const moveChecker = new MoveChecker(game);
  const { lowest, due, neverDescends, overran, lateMs, earlier, outputAt } = descend(
    game,
    moveChecker,
  );
  if (neverDescends) {
    const onRow60 = overran ?? game.unsure(`the centipede would go no lower than row ${lowest}.`);
    return { game, moveChecker, onRow60 };
  }

  const cleared = game.field.segments.length === 0 || game.moves.length > MOST_MOVES;
  const soon = `the game ended with the centipede on row ${lowest}, and not on row 60.`;
  const ifEnded = due
    ? 'The game ended as the centipede reached row 60.'
    : verdictOn(driver, 'failed', soon);
  driver.waitUntil(() => /\d/.test(driver.output.slice(outputAt)), CLOSING_MS, 250);
  const text = driver.output.slice(outputAt);
  const broke = driver.status === 'fault' || driver.status === 'limit';
  const ended = !broke && (due || cleared || driver.status !== 'running' || text !== '');
  if (!ended && !due) moveChecker.stall();
  const onRow60 =
    overran ?? (ended ? ifEnded : game.unsure(`the centipede had stopped on row ${lowest}.`));
  if (!ended && !(due && text)) return { game, moveChecker, onRow60 };

  // Listening for system calls is slow, so only the end is played again for it.
  const endMs = game.now;
  const again = game.fork().driver.restore(earlier);
  const justBefore = again.wait(Math.max(0, lateMs - again.timeMs)).save();
  const calls = again.mips.syscalls(() => again.wait(endMs - again.timeMs + 1));
  return { game, moveChecker, onRow60, finalOutput: { text, calls, justBefore } };
}

/** The number after "score" or "points", or before "points", or else the last one. */
export function scoreIn(text: string): number | undefined {
  const match = /(\d+) *points|(?:score|points)\D*?(-?\d+)/i.exec(text);
  const digits = match?.[1] ?? match?.[2] ?? text.match(/-?\d+/g)?.at(-1);
  return digits === undefined ? undefined : Number(digits);
}
