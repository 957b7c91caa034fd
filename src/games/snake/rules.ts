import { DX, DY, pickCell, type Random, RIGHT, Ring, Steering } from '../../kit/index.ts';

export const NO_CELL = -1;
const START_LENGTH = 3;
const FREE = 0;
const BODY = 1;

export type MoveResult = 'moved' | 'ate' | 'won' | 'hit wall' | 'hit body';

/** The rules of Snake. A cell is numbered `y * size + x`. */
export class SnakeRules {
  readonly size: number;
  readonly body: Ring;
  readonly steering = new Steering();
  food = NO_CELL;
  /** The cell that the tail left in the last step. */
  vacated = NO_CELL;
  private readonly cells: Uint8Array;

  constructor(size: number) {
    this.size = size;
    this.body = new Ring(size * size);
    this.cells = new Uint8Array(size * size);
  }

  get score(): number {
    return this.body.length - START_LENGTH;
  }

  reset(): void {
    const head = (this.size / 2) * (this.size + 1) - 1;
    this.setUp(
      Array.from({ length: START_LENGTH }, (_, behind) => head - behind),
      RIGHT,
    );
  }

  /** Starts from a position. The snake's cells are given head first. */
  setUp(snake: readonly number[], heading: number, food = NO_CELL): void {
    this.body.clear();
    this.cells.fill(FREE);
    this.steering.reset(heading);
    this.food = food;
    for (const cell of snake.toReversed()) this.#grow(cell);
  }

  /** Returns whether food was needed. */
  placeFood(random: Random): boolean {
    if (this.food !== NO_CELL) return false;
    this.food = pickCell(random, this.cells, FREE);
    return true;
  }

  /** Tests for a crash before moving, so that a dead snake is still whole. */
  move(): MoveResult {
    const { size, body, cells } = this;
    const direction = this.steering.step();
    const x = (body.head % size) + DX[direction];
    const y = Math.floor(body.head / size) + DY[direction];
    if (x < 0 || x >= size || y < 0 || y >= size) return 'hit wall';

    const next = y * size + x;
    if (next === this.food) {
      this.food = NO_CELL;
      this.#grow(next);
      return body.full ? 'won' : 'ate';
    }
    if (cells[next] === BODY && next !== body.tail) return 'hit body';
    this.vacated = body.shift();
    cells[this.vacated] = FREE;
    this.#grow(next);
    return 'moved';
  }

  /** Makes `cell` the new head. */
  #grow(cell: number): void {
    this.body.push(cell);
    this.cells[cell] = BODY;
  }
}
