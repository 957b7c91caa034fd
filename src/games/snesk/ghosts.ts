import { DIRECTIONS, type Random } from '../../kit/index.ts';
import {
  beside,
  EMPTY,
  GHOST,
  isAhead,
  isInPath,
  NO_CELL,
  SAFE_AHEAD,
  type SneskField,
} from './field.ts';
import type { Snake } from './snake.ts';

export const MAX_GHOSTS = 12;
/** A ghost never steps in this close ahead of the snake, where nobody could react. */
const MIN_CLEARANCE = 3;
/** A ghost with a clear way picks a direction afresh on one move in this many. */
const TURN_ODDS = 3;

/** The ghosts, in the first `count` places of fixed arrays. */
export class Ghosts {
  readonly cell = new Int16Array(MAX_GHOSTS);
  readonly facing = new Uint8Array(MAX_GHOSTS);
  count = 0;
  readonly #field: SneskField;
  readonly #snake: Snake;
  readonly #random: Random;

  constructor(field: SneskField, snake: Snake, random: Random) {
    this.#field = field;
    this.#snake = snake;
    this.#random = random;
  }

  /** Adds one well away from the head, and says whether there was room. */
  spawn(): boolean {
    if (this.count === MAX_GHOSTS) return false;
    const { head, steering } = this.#snake;
    const cell = this.#field.startPlacement().avoidPath(head, steering.heading).place(GHOST);
    if (cell === NO_CELL) return false;
    this.add(cell, this.#random.below(DIRECTIONS.length));
    return true;
  }

  add(cell: number, facing: number): void {
    this.#field.cells[cell] = GHOST;
    this.cell[this.count] = cell;
    this.facing[this.count++] = facing;
  }

  /** Forgets the ghost on a cell that the snake is taking. */
  removeAt(cell: number): void {
    const ghost = this.cell.indexOf(cell);
    this.count--;
    this.cell[ghost] = this.cell[this.count];
    this.facing[ghost] = this.facing[this.count];
  }

  /** Sends elsewhere those that a newly laid snake lies on or would run into. */
  scatter(): void {
    const { cells } = this.#field;
    const { head, steering } = this.#snake;
    for (let ghost = this.count - 1; ghost >= 0; ghost--) {
      const cell = this.cell[ghost];
      if (cells[cell] === GHOST) {
        if (!isInPath(cell, head, steering.heading)) continue;
        cells[cell] = EMPTY;
      }
      this.removeAt(cell);
      this.spawn();
    }
  }

  /** Moves each a cell. They enter only empty cells, so none can swap places with the head. */
  wander(): void {
    const { cells } = this.#field;
    for (let ghost = 0; ghost < this.count; ghost++) {
      const from = this.cell[ghost];
      let direction = this.facing[ghost];
      if (this.#random.below(TURN_ODDS) === 0 || !this.#isOpen(beside(from, direction))) {
        direction = this.#openDirection(from);
        if (direction < 0) continue;
      }
      const to = beside(from, direction);
      cells[from] = EMPTY;
      cells[to] = GHOST;
      this.cell[ghost] = to;
      this.facing[ghost] = direction;
    }
  }

  /** Chooses evenly among the open ways, or gives -1. */
  #openDirection(from: number): number {
    let chosen = -1;
    let open = 0;
    for (let direction = 0; direction < DIRECTIONS.length; direction++) {
      if (!this.#isOpen(beside(from, direction))) continue;
      if (this.#random.below(++open) === 0) chosen = direction;
    }
    return chosen;
  }

  #isOpen(cell: number): boolean {
    if (cell === NO_CELL || this.#field.cells[cell] !== EMPTY) return false;
    const { head, steering, steps } = this.#snake;
    for (let direction = 0; direction < DIRECTIONS.length; direction++) {
      if (isAhead(cell, head, direction, 1)) return false;
    }
    // A snake that has just set off keeps the clear run that it was given.
    return !isAhead(cell, head, steering.heading, Math.max(MIN_CLEARANCE, SAFE_AHEAD - steps));
  }
}
