import { DX, DY } from '../../kit/index.ts';
import { COLUMNS } from './field.ts';
import { bodyShape, goalIcon } from './field-tiles.ts';
import { Ink } from './palette.ts';
import { composeLegend, composeMenu, composePanel, composePrompt, countDigits } from './panels.ts';
import { COLLECT, HUNT } from './rules.ts';
import { FLAG_SPRITE, GHOST_SPRITE, HEAD, ROCK_SPRITE, TAIL } from './sprites.ts';
import { at, STATUS_ROW, sprite, type Tiles } from './tiles.ts';

export const TITLE_MENU = ['PLAY', 'HOW TO PLAY'];

/** The name, spelt by snakes at twice the size: each one's tail, its moves and its ink. */
const LETTERS = [
  [1, 10, 'RRUULLUURR', Ink.body],
  [9, 10, 'UUUURDDDDRUUUU', Ink.portalBody],
  [21, 10, 'LLUUUURR', Ink.biteBody],
  [19, 6, 'R', Ink.biteBody],
  [25, 10, 'RRUULLUURR', Ink.grow],
  [33, 10, 'UUUU', Ink.shrink],
  [37, 10, 'ULUURU', Ink.shrink],
] as const;

/** The logo's pieces as cell, tile, cell, tile. */
const LOGO = LETTERS.flatMap(([column, row, moves, ink]) => {
  const directions = [...moves].map((move) => 'UDLR'.indexOf(move));
  let cell = at(column, row);
  const pieces = [cell, sprite(TAIL + directions[0], ink)];
  directions.forEach((entered, i) => {
    cell += 2 * (DY[entered] * COLUMNS + DX[entered]);
    const last = i === directions.length - 1;
    pieces.push(
      cell,
      sprite(last ? HEAD + entered : bodyShape(entered, directions[i + 1], false), ink),
    );
  });
  return pieces;
});

export function composeTitle(tiles: Tiles, chosen: number, beat: number): void {
  for (let i = 0; i < LOGO.length; i += 2) tiles.putLarge(LOGO[i], LOGO[i + 1]);
  composePrompt(tiles, STATUS_ROW, 'PRESS START', beat);
  composePanel(tiles, 14, 18, 5);
  composeMenu(tiles, at(15, 15), TITLE_MENU, chosen);
  tiles.putLarge(at(2, 16), sprite(ROCK_SPRITE, Ink.rock));
  tiles.putLarge(at(6, 15), sprite(FLAG_SPRITE + beat, Ink.flag));
  tiles.putLarge(at(32, 15 + beat), sprite(GHOST_SPRITE, Ink.ghost));
  tiles.putLarge(at(36, 16 - beat), sprite(GHOST_SPRITE, Ink.ghost));
}

export function composeHelp(tiles: Tiles): void {
  composePanel(tiles, 0, 36, 21);
  tiles.heading(2, 'HOW TO PLAY', Ink.body);
  tiles.put(at(6, 5), goalIcon(COLLECT));
  tiles.text(at(8, 5), 'Round 1: take every flag.', Ink.text);
  tiles.put(at(6, 7), goalIcon(HUNT));
  tiles.text(at(8, 7), 'Round 2: eat every ghost.', Ink.text);
  tiles.put(at(6, 9), sprite(ROCK_SPRITE, Ink.rock));
  tiles.text(at(8, 9), 'Any crash costs a life.', Ink.text);
  composeLegend(tiles, 12);
  tiles.centred(STATUS_ROW, 'PRESS START', Ink.text);
}

/** The status bar under the title and the help. */
export function composeFooter(tiles: Tiles, difficulty: string, best: number): void {
  const digits = countDigits(best);
  tiles.text(at(1, STATUS_ROW), difficulty, Ink.quiet);
  tiles.text(at(34 - digits, STATUS_ROW), 'BEST', Ink.quiet);
  tiles.number(at(39 - digits, STATUS_ROW), best, digits, Ink.text);
}
