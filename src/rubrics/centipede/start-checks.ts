/** What a game starts with. */
import type { Submission } from '../../check/submission.ts';
import { formatCell, formatCount, hueOf, xOf, yOf } from './cells.ts';
import type { Playfield } from './field.ts';
import type { ObservedGame } from './game.ts';
import { type RoundTiming, timeRound } from './move-checker.ts';
import { type GameStart, open } from './opening.ts';
import type { CheckOutcome } from './verdicts.ts';

const SEGMENTS = 10;
const MUSHROOMS = 10;
const MORE_GAMES = 4;
const RANDOM_CALLS = [41, 42, 43, 44];

export const opening = (submission: Submission): GameStart => open(submission);

/** A copy of the game for one check to play, from the centipede's third move. */
export function newGame(submission: Submission): ObservedGame {
  return submission.once(opening).game.fork();
}

/** Like `newGame`, for checks that need a moving centipede. */
export function newGameWithCentipede(submission: Submission): ObservedGame {
  const { game, first } = submission.once(opening);
  if (!first) throw game.unsure('there was no moving centipede to try this on.');
  return game.fork();
}

export function firstRoundTiming(
  submission: Submission,
): RoundTiming & { readonly game: ObservedGame } {
  const game = newGameWithCentipede(submission);
  return { ...timeRound(game), game };
}

export function startsInCorner(submission: Submission): CheckOutcome {
  const { game, first } = submission.once(opening);
  if (!first) {
    const { length } = game.field.segments;
    if (length === SEGMENTS) return 'Ten LEDs are in the corner.';
    return game.failed(
      `expected a centipede of 10 LEDs in the top left corner, but saw ${length}.`,
    );
  }
  const misplaced = outOfCorner(first, game.field, 2);
  if (misplaced) return game.failed(misplaced);
  const { length, grows, game: later } = submission.once(firstRoundTiming);
  const whole = first.segments.length === game.field.segments.length;
  const count = whole && !mushroomOnCentipede(first) ? first.segments.length : length;
  if (count === SEGMENTS || (grows && !whole)) return 'It starts on row 0, heading right.';
  return (whole ? game : later).failed(`expected a centipede of 10 LEDs, but saw ${count}.`);
}

/** Says how a round's centipede is out of place, if it is. Its tail may have moved `slack` cells. */
export function outOfCorner(first: Playfield, third: Playfield, slack: number): string | undefined {
  const tail = Math.min(...first.segments);
  const head = first.segments[first.segments.length - 1];
  // A mushroom just ahead turns it at once.
  const turned = first.mushrooms.some((cell) => cell <= SEGMENTS + 2 * slack);
  const onCourse = turned ? yOf(head) <= slack : third.heading > 0 && yOf(head) === 0;
  if (onCourse && xOf(tail) <= slack) return undefined;
  return (
    'expected the centipede to have started in the top left corner, heading right. ' +
    `Its first move took its head to ${formatCell(head)}, heading ${third.heading > 0 ? 'right' : 'left'}.`
  );
}

/** A mushroom with segments on both sides of it. */
function mushroomOnCentipede({ mushrooms, segments }: Playfield): number | undefined {
  return mushrooms.find((cell) => segments.includes(cell - 1) && segments.includes(cell + 1));
}

function openings(submission: Submission): GameStart[] {
  const usual = submission.once(opening);
  const { seed } = usual.game.driver;
  const others = Array.from({ length: MORE_GAMES }, (_, i) => open(submission, (seed + i + 1) | 0));
  return [usual, ...others];
}

function mushroomsOf({ game, first }: GameStart): number[] {
  return [...new Set([...(first?.mushrooms ?? []), ...game.field.mushrooms])].sort((a, b) => a - b);
}

export function tenMushrooms(submission: Submission): CheckOutcome {
  const games = submission.once(openings);
  for (const { game, first } of games) {
    const cell = first && mushroomOnCentipede(first);
    if (cell)
      return game.failed(`the mushroom at ${formatCell(cell)} had been put on the centipede.`);
  }
  const wrong = games.filter((each) => mushroomsOf(each).length !== MUSHROOMS);
  if (wrong.length === 0) return `Ten in each of ${games.length} games.`;
  const [{ game }] = wrong;
  const seen = `expected 10 mushrooms, but saw ${mushroomsOf(wrong[0]).length}.`;
  if (2 * wrong.length > games.length) return game.failed(seen);
  const rarely = `${formatCount(wrong.length, 'game')} of ${games.length}`;
  return game.unsure(`${seen} That was so in only ${rarely}: one may have landed on something.`);
}

export function randomMushrooms(submission: Submission): CheckOutcome {
  const games = submission.once(openings);
  const [{ game }] = games;
  if (mushroomsOf(games[0]).length === 0) return game.unsure('there were no mushrooms to compare.');
  const layouts = new Set(games.map((each) => String(mushroomsOf(each))));
  if (layouts.size > 1) return `${games.length} games had ${layouts.size} layouts.`;

  const again = submission.start();
  const calls = again.mips.syscalls(() => again.wait(game.now));
  const same = `the mushrooms were in the same places in all of ${games.length} games.`;
  return RANDOM_CALLS.some((call) => calls.has(call))
    ? game.unsure(`${same} The program asks for random numbers, perhaps from a fixed seed.`)
    : game.failed(`${same} Expected them to be placed at random.`);
}

/** `shot` is the colour of a shot, if one could be fired. */
export function wrongColours(game: ObservedGame, shot: number | undefined): CheckOutcome {
  const { colours, mushrooms } = game.field;
  const things = [
    ['the centipede', 'red', colours.segments[0]],
    ['the mushrooms', 'green', mushrooms.length > 0 ? colours.mushroom : undefined],
    ['the player', 'yellow', colours.player],
    ['a shot', 'yellow', shot],
  ] as const;
  const wrong = things.flatMap(([thing, wanted, colour]) => {
    const hue = colour === undefined ? wanted : hueOf(game.field, colour);
    return hue === wanted ? [] : `${thing} to be ${wanted}, not ${hue}`;
  });
  if (wrong.length > 0) return game.failed(`expected ${wrong.join('; and ')}.`);
  return 'All that was drawn has its colour.';
}
