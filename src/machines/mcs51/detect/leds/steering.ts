/**
 * Finds which way each key steers a game on an LED matrix. A matrix has too few dots for the trails
 * that `arrow-keys.ts` follows, so each key is judged by the next step or two.
 */
import type { Snapshot } from '../../../../core/state.ts';
import { MS, type TrialBoard } from '../trial-board.ts';
import type { MatrixTrial } from './matrix-trial.ts';
import { axisOf, DIRECTIONS, type Direction, turned } from './moves.ts';
import { FIRST_STEP_MS, SceneTrial } from './scene-trial.ts';

export interface SteeringKeys {
  /** The key that moves the game each way, on the matrix as it is wired. */
  readonly keys: Map<Direction, number>;
  /** The way that the game was going after each key. It may have gone that way in any case. */
  readonly wentAfter: Map<number, Direction>;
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
  readonly certainty: number;
}

const TITLE_MS = 20_000;
const MAX_DEPTH = 5;
/** The work that all trials may take, which bounds the wait for the wiring. */
const BUDGET = 60_000 * MS;

export class SteeringFinder {
  readonly #found: SteeringKeys = { keys: new Map(), wentAfter: new Map() };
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

  find(): SteeringKeys {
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
    const found = this.#found;
    const scene = new SceneTrial(this.#matrix, state);
    const { heading } = scene;
    if (scene.isBusy && hasWaited) return this.#afterWaiting(scene, path);
    if (heading && (heading === was || scene.isFalling)) found.gravity = heading;
    if (was && !heading) return [];
    if (heading && path.length === 1) found.wentAfter.set(path[0], heading);
    const { steered, changed } = this.#tryKeys(scene, path);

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
    return onward.length > 0 ? onward : this.#afterWaiting(scene, path);
  }

  /** A title that no key ends may end by itself. */
  #afterWaiting({ usual }: SceneTrial, path: readonly number[]): Scene[] {
    const trial = this.#trial;
    if (usual.pictures.length < 2 || trial.board.now > TITLE_MS * MS) return [];
    trial.run(FIRST_STEP_MS);
    return [{ state: trial.save(), path, hasWaited: true }];
  }

  /** Gives the keys that steered the game, and the scenes of those that only changed the picture. */
  #tryKeys(scene: SceneTrial, path: readonly number[]): { steered: Steered[]; changed: Scene[] } {
    const [trial, found] = [this.#trial, this.#found];
    const { heading, usual } = scene;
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
      const effect = scene.press(key, stillMs, found.gravity);
      const onward = [...path, key];
      if (effect.kind === 'steered') {
        const { move, certainty } = effect;
        const was = move.direction === heading ? undefined : heading;
        steered.push({ ...move, key, certainty, path: onward, was });
      } else if (effect.kind === 'changed') {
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
