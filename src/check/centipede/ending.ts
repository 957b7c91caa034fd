/** Lets a centipede come all the way down, and sees how the game ends. */
import type { Moment } from '../driver.ts';
import { distance, LOSING_ROW, yOf } from './cells.ts';
import { type Finding, type Game, verdictOn } from './game.ts';
import { Trail } from './trail.ts';

export interface Ending {
  /** Where it ended. */
  readonly game: Game;
  readonly trail: Trail;
  readonly onRow60: Finding;
  /** What was printed at the end, and by which system calls. Absent if the game never ended. */
  readonly words?: {
    readonly text: string;
    readonly calls: ReadonlySet<number>;
    readonly approach: Moment;
  };
}

/** A program may notice row 60 on the step after it draws it. */
const GRACE_MOVES = 2;
/** A centipede that makes this many moves without getting lower never will. */
const AIMLESS_MOVES = 300;
/** More new segments than this at once are a new picture, such as the words "game over". */
const MOST_MOVES = 4;
/** Time for a closing tune or animation. */
const FAREWELL_MS = 10_000;
const SAVE_EVERY = 64;

export function playOut(game: Game): Ending {
  const { driver } = game;
  const trail = new Trail(game);
  let [lowest, aimless, pastRow60] = [yOf(trail.head), 0, 0];
  let [older, newer] = [driver.save(), driver.save()];
  let [lastMoveAt, moveBeforeAt, wordsAt] = [game.now, game.now, game.lastWordsAt];
  let [about, overran]: [boolean, Finding?] = [false];

  for (let moves = 1; aimless < AIMLESS_MOVES && game.step(); moves++) {
    const arrived = lowest >= LOSING_ROW;
    const leapt = distance(game.moves[0], trail.head) > 2;
    if (game.moves.length > MOST_MOVES || (leapt && (arrived || about))) break;
    if (arrived) trail.head = game.moves[game.moves.length - 1];
    else trail.follow();
    if (arrived && ++pastRow60 > GRACE_MOVES) {
      overran ??= game.failed('the centipede had reached row 60 and was still moving.');
    }
    aimless = yOf(trail.head) > lowest ? 0 : aimless + 1;
    lowest = Math.max(lowest, yOf(trail.head));
    about = lowest === LOSING_ROW - 1 && trail.facing !== 'crawl';
    [lastMoveAt, moveBeforeAt, wordsAt] = [game.now, lastMoveAt, game.lastWordsAt];
    if (moves % SAVE_EVERY === 0) [older, newer] = [newer, driver.save()];
  }
  if (aimless >= AIMLESS_MOVES) {
    const onRow60 = overran ?? game.unsure(`the centipede would go no lower than row ${lowest}.`);
    return { game, trail, onRow60 };
  }

  const due = lowest >= LOSING_ROW || about;
  const cleared = game.field.segments.length === 0 || game.moves.length > MOST_MOVES;
  const early = verdictOn(
    driver,
    'failed',
    `the game ended with the centipede on row ${lowest}. Expected it to go on until row 60.`,
  );
  driver.waitUntil(() => /\d/.test(driver.output.slice(wordsAt)), FAREWELL_MS, 250);
  const text = driver.output.slice(wordsAt);
  const broke = driver.status === 'fault' || driver.status === 'limit';
  const ended = !broke && (due || cleared || driver.status !== 'running' || text !== '');
  if (!ended && !due) trail.stall();

  let onRow60: Finding = overran ?? 'The game ended as the centipede reached row 60.';
  if (!ended) onRow60 = overran ?? game.unsure(`the centipede had stopped on row ${lowest}.`);
  else if (!due) onRow60 = early;
  if (!ended && !(due && text)) return { game, trail, onRow60 };

  const again = driver.fork().restore(older);
  again.wait(Math.max(0, moveBeforeAt - again.timeMs));
  const approach = again.save();
  const calls = again.mips.syscalls(() => again.wait(game.now - again.timeMs + 1));
  return { game, trail, onRow60, words: { text, calls, approach } };
}

/** The number after "score" or "points", or before "points", or else the last one. */
export function scoreIn(text: string): number | undefined {
  const match = /(\d+) *points|(?:score|points)\D*?(-?\d+)/i.exec(text);
  const digits = match?.[1] ?? match?.[2] ?? text.match(/-?\d+/g)?.at(-1);
  return digits === undefined ? undefined : Number(digits);
}
