import { DOWN, LEFT, RIGHT, type Scoreboard, UP } from '../../kit/index.ts';
import { COLUMNS, ROWS, rowOf } from './field.ts';
import { goalIcon, icon, POWER_UP_INKS, POWER_UP_NAMES } from './field-tiles.ts';
import { Colour, Ink } from './palette.ts';
import { BITE, KINDS } from './power-ups.ts';
import { type Cause, COLLECT, type Rules } from './rules.ts';
import { BORDER, BORDER_CORNER, CURSOR, STAR } from './sprites.ts';
import { at, sprite, type Tiles } from './tiles.ts';

const CAUSES: Readonly<Record<Cause, string>> = {
  edge: 'YOU HIT THE EDGE',
  rock: 'YOU HIT A ROCK',
  body: 'YOU BIT YOURSELF',
  ghost: 'YOU RAN INTO A GHOST',
  time: 'YOU RAN OUT OF TIME!',
};
/** Each goal leaves a gap for an icon, which goes in the column given. */
const CARDS = [
  { name: 'ROUND 1: COLLECT', ink: Ink.flag, goal: 'Take every flag   in time.', column: 23 },
  { name: 'ROUND 2: HUNT', ink: Ink.bite, goal: 'Eat every ghost: each needs a   ', column: 34 },
];
const POWER_UP_USES = [
  'longer: more points',
  'shorter: more room',
  'cross one edge',
  'eat one ghost',
];

export const PAUSE_MENU = ['RESUME', 'RESTART', 'QUIT'];

/** A framed panel, centred across the field. */
export function composePanel(tiles: Tiles, top: number, width: number, height: number): void {
  const first = at((COLUMNS - width) >> 1, top);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = first + at(x, y);
      const side = x === 0 ? LEFT : x === width - 1 ? RIGHT : -1;
      const end = y === 0 ? UP : y === height - 1 ? DOWN : -1;
      tiles.paper(cell, Colour.panel);
      if (side < 0 && end < 0) continue;
      const corner = BORDER_CORNER + (side === RIGHT ? 1 : 0) + (end === DOWN ? 2 : 0);
      const shape = side >= 0 && end >= 0 ? corner : BORDER + Math.max(side, end);
      tiles.put(cell, sprite(shape, Ink.dim));
    }
  }
}

/** A panel in the half of the field that the head is not in. Returns its top row. */
function composePanelAside(tiles: Tiles, rules: Rules, width: number, height: number): number {
  const margin = (ROWS - 2 * height + 1) >> 2;
  const top = rowOf(rules.snake.head) < ROWS >> 1 ? ROWS - margin - height : margin;
  composePanel(tiles, top, width, height);
  return top;
}

export function composeMenu(
  tiles: Tiles,
  cell: number,
  items: readonly string[],
  chosen: number,
): void {
  for (let item = 0; item < items.length; item++) {
    const start = cell + at(0, 2 * item);
    if (item === chosen) tiles.put(start - 2, sprite(CURSOR, Ink.flag));
    tiles.text(start, items[item], item === chosen ? Ink.text : Ink.quiet);
  }
}

/** What each power-up does, on every other row. */
export function composeLegend(tiles: Tiles, top: number): void {
  for (let kind = 0; kind < KINDS; kind++) {
    const start = at(6, top + 2 * kind);
    tiles.put(start, icon(kind, true));
    tiles.text(start + 2, POWER_UP_NAMES[kind], POWER_UP_INKS[kind]);
    tiles.text(start + 9, POWER_UP_USES[kind], Ink.quiet);
  }
}

export function composePrompt(tiles: Tiles, row: number, text: string, beat: number): void {
  tiles.centred(row, text, beat ? Ink.quiet : Ink.text);
}

/** Teaches a round's goal above the waiting snake, and the power-ups below it. */
export function composeCard(tiles: Tiles, { round }: Rules, beat: number): void {
  const { name, ink, goal, column } = CARDS[round];
  composePanel(tiles, 0, 36, 8);
  tiles.heading(1, name, ink);
  tiles.centred(4, goal, Ink.text);
  tiles.put(at(column, 4), round === COLLECT ? goalIcon(round) : icon(BITE, true));
  composePrompt(tiles, 6, 'STEER TO SET OFF', beat);
  composePanel(tiles, 12, 32, 9);
  composeLegend(tiles, 13);
}

/** Names the cause of a crash. It stays up, with a prompt, until the snake sets off again. */
export function composeCrash(tiles: Tiles, rules: Rules, ready: boolean, beat: number): void {
  const top = composePanelAside(tiles, rules, 24, 5);
  tiles.centred(top + 1, CAUSES[rules.cause], Ink.bite);
  if (ready) composePrompt(tiles, top + 3, 'STEER TO SET OFF', beat);
  else tiles.centred(top + 3, rules.lives === 1 ? 'ONE LIFE LEFT!' : 'A LIFE IS LOST', Ink.quiet);
}

export function composeCleared(tiles: Tiles, rules: Rules): void {
  const top = composePanelAside(tiles, rules, 24, 4);
  tiles.heading(top + 1, 'ALL FLAGS!', Ink.flag);
}

export function composePause(tiles: Tiles, rules: Rules, chosen: number): void {
  const top = composePanelAside(tiles, rules, 18, 10);
  tiles.heading(top + 1, 'PAUSED', Ink.portal);
  composeMenu(tiles, at(17, top + 4), PAUSE_MENU, chosen);
}

export function composeLoss(tiles: Tiles, rules: Rules, beat: number): void {
  const top = composePanelAside(tiles, rules, 30, 10);
  tiles.heading(top + 1, 'GAME OVER', Ink.bite);
  tiles.centred(top + 4, CAUSES[rules.cause], Ink.text);
  tiles.centred(top + 6, 'Win to set a best score.', Ink.quiet);
  composePrompt(tiles, top + 8, 'START: TRY AGAIN', beat);
}

/** Shows how the score was reached, so that a player knows how to better it. */
export function composeWin(
  tiles: Tiles,
  rules: Rules,
  standing: Scoreboard,
  record: boolean,
  beat: number,
): void {
  composePanel(tiles, 1, 26, 19);
  tiles.heading(3, 'YOU WIN!', Ink.body);
  tiles.put(at(10, 3 + beat), sprite(STAR, Ink.flag));
  tiles.put(at(29, 4 - beat), sprite(STAR, Ink.flag));
  composeFigure(tiles, 6, 'Lives', rules.lives, Ink.quiet);
  composeFigure(tiles, 8, 'Seconds left', rules.secondsLeft, Ink.quiet);
  composeFigure(tiles, 10, 'Length', rules.snake.length, Ink.quiet);
  composeFigure(tiles, 13, 'SCORE (x 1.5)', standing.score, Ink.text);
  composeFigure(
    tiles,
    15,
    record ? 'NEW BEST!' : 'BEST',
    standing.best,
    record ? Ink.flag : Ink.quiet,
  );
  composePrompt(tiles, 18, 'START: ANOTHER GO!', beat);
}

function composeFigure(tiles: Tiles, row: number, label: string, value: number, ink: number): void {
  const digits = countDigits(value);
  tiles.text(at(10, row), label, ink);
  tiles.number(at(30 - digits, row), value, digits, ink);
}

export function countDigits(value: number): number {
  return value < 10 ? 1 : 1 + countDigits((value / 10) | 0);
}
