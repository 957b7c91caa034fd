/**
 * Finds which way each key steers a game on an LED matrix. A matrix has too few dots for the trails
 * that `arrow-keys.ts` follows, so each key is judged by the next step or two.
 */
import type { Snapshot } from '../../../../core/state.ts';
import { MS, type TrialBoard } from '../trial-board.ts';
import { type MatrixTrial, SAMPLE_MS, type Watched } from './matrix-trial.ts';
import { DIRECTIONS, type Direction, moveBetween, turned } from './moves.ts';

export interface Steering {
  /** The key that moves the game each way, on the matrix as it is wired. */
  readonly keys: Map<Direction, number>;
  /** The way that things fall. */
  gravity?: Direction;
  /** The key that set the game going. */
  start?: number;
}

/** The keys that the source has names for. */
export interface NamedKeys {
  readonly starts: readonly number[];
  readonly arrows: readonly number[];
}

interface Scene {
  readonly state: Snapshot;
  /** The keys that led here. */
  readonly path: readonly number[];
  /** The way that the game was going before the last of them steered it. */
  readonly was?: Direction;
  /** No key ended the scene before it. */
  readonly hasWaited?: boolean;
}

interface Steered extends Scene {
  readonly key: number;
  readonly direction: Direction;
  /** A key that turns a piece may seem to move it once, but not twice. */
  readonly certainty: number;
}

/** How long a scene is watched for its first step and its second. */
const FIRST_STEP_MS = 1200;
const SECOND_STEP_MS = 2400;

/** A key is pressed this long before a step is due, and the step may be this late. */
const LEAD_MS = 175;
/** Two steps of a game, with anything that blinks, make no more pictures than this. */
const GAME_PICTURES = 7;
const TITLE_MS = 20_000;
const MAX_DEPTH = 5;
/** The work that all trials may take, which bounds the wait for the wiring. */
const BUDGET = 60_000 * MS;

export class SteeringFinder {
  readonly #found: Steering = { keys: new Map() };
  readonly #matrix: MatrixTrial;
  readonly #trial: TrialBoard;
  /** The lines of each key. */
  readonly #switches: readonly number[];
  readonly #named: NamedKeys;

  constructor(matrix: MatrixTrial, switches: readonly number[], named: NamedKeys) {
    this.#matrix = matrix;
    this.#trial = matrix.trial;
    this.#switches = switches;
    this.#named = named;
  }

  find(): Steering {
    const trial = this.#trial;
    const lines = this.#switches.reduce((mask, each) => mask | each, 0);
    while (trial.board.now < TITLE_MS * MS && trial.spent < BUDGET / 1.5) {
      if (trial.run(100).some(({ pins }) => pins & lines) || trial.interrupting & lines) break;
    }
    const scenes: Scene[] = [{ state: trial.save(), path: [] }];
    for (let scene = scenes.shift(); scene && !this.#isDone(); scene = scenes.shift()) {
      if (scene.path.length < MAX_DEPTH) scenes.unshift(...this.#explore(scene));
    }
    return this.#found;
  }

  /** Where the arrows have names, one direction on each axis tells how the matrix lies. */
  #isDone(): boolean {
    const { keys, gravity } = this.#found;
    const axes = new Set([...keys.keys(), ...(gravity ? [gravity] : [])].map(axisOf));
    const isEnough = this.#named.arrows.length === 4 ? axes.size === 2 : keys.size === 4;
    return isEnough || this.#trial.spent >= BUDGET;
  }

  /** Tries the keys whose direction is not known yet, and gives the scenes that they lead to. */
  #explore({ state, path, was, hasWaited }: Scene): Scene[] {
    const [trial, found] = [this.#trial, this.#found];
    trial.restore(state);
    const seen = this.#matrix.watch(
      ({ length }, ms) => length === 2 || ms >= (length > 0 ? SECOND_STEP_MS : FIRST_STEP_MS),
    );
    // In a busy title, some change of dots is bound to look like a step.
    const usual = isBusy(seen) ? { ...seen, moves: [] } : seen;
    if (isBusy(usual) && hasWaited) return this.#afterWaiting(usual, path);
    const [first, second] = usual.moves;
    const heading = first?.direction;
    const isFalling = second?.breadth > 1 && second.direction === heading;
    if (heading && (heading === was || isFalling)) found.gravity = heading;
    if (was && !heading) return [];
    // Keys are pressed just before a step, which saves waiting for it.
    const due = second ? second.ms - first.ms : (first?.ms ?? 0);
    trial.restore(second ? first.state : state);
    trial.run(Math.max(0, due - LEAD_MS));
    const { steered, changed } = this.#tryKeys(
      { state: trial.save(), path },
      usual,
      Math.min(due, LEAD_MS),
    );

    // Where nothing moved, a key that sets the game going tells nothing unless others differ.
    const ways = new Set(steered.map(({ direction }) => direction));
    const isTelling = heading || found.keys.size > 0 || ways.size > 1;
    const sure = steered.filter((one) => {
      const rivals = steered.filter(
        (other) => other.direction === one.direction && other.certainty >= one.certainty,
      );
      return isTelling && rivals.length === 1 && !found.keys.has(one.direction);
    });
    if (sure.length > 0 && found.keys.size === 0) found.start = path[0];
    for (const { direction, key } of sure) found.keys.set(direction, key);
    if (found.keys.size > 0 || found.gravity) return sure;
    const onward = [...steered.slice(0, 1), ...changed];
    return onward.length > 0 ? onward : this.#afterWaiting(usual, path);
  }

  /** A title that no key ends may end by itself. */
  #afterWaiting({ pictures }: Watched, path: readonly number[]): Scene[] {
    const trial = this.#trial;
    if (pictures.length < 2 || trial.board.now > TITLE_MS * MS) return [];
    trial.run(FIRST_STEP_MS);
    return [{ state: trial.save(), path, hasWaited: true }];
  }

  /** Gives the keys that steered the game, and the scenes of those that only changed the picture. */
  #tryKeys(
    { state, path }: Scene,
    usual: Watched,
    dueMs: number,
  ): { steered: Steered[]; changed: Scene[] } {
    const [trial, found] = [this.#trial, this.#found];
    const heading = usual.moves[0]?.direction;
    const steered: Steered[] = [];
    const changed: Scene[] = [];
    const untried = this.#keysFor(path).filter((key) => this.#switches[key] & usual.read);
    const stillMs = untried.length > 6 ? FIRST_STEP_MS / 2 : FIRST_STEP_MS;
    const isKnown = (way: Direction): boolean =>
      found.keys.has(way) || steered.some(({ direction }) => direction === way);
    // A snake can only be seen to turn aside.
    const isAllKnown = (): boolean =>
      (heading && !found.gravity ? [turned(heading, 1), turned(heading, -1)] : DIRECTIONS).every(
        isKnown,
      );
    while (untried.length > 0 && !isAllKnown() && trial.spent < BUDGET) {
      const key = this.#takeNearest(untried, [
        ...found.keys.values(),
        ...steered.map((each) => each.key),
      ]);
      trial.restore(state);
      const watched = this.#matrix.watch(([move, again], ms) => {
        if (!move || isBusy(usual)) return ms >= (heading ? dueMs + LEAD_MS : stillMs);
        return !!again || move.direction === heading || ms >= move.ms + LEAD_MS;
      }, key);
      // In a busy title, a key counts only if it ends that.
      if (isBusy(usual) && watched.changedMs > 0.7 * stillMs) continue;
      // A piece may move aside and fall in one step, so it is compared with where it would have been.
      const aside =
        heading && watched.changedMs > 0 ? moveBetween(usual.dots, watched.dots) : undefined;
      const isAside =
        aside &&
        aside.breadth > 1 &&
        axisOf(aside.direction) !== axisOf(heading ?? aside.direction);
      const [move, again] = isBusy(usual)
        ? []
        : watched.moves.length === 0 && isAside
          ? [{ ...aside, ms: dueMs, state: trial.save() }]
          : watched.moves;
      const onward = [...path, key];
      const isDrop = move && move.direction === found.gravity && move.ms < dueMs - 3 * SAMPLE_MS;
      if (move && (move.direction !== heading || isDrop)) {
        if (found.gravity && move.breadth === 0) continue;
        const certainty =
          again && again.direction !== heading ? (again.direction === move.direction ? 1 : -1) : 0;
        steered.push({ ...move, key, certainty, path: onward, was: isDrop ? undefined : heading });
      } else if (!move && watched.pictures.some((each) => !usual.pictures.includes(each))) {
        changed.push({ state: trial.save(), path: onward });
        // It may be a switch, which has to stay down.
        trial.board.setKey(key, true);
        if (path.length === 0) changed.push({ state: trial.save(), path: onward });
      }
    }
    return { steered, changed };
  }

  /** Past the first scene, named arrows need no help from keys other than the last one. */
  #keysFor(path: readonly number[]): number[] {
    const { starts, arrows } = this.#named;
    const others =
      arrows.length === 4 && path.length > 0 ? [] : [...starts, ...this.#switches.keys()];
    const known = [...this.#found.keys.values()];
    return [...new Set([...arrows, ...path.slice(-1), ...others])].filter(
      (key) => !known.includes(key),
    );
  }

  /** Arrows lie together on a keypad, so the keys beside those that steer are tried first. */
  #takeNearest(keys: number[], steering: readonly number[]): number {
    const ends = (key: number): number[] => {
      const lines = this.#switches[key];
      return [Math.clz32(lines), Math.clz32(lines & -lines)];
    };
    const distance = (key: number): number =>
      steering.reduce(
        (sum, other) => sum + Math.hypot(...ends(key).map((end, i) => end - ends(other)[i])),
        0,
      );
    const distances = keys.map(distance);
    return keys.splice(distances.indexOf(Math.min(...distances)), 1)[0];
  }
}

function isBusy({ pictures }: Watched): boolean {
  return new Set(pictures).size > GAME_PICTURES;
}

function axisOf(direction: Direction): number {
  return DIRECTIONS.indexOf(direction) % 2;
}
