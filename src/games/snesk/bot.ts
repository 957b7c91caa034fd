import { type Bot, DIRECTIONS, GLYPH_SIZE, opposite, RIGHT, type Screen } from '../../kit/index.ts';
import type { Difficulty } from './difficulty.ts';
import {
  BODY,
  beside,
  CELLS,
  columnOf,
  EMPTY,
  FLAG,
  GHOST,
  NO_CELL,
  POWER_UP,
  ROCK,
  rowOf,
} from './field.ts';
import { Colour, Ink, PALETTE, SHADES } from './palette.ts';
import { BITE, GROW, PORTAL, SHRINK } from './power-ups.ts';
import { WIDTH } from './tiles.ts';

/** What the bot sees in a cell, besides the things of the field. */
const HEAD = 16;
const FANGS = 17;
const BLINK = 18;
const PANEL = 19;

/** What a pixel of each colour belongs to. */
const THINGS = new Uint8Array(PALETTE.length);
THINGS[Colour.panel] = PANEL;
for (const [thing, ...inks] of [
  [BODY, Ink.body, Ink.portalBody, Ink.biteBody],
  [HEAD, Ink.head, Ink.portalHead],
  [FANGS, Ink.biteHead],
  [ROCK, Ink.rock],
  [FLAG, Ink.flag],
  [GHOST, Ink.ghost],
  [POWER_UP + GROW, Ink.grow],
  [POWER_UP + SHRINK, Ink.shrink],
  [POWER_UP + PORTAL, Ink.portal],
  [POWER_UP + BITE, Ink.bite],
  [BLINK, Ink.dim],
]) {
  for (const ink of inks) THINGS.fill(thing, ink, ink + SHADES);
}

/** Each cell's neighbour in each direction. */
const NEXT = Int16Array.from({ length: CELLS * 4 }, (_, i) => beside(i >> 2, i & 3));

const LOOKS_PER_STEP = 2;
/** How long it lets a watcher see a screen that waits for a press. */
const REST_MS = { title: 400, playing: 500, paused: 500, won: 2500, lost: 2500 };
/** It goes this far out of its way for a power-up that it does not need. */
const DETOUR = 5;

/** Reads a cell from four pixels of one column, which every sprite's ink crosses. */
function see(pixels: Screen['pixels'], cell: number): number {
  const top = (rowOf(cell) * GLYPH_SIZE + 1) * WIDTH + columnOf(cell) * GLYPH_SIZE + 3;
  for (let row = 0; row < 4; row++) {
    const thing = THINGS[pixels[top + row * WIDTH]];
    if (thing !== EMPTY) return thing;
  }
  return EMPTY;
}

/**
 * For a machine that does not tell its phase. A panel means that it waits for a press. With none, a
 * picture that has no head or two is half drawn, which gives null.
 */
function phaseOf(pixels: Screen['pixels']): 'playing' | 'paused' | null {
  let heads = 0;
  for (let cell = 0; cell < CELLS; cell++) {
    const thing = see(pixels, cell);
    if (thing === PANEL) return 'paused';
    if (thing === HEAD || thing === FANGS) heads++;
  }
  return heads === 1 ? 'playing' : null;
}

/**
 * Plays SNESK from the picture alone. After each step it takes the shortest way to the nearest
 * thing that it wants, unless that leads into a space too small for the snake.
 */
export class SneskBot implements Bot {
  readonly intervalMs: number;
  readonly #seen = new Uint8Array(CELLS);
  readonly #distance = new Int16Array(CELLS);
  readonly #queue = new Int16Array(CELLS);
  #head = NO_CELL;
  #length = 0;
  #flags = 0;
  #canBite = false;
  #restedMs = 0;
  #stillLooks = 0;

  constructor(difficulty: Difficulty) {
    this.intervalMs = difficulty.stepMs / LOOKS_PER_STEP;
  }

  look(machine: Parameters<Bot['look']>[0]): string | null {
    const { pixels } = machine.screen() as Screen;
    const phase = machine.standing?.phase ?? phaseOf(pixels);
    if (phase === null) return null;
    const before = this.#head;
    if (phase === 'playing') {
      const still = before !== NO_CELL && see(pixels, before) === this.#seen[before];
      // One pixel column tells that no step has come yet. Any longer than a step is a crash.
      if (still && ++this.#stillLooks < LOOKS_PER_STEP) return null;
      this.#stillLooks = 0;
      if (this.#read(pixels)) {
        if (still) return null;
        this.#restedMs = 0;
        // A snake that was not just seen next door has set off from the centre.
        let heading = RIGHT;
        for (let way = 0; way < 4; way++) if (NEXT[before * 4 + way] === this.#head) heading = way;
        const direction = this.#choose(heading);
        return direction === heading ? null : DIRECTIONS[direction];
      }
    }
    this.#head = NO_CELL;
    this.#restedMs += this.intervalMs;
    if (this.#restedMs < REST_MS[phase]) return null;
    this.#restedMs = 0;
    return 'a';
  }

  /** Reads the field, and says whether the snake is on the move, with no panel up. */
  #read(pixels: Screen['pixels']): boolean {
    this.#length = this.#flags = 0;
    for (let cell = 0; cell < CELLS; cell++) {
      const thing = see(pixels, cell);
      if (thing === PANEL) return false;
      if (thing !== BLINK) this.#seen[cell] = thing;
      if (thing === BODY) this.#length++;
      else if (thing === FLAG) this.#flags++;
      else if (thing === HEAD || thing === FANGS) {
        this.#head = cell;
        this.#canBite = thing === FANGS;
      }
    }
    return true;
  }

  #choose(heading: number): number {
    let best = heading;
    let bestCost = Number.POSITIVE_INFINITY;
    for (let direction = 0; direction < DIRECTIONS.length; direction++) {
      const cell = NEXT[this.#head * 4 + direction];
      if (direction === opposite(heading) || !this.#isOpen(cell)) continue;
      // Between equal ways it goes straight on, as a person would.
      const cost = 2 * this.#costFrom(cell) + (direction === heading ? 0 : 1);
      if (cost >= bestCost) continue;
      best = direction;
      bestCost = cost;
    }
    return best;
  }

  /** Floods the field from a cell. A tight space costs more than any distance to a target. */
  #costFrom(start: number): number {
    const distance = this.#distance.fill(-1);
    const queue = this.#queue;
    const room = 2 * this.#length + 8;
    let nearest = CELLS;
    let end = 1;
    queue[0] = start;
    distance[start] = 0;
    for (let i = 0; i < end && (nearest === CELLS || end < room); i++) {
      const cell = queue[i];
      if (this.#wants(this.#seen[cell], distance[cell]))
        nearest = Math.min(nearest, distance[cell]);
      for (let direction = 0; direction < DIRECTIONS.length; direction++) {
        const next = NEXT[cell * 4 + direction];
        if (!this.#isOpen(next) || distance[next] >= 0) continue;
        distance[next] = distance[cell] + 1;
        queue[end++] = next;
      }
    }
    return end < room ? 2 * CELLS - end : nearest;
  }

  #isOpen(cell: number): boolean {
    if (cell === NO_CELL) return false;
    const thing = this.#seen[cell];
    if (thing === GHOST) return this.#canBite;
    return thing !== BODY && thing !== ROCK && cell !== this.#head;
  }

  #wants(thing: number, distance: number): boolean {
    if (thing === EMPTY) return false;
    const hunting = this.#flags === 0;
    if (thing === FLAG) return true;
    if (thing === GHOST) return hunting || distance < DETOUR;
    if (thing === POWER_UP + BITE) return !this.#canBite && (hunting || distance < DETOUR);
    return thing !== POWER_UP + SHRINK && distance < DETOUR;
  }
}
