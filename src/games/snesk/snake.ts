import { RIGHT, Ring, Steering } from '../../kit/index.ts';
import { BODY, CENTRE, EMPTY, type SneskField } from './field.ts';

export const START_LENGTH = 10;
const MIN_LENGTH = 2;
const MAX_LENGTH = 100;

/** A segment packs its cell, the direction of the head on entering it, and whether it ate. */
const CELL_MASK = 0x3ff;
const DIRECTION_SHIFT = 10;
export const FED = 1 << 12;

export function cellOf(segment: number): number {
  return segment & CELL_MASK;
}

export function directionOf(segment: number): number {
  return (segment >> DIRECTION_SHIFT) & 3;
}

export class Snake {
  readonly body = new Ring(MAX_LENGTH);
  readonly steering = new Steering();
  /** The length that the body has, or is growing to. */
  length = START_LENGTH;
  /** Steps taken since it last started from the centre. */
  steps = 0;
  hasPortal = false;
  hasBite = false;
  readonly #cells: Uint8Array;

  constructor(field: SneskField) {
    this.#cells = field.cells;
  }

  get head(): number {
    return cellOf(this.body.head);
  }

  /** Whether the head may enter a body cell, because the tail leaves it in the same step. */
  isLeaving(cell: number): boolean {
    return this.body.length >= this.length && cell === cellOf(this.body.tail);
  }

  /** Takes the snake off the field. */
  lift(): void {
    this.#trim(0);
  }

  /** Lays it out at the centre, without charges. A long one grows back as it goes. */
  lay(): void {
    for (let behind = Math.min(this.length, START_LENGTH) - 1; behind >= 0; behind--) {
      this.advance(CENTRE - behind, RIGHT, false);
    }
    this.steering.reset(RIGHT);
    this.steps = 0;
    this.hasPortal = this.hasBite = false;
  }

  resize(change: number): void {
    this.length = Math.max(MIN_LENGTH, Math.min(MAX_LENGTH, this.length + change));
  }

  /** The tail goes first, since the head may be taking its cell. A growing snake's tail stays. */
  advance(cell: number, direction: number, fed: boolean): void {
    this.#trim(this.length - 1);
    this.body.push(cell | (direction << DIRECTION_SHIFT) | (fed ? FED : 0));
    this.#cells[cell] = BODY;
    this.steps++;
  }

  #trim(length: number): void {
    while (this.body.length > length) this.#cells[cellOf(this.body.shift())] = EMPTY;
  }
}
