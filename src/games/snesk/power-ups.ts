import { pickCell, type Random } from '../../kit/index.ts';
import { EMPTY, NO_CELL, POWER_UP, type SneskField } from './field.ts';

/** The kinds. BITE is the red Ghost power-up, named for what it allows. */
export const GROW = 0;
export const SHRINK = 1;
export const PORTAL = 2;
export const BITE = 3;
export const KINDS = 4;

const LIFE_MS = 8000;
const WARNING_MS = 2000;
const BLINK_MS = 200;

/** The power-ups on the field: at most one of each kind. */
export class PowerUps {
  readonly cell = new Int16Array(KINDS);
  readonly msLeft = new Int16Array(KINDS);
  private readonly present = new Uint8Array(KINDS);
  readonly #field: SneskField;
  readonly #random: Random;

  constructor(field: SneskField, random: Random) {
    this.#field = field;
    this.#random = random;
  }

  has(kind: number): boolean {
    return this.present[kind] === 1;
  }

  /** Whether one that is about to go is in the dark half of a blink. */
  isDim(kind: number): boolean {
    const left = this.msLeft[kind];
    return left <= WARNING_MS && (left - 1) % (2 * BLINK_MS) >= BLINK_MS;
  }

  /** Adds a kind that is missing. In a hunt, the one that the player cannot do without is first. */
  spawn(hunting: boolean): void {
    const kind = hunting && !this.has(BITE) ? BITE : pickCell(this.#random, this.present, 0);
    if (kind < 0) return;
    const cell = this.#field.startPlacement().place(POWER_UP + kind);
    if (cell !== NO_CELL) this.add(kind, cell);
  }

  add(kind: number, cell: number): void {
    this.#field.cells[cell] = POWER_UP + kind;
    this.cell[kind] = cell;
    this.msLeft[kind] = LIFE_MS;
    this.present[kind] = 1;
  }

  /** Forgets those whose cells have been cleared or taken by the snake. */
  sweep(): void {
    for (let kind = 0; kind < KINDS; kind++) {
      if (this.#field.cells[this.cell[kind]] !== POWER_UP + kind) this.present[kind] = 0;
    }
  }

  /** Lets time pass, and says whether any blinked or went. */
  age(ms: number): boolean {
    let changed = false;
    for (let kind = 0; kind < KINDS; kind++) {
      if (!this.has(kind)) continue;
      const wasDim = this.isDim(kind);
      this.msLeft[kind] -= ms;
      if (this.msLeft[kind] <= 0) {
        this.#field.cells[this.cell[kind]] = EMPTY;
        this.present[kind] = 0;
      }
      changed ||= !this.has(kind) || this.isDim(kind) !== wasDim;
    }
    return changed;
  }
}
