import type { Snapshot } from '../../../../core/state.ts';
import { type MatrixTrial, SAMPLE_MS, type SeenMove, type Watched } from './matrix-trial.ts';
import { axisOf, type Direction, moveBetween } from './moves.ts';

/** What a key did that would not have happened without it. */
export type KeyEffect =
  | { readonly kind: 'none' | 'changed' }
  | {
      readonly kind: 'steered';
      readonly move: SeenMove;
      /** A key that turns a piece may seem to move it once, but not twice the same way. */
      readonly certainty: number;
    };

/** How long a scene is watched for its first step and its second. */
export const FIRST_STEP_MS = 1200;
const SECOND_STEP_MS = 2400;
/** A key is pressed this long before a step is due, and the step may be this late. */
const LEAD_MS = 175;
/** Two steps of a game, with anything that blinks, make no more pictures than this. */
const GAME_PICTURES = 7;

/** A title, a menu or a game under way: what it does by itself, and what each key does to it. */
export class SceneTrial {
  readonly usual: Watched;
  /** It is an animated title, in which some change of dots is bound to look like a step. */
  readonly isBusy: boolean;
  /** The way that something is moving. */
  readonly heading: Direction | undefined;
  /** That is a whole piece, and it keeps on. */
  readonly isFalling: boolean;
  readonly #matrix: MatrixTrial;
  /** Keys are pressed just before a step, which saves waiting for it. */
  readonly #start: Snapshot;
  readonly #dueMs: number;

  constructor(matrix: MatrixTrial, state: Snapshot) {
    const { trial } = matrix;
    trial.restore(state);
    this.usual = matrix.watch(
      ({ length }, ms) => length === 2 || ms >= (length > 0 ? SECOND_STEP_MS : FIRST_STEP_MS),
    );
    this.isBusy = new Set(this.usual.pictures).size > GAME_PICTURES;
    const [first, second] = this.isBusy ? [] : this.usual.moves;
    this.heading = first?.direction;
    this.isFalling = second?.breadth > 1 && second.direction === this.heading;
    const due = second ? second.ms - first.ms : (first?.ms ?? 0);
    if (first) {
      trial.restore(second ? first.state : state);
      trial.run(Math.max(0, due - LEAD_MS));
    }
    this.#matrix = matrix;
    this.#start = first ? trial.save() : state;
    this.#dueMs = Math.min(due, LEAD_MS);
  }

  /** Leaves the board as it is after the key. Where nothing moves, that is `stillMs` later. */
  press(key: number, stillMs: number, gravity: Direction | undefined): KeyEffect {
    const { heading, isBusy, usual } = this;
    this.#matrix.trial.restore(this.#start);
    const watched = this.#matrix.watch(([move, again], ms) => {
      if (!move || isBusy) return ms >= (heading ? this.#dueMs + LEAD_MS : stillMs);
      return !!again || move.direction === heading || ms >= move.ms + LEAD_MS;
    }, key);
    const [move = this.#moveAside(watched), again] = isBusy ? [] : watched.moves;
    if (!move) {
      const isNew = watched.pictures.some((each) => !usual.pictures.includes(each));
      const isStillBusy = isBusy && watched.changedMs > 0.7 * stillMs;
      return { kind: isNew && !isStillBusy ? 'changed' : 'none' };
    }
    const isDrop = move.direction === gravity && move.ms < this.#dueMs - 3 * SAMPLE_MS;
    const isTurning = gravity && move.breadth === 0;
    if ((move.direction === heading && !isDrop) || isTurning) return { kind: 'none' };
    const isRepeated = again && again.direction !== heading;
    const certainty = isRepeated ? (again.direction === move.direction ? 1 : -1) : 0;
    return { kind: 'steered', move, certainty };
  }

  /** A piece may move aside and fall in one step, so it is compared with where it would have been. */
  #moveAside({ dots, changedMs }: Watched): SeenMove | undefined {
    const { heading } = this;
    const move = heading && changedMs > 0 && moveBetween(this.usual.dots, dots);
    if (!move || move.breadth < 2 || axisOf(move.direction) === axisOf(heading)) return undefined;
    return { ...move, ms: this.#dueMs, state: this.#matrix.trial.save() };
  }
}
