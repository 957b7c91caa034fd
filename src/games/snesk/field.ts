import { DX, DY, pickCell, type Random } from '../../kit/index.ts';

/** A cell is numbered `y * COLUMNS + x`. */
export const COLUMNS = 40;
export const ROWS = 21;
export const CELLS = COLUMNS * ROWS;
export const NO_CELL = -1;
export const CENTRE = 10 * COLUMNS + 20;

/** What a cell holds. A power-up is `POWER_UP + kind`. */
export const EMPTY = 0;
export const BODY = 1;
export const ROCK = 2;
export const FLAG = 3;
export const GHOST = 4;
export const POWER_UP = 5;

/** No hazard appears this close to the head, or this far ahead of it. */
const SAFE_RADIUS = 5;
export const SAFE_AHEAD = 8;

export function columnOf(cell: number): number {
  return cell % COLUMNS;
}

export function rowOf(cell: number): number {
  return (cell / COLUMNS) | 0;
}

/** The cell at an offset of less than a field, leaving by one edge and returning at the other. */
export function wrapped(cell: number, dx: number, dy: number): number {
  return ((rowOf(cell) + dy + ROWS) % ROWS) * COLUMNS + ((columnOf(cell) + dx + COLUMNS) % COLUMNS);
}

/** The next cell in a direction, or NO_CELL past the edge. */
export function beside(cell: number, direction: number): number {
  const x = columnOf(cell) + DX[direction];
  const y = rowOf(cell) + DY[direction];
  return x < 0 || x >= COLUMNS || y < 0 || y >= ROWS ? NO_CELL : y * COLUMNS + x;
}

/** What each cell holds, and the choice of fair places for new things. */
export class SneskField {
  readonly cells = new Uint8Array(CELLS);
  /** A copy of `cells` in which places that will not do are marked as taken. */
  readonly #sites = new Uint8Array(CELLS);
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  /**
   * Starts a search among the empty cells. It leaves out the rim and all that touches a rock, so
   * rocks never form a wall or a pocket, and whatever is placed can be run through from any side.
   */
  startPlacement(): this {
    const sites = this.#sites;
    sites.set(this.cells);
    sites.fill(ROCK, 0, COLUMNS).fill(ROCK, CELLS - COLUMNS);
    for (let cell = COLUMNS; cell < CELLS; cell += COLUMNS) sites[cell - 1] = sites[cell] = ROCK;
    for (let cell = 0; cell < CELLS; cell++) if (this.cells[cell] === ROCK) this.avoid(cell, 1);
    return this;
  }

  /** Leaves a square out of the search. */
  avoid(cell: number, radius: number): this {
    for (let dy = -radius; dy <= radius; dy++) {
      for (let dx = -radius; dx <= radius; dx++) this.#sites[wrapped(cell, dx, dy)] = ROCK;
    }
    return this;
  }

  /** Leaves out the places where a hazard would give a snake no time to turn. */
  avoidPath(head: number, heading: number): this {
    for (let i = 1; i <= SAFE_AHEAD; i++) {
      this.#sites[wrapped(head, DX[heading] * i, DY[heading] * i)] = ROCK;
    }
    return this.avoid(head, SAFE_RADIUS);
  }

  /** Puts a thing on one of the cells left in the search, or gives NO_CELL if there is none. */
  place(thing: number): number {
    const cell = pickCell(this.#random, this.#sites, EMPTY);
    if (cell !== NO_CELL) this.cells[cell] = this.#sites[cell] = thing;
    return cell;
  }
}

/** Whether `avoidPath` would leave a cell out. */
export function isInPath(cell: number, head: number, heading: number): boolean {
  const dx = Math.abs(columnOf(cell) - columnOf(head));
  const dy = Math.abs(rowOf(cell) - rowOf(head));
  return Math.max(dx, dy) <= SAFE_RADIUS || isAhead(cell, head, heading, SAFE_AHEAD);
}

export function isAhead(cell: number, head: number, heading: number, reach: number): boolean {
  for (let i = 1; i <= reach; i++) {
    if (cell === wrapped(head, DX[heading] * i, DY[heading] * i)) return true;
  }
  return false;
}
