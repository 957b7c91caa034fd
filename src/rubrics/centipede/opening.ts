/** Gets a game going, past any title, and learns what its centipede and player look like. */

import type { Driver } from '../../check/driver.ts';
import type { Picture } from '../../check/picture.ts';
import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { hasStopped } from '../../core/machine.ts';
import { connectedCells, distance, hueOf, LOSING_ROW, litCells, SIZE, xOf, yOf } from './cells.ts';
import { type GameColours, type Playfield, readField } from './field.ts';
import { ObservedGame } from './game.ts';
import { SeenPanel } from './panel.ts';
import { crashOf, hasCrashed, verdictOn } from './verdicts.ts';

export interface GameStart {
  /** Three moves into the round. Fork it: it is shared. */
  readonly game: ObservedGame;
  /** The field after the centipede's first move, if it ever moved. */
  readonly first?: Playfield;
}

export const STEP_MS = 200;
const PANELS = ['led-2bit', 'led-byte', 'led-framed'];
const MOVES = 3;
/** Mushrooms that are placed one by one may chance to look like a few moves. */
const GREEN_MOVES = 8;
/** Three moves of a game that is 20 times too slow. */
const LONGEST_WAIT_MS = 17_000;
const TITLE_WAIT_MS = 3000;
/** A picture that changes this often, with no centipede, is some other game or a title. */
const MOST_PICTURES = 200;
/**
 * Keys to try on a title screen. The centre key comes late, since it quits some games, and up last,
 * since it fires.
 */
const TITLE_KEYS = ['down', 'left', 'right', 'b', 'up'];
const MOST_LIT = 400;
const TOP_ROWS = 8;

interface Crawl {
  /** Where the head has been. */
  readonly cells: number[];
  readonly pictures: Picture[];
  readonly times: number[];
}

/** Throws a failure if the program is not Centipede at all. */
export function open(submission: Submission, seed?: number): GameStart {
  const driver = submission.start(seed === undefined ? {} : { seed });
  if (!PANELS.includes(String(driver.settings.display))) {
    throw new Verdict('failed', 'Expected Centipede, but the program does not use the LED panel.');
  }
  driver.settledPicture();
  // A title may count time to seed its random numbers, so each seed presses at its own time.
  const opening = startRound(driver, undefined, 500 + 37 * (Math.abs(driver.seed) % 16));
  const { field } = opening.game;
  const atTop = opening.first?.segments.every((cell) => yOf(cell) < TOP_ROWS);
  const sparse = litCells(driver.picture()).length <= MOST_LIT;
  if (sparse && (atTop || isTriangle(field.player))) return opening;

  const missing =
    'there was no triangle at the foot of the panel. ' +
    'Nor did a centipede crawl along the top, in 17 s or after any key.';
  const { message, evidence } = hasCrashed(driver)
    ? crashOf(driver)
    : verdictOn(driver, 'failed', missing);
  throw new Verdict('failed', `Expected a game of Centipede. ${message}`, evidence);
}

/** Waits for a centipede to crawl. If none does, it goes back and tries each way to start one. */
export function startRound(driver: Driver, colours?: GameColours, pauseMs = 500): GameStart {
  const start = driver.save();
  let crawl = findCrawl(driver, TITLE_WAIT_MS);
  const [asked, over] = [driver.status === 'waiting', hasStopped(driver)];
  for (const key of asked ? ['1\n'] : TITLE_KEYS) {
    if (crawl || over) break;
    driver.restore(start).wait(pauseMs);
    if (asked) driver.type(key);
    else driver.press(key);
    crawl = findCrawl(driver, TITLE_WAIT_MS);
  }
  crawl ??= findCrawl(driver.restore(start), LONGEST_WAIT_MS);
  if (!crawl) {
    driver.restore(start).wait(pauseMs);
    const picture = driver.settledPicture();
    // A centipede that never moves is still not a row of mushrooms.
    const corner = connectedCells(0, litCells(picture));
    const still = picture.at(0, 0) > 0 && corner.length > MOVES ? corner : [];
    return { game: ObservedGame.on(driver, readField(picture, still, colours), STEP_MS) };
  }
  const { cells, pictures, times } = crawl;
  const field = readField(pictures[pictures.length - 1], cells, colours);
  const seen = cells.filter((cell) => pictures[0].pixels[cell] !== 0);
  const first = readField(pictures[0], seen, field.colours);
  return { game: ObservedGame.on(driver, field, times[2] - times[1]), first };
}

/** A crawl is three pictures, each of which lights a cell or two beside the last. */
function findCrawl(driver: Driver, limitMs: number): Crawl | undefined {
  const until = driver.timeMs + limitMs;
  let crawl: Crawl = { cells: [], pictures: [], times: [] };
  const panel = new SeenPanel(driver.settledPicture());
  for (let count = 0; count < MOST_PICTURES && driver.timeMs < until; count++) {
    const picture = driver.nextPicture(until - driver.timeMs);
    if (!picture) break;
    const last = crawl.cells.at(-1) ?? 0;
    const lit = panel
      .update(picture)
      .filter(({ cell, was }) => was === 0 && yOf(cell) < LOSING_ROW)
      .map(({ cell }) => cell)
      .sort((a, b) => distance(a, last) - distance(b, last));
    if (lit.length === 0) continue;
    const isMove = lit.length <= MOVES && distance(lit[0], lit[lit.length - 1]) < MOVES;
    // What climbs is a shot, fired by a key that was tried on a title.
    const goesOn = distance(lit[0], last) <= 2 && yOf(lit[0]) >= yOf(last) && lit[0] !== last;
    if (!isMove || !goesOn) crawl = { cells: [], pictures: [], times: [] };
    if (!isMove) continue;
    crawl.cells.push(...lit);
    crawl.pictures.push(picture);
    const green = hueOf(picture, picture.pixels[lit[0]]) === 'green';
    if (crawl.times.push(driver.timeMs) >= (green ? GREEN_MOVES : MOVES)) return crawl;
  }
  return undefined;
}

/** A tip, and below it rows that each reach a cell further on both sides. */
export function isTriangle(cells: readonly number[]): boolean {
  const rows = Math.sqrt(cells.length);
  const [tip] = cells;
  const inside = (cell: number): boolean =>
    Math.abs(xOf(cell) - xOf(tip)) <= yOf(cell) - yOf(tip) && cell < tip + rows * SIZE - rows;
  return rows >= 2 && Number.isInteger(rows) && cells.every(inside);
}
