import { DIRECTIONS, DOWN, LEFT, opposite, UP } from '../../kit/index.ts';
import { beside, CELLS, FLAG, NO_CELL, ROCK } from './field.ts';
import { Colour, Ink } from './palette.ts';
import { BITE, KINDS, PORTAL } from './power-ups.ts';
import { COLLECT, type Rules } from './rules.ts';
import { cellOf, directionOf, FED } from './snake.ts';
import * as art from './sprites.ts';
import { at, STATUS_ROW, sprite, type Tiles } from './tiles.ts';

/** The clock turns red and ticks from here down. */
export const LOW_SECONDS = 10;

export const POWER_UP_INKS = [Ink.grow, Ink.shrink, Ink.portal, Ink.bite];
export const POWER_UP_NAMES = ['GROW', 'SHRINK', 'PORTAL', 'GHOST'];

/** Composes all that is on the field. `beat` is 0 or 1, and waves the flags. */
export function composeField(tiles: Tiles, rules: Rules, beat: number): void {
  const { field, ghosts, powerUps, snake, crashCell } = rules;
  if (crashCell !== NO_CELL) composeAlarm(tiles, crashCell);
  for (let cell = 0; cell < CELLS; cell++) {
    const thing = field.cells[cell];
    if (thing === ROCK) tiles.put(cell, sprite(art.ROCK_SPRITE, Ink.rock));
    else if (thing === FLAG) tiles.put(cell, sprite(art.FLAG_SPRITE + beat, Ink.flag));
  }
  for (let kind = 0; kind < KINDS; kind++) {
    if (powerUps.has(kind)) tiles.put(powerUps.cell[kind], icon(kind, !powerUps.isDim(kind)));
  }
  const face = snake.hasBite ? art.SCARED : art.GHOST_SPRITE;
  for (let ghost = 0; ghost < ghosts.count; ghost++) {
    tiles.put(ghosts.cell[ghost], sprite(face + (ghosts.facing[ghost] & 1), Ink.ghost));
  }
  composeSnake(tiles, rules);
}

/** Lights the place of a crash, and the cells around it. */
function composeAlarm(tiles: Tiles, cell: number): void {
  for (let direction = 0; direction < DIRECTIONS.length; direction++) {
    const next = beside(cell, direction);
    if (next !== NO_CELL) tiles.paper(next, Colour.alarmGlow);
  }
  tiles.paper(cell, Colour.alarm);
}

/** A portal shows as rings on the body and a bite as fangs, as well as in the snake's colours. */
function composeSnake(tiles: Tiles, { snake, crashCell }: Rules): void {
  const { body, hasPortal, hasBite } = snake;
  const ink = hasPortal ? Ink.portalBody : hasBite ? Ink.biteBody : Ink.body;
  tiles.put(cellOf(body.tail), sprite(art.TAIL + directionOf(body.at(1)), ink));
  for (let i = 1; i < body.length - 1; i++) {
    const segment = body.at(i);
    const shape = bodyShape(directionOf(segment), directionOf(body.at(i + 1)), hasPortal);
    tiles.put(cellOf(segment), sprite(segment & FED ? art.BULGE : shape, ink));
  }
  const face = crashCell !== NO_CELL ? art.DAZED : hasBite ? art.FANGS : art.HEAD;
  const headInk = hasBite ? Ink.biteHead : hasPortal ? Ink.portalHead : Ink.head;
  tiles.put(snake.head, sprite(face + directionOf(body.head), headInk));
}

/** The sprite for a segment that is entered in one direction and left in another. */
export function bodyShape(entered: number, left: number, ringed: boolean): number {
  if (entered === left) return (ringed ? art.RINGED : art.STRAIGHT) + entered;
  const vertical = left <= DOWN ? left : opposite(entered);
  const horizontal = left <= DOWN ? opposite(entered) : left;
  const corner = (horizontal === LEFT ? 1 : 0) + (vertical === UP ? 2 : 0);
  return (ringed ? art.RINGED_BEND : art.BEND) + corner;
}

export function icon(kind: number, lit: boolean): number {
  return sprite(art.POWER_UP_ICONS + kind, lit ? POWER_UP_INKS[kind] : Ink.dim);
}

export function goalIcon(round: number): number {
  return round === COLLECT
    ? sprite(art.FLAG_SPRITE, Ink.flag)
    : sprite(art.GHOST_SPRITE, Ink.ghost);
}

/** Composes the status bar: lives, time, the goal, charges and score. */
export function composeStatusBar(tiles: Tiles, rules: Rules): void {
  const { secondsLeft, snake } = rules;
  const start = at(0, STATUS_ROW);
  tiles.put(start + 1, sprite(art.HEART, Ink.bite));
  tiles.number(start + 2, rules.lives, 1, Ink.text);

  const low = secondsLeft <= LOW_SECONDS;
  const timeInk = low ? Ink.bite : Ink.text;
  tiles.put(start + 4, sprite(art.CLOCK, low ? Ink.bite : Ink.quiet));
  tiles.number(start + 5, (secondsLeft / 60) | 0, 1, timeInk);
  tiles.text(start + 6, ':', timeInk);
  tiles.number(start + 7, secondsLeft % 60, 2, timeInk);

  tiles.put(start + 11, goalIcon(rules.round));
  const digits = rules.goal < 10 ? 1 : 2;
  tiles.number(start + 13, rules.taken, digits, Ink.text);
  tiles.text(start + 13 + digits, '/', Ink.quiet);
  tiles.number(start + 14 + digits, rules.goal, digits, Ink.quiet);

  composeCharge(tiles, start + 19, PORTAL, snake.hasPortal);
  composeCharge(tiles, start + 27, BITE, snake.hasBite);

  tiles.put(start + 35, sprite(art.STAR, Ink.flag));
  tiles.number(start + 36, rules.score, 3, Ink.text);
}

function composeCharge(tiles: Tiles, cell: number, kind: number, held: boolean): void {
  if (held) tiles.put(cell, icon(kind, true));
  tiles.text(cell + 1, POWER_UP_NAMES[kind], held ? POWER_UP_INKS[kind] : Ink.dim);
}
