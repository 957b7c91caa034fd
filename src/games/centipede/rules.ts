import { GREEN, LED_SIZE, OFF, pickCell, type Random, RED, YELLOW } from '../../kit/index.ts';
import type { Sound } from './sounds.ts';
import { inRound, type Tuning } from './tuning.ts';

export const TICK_MS = 20;
export const NO_CELL = -1;

/** What a cell holds is named by its colour. */
export const EMPTY = OFF;
export const SEGMENT = RED;
export const MUSHROOM = GREEN;
export const SHOT = YELLOW;
export const CANNON = YELLOW;

export const LOSING_ROW = 60;
export const MUZZLE_ROW = 61;
export const TIP_ROW = 62;
export const BASE_ROW = 63;

const MUSHROOM_POINTS = 1;
const SEGMENT_POINTS = 5;
const ROUND_POINTS = 100;

/** Cells are numbered in reading order. */
export function cellAt(x: number, y: number): number {
  return y * LED_SIZE + x;
}

export function columnOf(cell: number): number {
  return cell % LED_SIZE;
}

export function rowOf(cell: number): number {
  return (cell / LED_SIZE) | 0;
}

/** The cell that a head wants next: along its row, or down if an edge or a mushroom is ahead. */
export function wantedCell(field: ArrayLike<number>, head: number): number {
  const ahead = rowOf(head) % 2 === 0 ? head + 1 : head - 1;
  return rowOf(ahead) !== rowOf(head) || field[ahead] === MUSHROOM ? head + LED_SIZE : ahead;
}

/** How the model tells the view what has happened. */
export interface RulesListener {
  changed(cell: number): void;
  play(sound: Sound): void;
}

/** The rules of Centipede. `examples/centipede.asm` follows them in the same order. */
export class CentipedeRules {
  readonly field = new Uint8Array(LED_SIZE * LED_SIZE);
  /**
   * Each segment's cell, front first, or NO_CELL once it is destroyed. A run of living segments is
   * one centipede, so the gap that a hit leaves is all it takes to split one.
   */
  readonly segments: Int16Array;
  /** The first `shotCount` are in flight, oldest first. */
  readonly shots: Int16Array;
  shotCount = 0;
  cannonX = LED_SIZE / 2;
  score = 0;
  round = 0;
  /** The time that shots and centipedes have accumulated towards their next move. */
  private shotClock = 0;
  private stepClock = 0;
  readonly #tuning: Tuning;
  readonly #random: Random;
  readonly #listener: RulesListener;

  constructor(tuning: Tuning, random: Random, listener: RulesListener) {
    this.#tuning = tuning;
    this.#random = random;
    this.#listener = listener;
    this.segments = new Int16Array(tuning.length.limit).fill(NO_CELL);
    this.shots = new Int16Array(tuning.maxShots);
  }

  /** The cell of a segment on the lowest row that has one, or NO_CELL if none is left. */
  get lowest(): number {
    let lowest = NO_CELL;
    for (let i = 0; i < this.segments.length; i++) lowest = Math.max(lowest, this.segments[i]);
    return lowest;
  }

  start(): void {
    this.#putCannon(CANNON);
    this.#startRound();
  }

  put(cell: number, content: number): void {
    this.field[cell] = content;
    this.#listener.changed(cell);
  }

  moveCannon(dx: number): void {
    const x = this.cannonX + dx;
    if (x < 1 || x > LED_SIZE - 2) return;
    this.#putCannon(EMPTY);
    this.cannonX = x;
    this.#putCannon(CANNON);
  }

  fire(): void {
    const muzzle = cellAt(this.cannonX, MUZZLE_ROW);
    if (this.shotCount === this.shots.length || this.field[muzzle] !== EMPTY) return;
    this.shots[this.shotCount++] = muzzle;
    this.put(muzzle, SHOT);
    this.#listener.play('fire');
  }

  /** Takes the shot in `cell`, if there is one, off the list. The cell is the caller's to fill. */
  spendShot(cell: number): void {
    let kept = 0;
    for (let i = 0; i < this.shotCount; i++) {
      if (this.shots[i] !== cell) this.shots[kept++] = this.shots[i];
    }
    this.shotCount = kept;
  }

  /** Makes the moves that are due in one tick, and starts a round if this one is won. */
  tick(): void {
    const shotMs = inRound(this.#tuning.shotMs, this.round);
    const stepMs = inRound(this.#tuning.stepMs, this.round);
    for (this.shotClock += TICK_MS; this.shotClock >= shotMs; this.shotClock -= shotMs) {
      this.#updateShots();
    }
    for (this.stepClock += TICK_MS; this.stepClock >= stepMs; this.stepClock -= stepMs) {
      this.#updateCentipedes();
    }
    if (this.lowest !== NO_CELL) return;
    this.score += ROUND_POINTS;
    this.#listener.play('round');
    this.#startRound();
  }

  /** The oldest goes first, so that a shot close behind it finds its way clear. */
  #updateShots(): void {
    let kept = 0;
    for (let i = 0; i < this.shotCount; i++) {
      const above = this.shots[i] - LED_SIZE;
      this.put(this.shots[i], EMPTY);
      if (above < 0) continue;
      if (this.field[above] === SEGMENT) {
        this.#hitSegment(above);
      } else if (this.field[above] === MUSHROOM) {
        this.#hitMushroom(above);
      } else {
        this.shots[kept++] = above;
        this.put(above, SHOT);
      }
    }
    this.shotCount = kept;
  }

  #updateCentipedes(): void {
    const { segments } = this;
    for (let head = 0; head < segments.length; head++) {
      if (segments[head] === NO_CELL) continue;
      let tail = head;
      while (tail + 1 < segments.length && segments[tail + 1] !== NO_CELL) tail++;
      this.#moveCentipede(head, tail);
      head = tail;
    }
  }

  #moveCentipede(head: number, tail: number): void {
    const { segments } = this;
    const wanted = wantedCell(this.field, segments[head]);
    const content = this.field[wanted];
    if (content === SEGMENT) return;
    this.put(segments[tail], EMPTY);
    for (let i = tail; i > head; i--) segments[i] = segments[i - 1];
    segments[head] = wanted;
    if (content === SHOT) {
      this.spendShot(wanted);
      this.#hitSegment(wanted);
    } else {
      this.put(wanted, SEGMENT);
    }
  }

  #hitSegment(cell: number): void {
    this.segments[this.segments.indexOf(cell)] = NO_CELL;
    this.put(cell, MUSHROOM);
    this.score += SEGMENT_POINTS;
    this.#listener.play('segment');
  }

  #hitMushroom(cell: number): void {
    this.put(cell, EMPTY);
    this.score += MUSHROOM_POINTS;
    this.#listener.play('mushroom');
  }

  #startRound(): void {
    this.round++;
    this.shotClock = 0;
    this.stepClock = 0;
    const length = inRound(this.#tuning.length, this.round);
    for (let x = 0; x < length; x++) {
      // The newcomer erases whatever it lands on, even a shot that is about to leave.
      this.spendShot(x);
      this.segments[length - 1 - x] = x;
      this.put(x, SEGMENT);
    }
    for (let due = this.#mushroomsDue(); due > 0; due--) {
      const cell = pickCell(this.#random, this.field, EMPTY, cellAt(0, 1), cellAt(0, LOSING_ROW));
      if (cell !== NO_CELL) this.put(cell, MUSHROOM);
    }
  }

  #mushroomsDue(): number {
    const { firstMushrooms, moreMushrooms, fewestMushrooms } = this.#tuning;
    if (this.round === 1) return firstMushrooms;
    let lacking = inRound(fewestMushrooms, this.round);
    for (let cell = 0; cell < this.field.length; cell++) {
      if (this.field[cell] === MUSHROOM) lacking--;
    }
    return Math.max(moreMushrooms, lacking);
  }

  #putCannon(content: number): void {
    this.put(cellAt(this.cannonX, TIP_ROW), content);
    for (let dx = -1; dx <= 1; dx++) this.put(cellAt(this.cannonX + dx, BASE_ROW), content);
  }
}
