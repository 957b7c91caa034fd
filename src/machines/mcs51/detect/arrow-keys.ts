/** Finds which keys are the arrows, by pressing each and watching which way the picture moves. */
import type { Snapshot } from '../../../core/state.ts';
import { PictureChanges } from '../../../debug/picture-changes.ts';
import { type Direction, turned } from './leds/moves.ts';
import { MS, type TrialBoard } from './trial-board.ts';

type Point = readonly [x: number, y: number];
/** For each direction, its key and the state after its first step, which is farthest from a wall. */
type Arrows = Map<Direction, { readonly key: number; readonly after?: Snapshot }>;

/** A title, a menu or the game: still, or with something small that moves by itself. */
interface Scene {
  readonly state: Snapshot;
  readonly dots: Uint8Array;
  readonly isAnimated: boolean;
}

const SAMPLE_MS = 50;
/** In samples: how long a key is watched, and how often it is tapped meanwhile. */
const WATCH = { animated: 30, still: 10 };
const TAP_EVERY = 3;
const STILL_TICKS = 800 * MS;
const MAX_SAMPLES = 60;
/** A change of more dots than this is another scene, not a thing that moves. */
const SCENE_DOTS = 150;
const MAX_SCENES = 4;
/** The work that all trials may take, which bounds the wait for the wiring. */
const BUDGET = 24_000 * MS;

/**
 * Gives the key for each direction that could be told. To get past titles and menus it keeps
 * tapping one of the `startKeys`, and then starts again with the next.
 */
export function findArrows(
  trial: TrialBoard,
  keys: readonly number[],
  startKeys: readonly number[],
): Map<Direction, number> {
  for (const scene of scenesOf(trial, startKeys)) {
    const arrows = tryKeys(trial, scene, keys);
    if (arrows.size >= 2) return completed(trial, arrows, keys);
  }
  return new Map();
}

/** Animated scenes come first, since they are likely to be the game, and then the still ones. */
function* scenesOf(trial: TrialBoard, startKeys: readonly number[]): Iterable<Scene> {
  const first = nextScene(trial);
  const met: Scene[] = [];
  for (const key of startKeys) {
    let scene = first;
    for (let depth = 0; depth < MAX_SCENES && trial.spent < BUDGET / 2; depth++) {
      const from = scene;
      if (!met.some((each) => isSameScene(each, from))) {
        met.push(from);
        if (from.isAnimated) yield from;
      }
      trial.restore(from.state);
      trial.tap(key);
      scene = nextScene(trial);
      if (isSameScene(scene, from)) break;
    }
  }
  yield* met.filter((scene) => !scene.isAnimated).reverse();
}

/** Runs until the firmware stays on one scene, and says whether that is still or animated. */
function nextScene(trial: TrialBoard): Scene {
  const changes = new PictureChanges({ machine: trial.board.displays[0], display: null });
  const isStill = (): boolean => changes.stillFor(trial.board.now) >= STILL_TICKS;
  let dots = dotsOn(trial);
  /** Drawing only adds dots, so it is the samples that lose some that show movement. */
  let moves = 0;
  let firstMove: Scene | undefined;
  for (let sample = 0; sample < MAX_SAMPLES && !isStill(); sample++) {
    const before = dots;
    trial.run(SAMPLE_MS);
    dots = dotsOn(trial);
    const { gained, lost } = compare(before, dots);
    if (gained + lost > SCENE_DOTS) moves = 0;
    else if (lost > 0 && moves++ === 0) firstMove = { state: trial.save(), dots, isAnimated: true };
    if (firstMove && moves === 3) return firstMove;
  }
  return { state: trial.save(), dots, isAnimated: false };
}

/** A snake cannot be seen to go the way it is going, nor turn back, so it is turned first. */
function completed(
  trial: TrialBoard,
  arrows: Arrows,
  keys: readonly number[],
): Map<Direction, number> {
  const unused = (): number[] =>
    keys.filter((key) => ![...arrows.values()].some((arrow) => arrow.key === key));
  for (const { after } of [...arrows.values()]) {
    if (arrows.size === 4 || !after || unused().length === 0) break;
    for (const [direction, arrow] of tryKeys(trial, { state: after, isAnimated: true }, unused())) {
      if (!arrows.has(direction)) arrows.set(direction, arrow);
    }
    const lone = [...arrows.keys()].find((direction) => !arrows.has(turned(direction, 2)));
    if (arrows.size === 3 && lone && unused().length === 1) {
      arrows.set(turned(lone, 2), { key: unused()[0] });
    }
  }
  return new Map([...arrows].map(([direction, { key }]) => [direction, key]));
}

function tryKeys(trial: TrialBoard, scene: Omit<Scene, 'dots'>, keys: readonly number[]): Arrows {
  const { isAnimated } = scene;
  const samples = isAnimated ? WATCH.animated : WATCH.still;
  const arrows: Arrows = new Map();
  if (trial.spent >= BUDGET) return arrows;
  trial.restore(scene.state);
  // A game that reads its keys once a step has not yet taken all the taps that led here.
  trial.board.cancelKeys();
  const start = trial.save();
  const usual = dotsOn(trial);
  for (let sample = 0; isAnimated && sample < samples; sample++) {
    trial.run(SAMPLE_MS);
    // A change of scene, such as the end of a game, would hide the trails.
    if (newDots(trial, usual) === undefined) break;
  }
  const shared: Direction[] = [];
  for (const key of keys) {
    if (trial.spent >= BUDGET) break;
    trial.restore(start);
    const { direction, after } = follow(trial, key, usual.slice(), samples) ?? {};
    if (direction && arrows.has(direction)) shared.push(direction);
    else if (direction) arrows.set(direction, { key, after });
  }
  // A direction that several keys give, as when each types a digit, is none of theirs.
  for (const direction of shared) arrows.delete(direction);
  return arrows;
}

/** Keeps tapping a key, and follows the dots that would not have been lit without it. */
function follow(
  trial: TrialBoard,
  key: number,
  seen: Uint8Array,
  samples: number,
): { direction: Direction; after: Snapshot } | undefined {
  const trail: Point[] = [];
  const states: Snapshot[] = [];
  for (let sample = 0; sample < samples; sample++) {
    if (sample % TAP_EVERY === 0) trial.tap(key);
    trial.run(SAMPLE_MS);
    const dots = newDots(trial, seen);
    if (!dots) return undefined;
    if (dots.length === 0) continue;
    const [x, y] = dots.reduce((sum, dot) => [sum[0] + dot[0], sum[1] + dot[1]]);
    trail.push([x / dots.length, y / dots.length]);
    states.push(trial.save());
    const [a, b, c] = trail.slice(-3);
    const direction = c && heading(a, b);
    if (direction && direction === heading(b, c))
      return { direction, after: states[states.length - 3] };
  }
  return undefined;
}

function heading(from: Point, to: Point): Direction | undefined {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  if (Math.abs(dx) > 2 * Math.abs(dy)) return dx > 0 ? 'right' : 'left';
  if (Math.abs(dy) > 2 * Math.abs(dx)) return dy > 0 ? 'down' : 'up';
  return undefined;
}

/** Adds to `seen` the dots that are newly lit, and gives them, unless they make another scene. */
function newDots(trial: TrialBoard, seen: Uint8Array): Point[] | undefined {
  const dots = dotsOn(trial);
  if (compare(seen, dots).gained > SCENE_DOTS) return undefined;
  const points: Point[] = [];
  const { width } = trial.board.displays[0].screen();
  for (let at = 0; at < dots.length; at++) {
    if (dots[at] <= seen[at]) continue;
    seen[at] = 1;
    points.push([at % width, Math.floor(at / width)]);
  }
  return points;
}

function dotsOn(trial: TrialBoard): Uint8Array {
  return new Uint8Array(trial.board.displays[0].screen().pixels);
}

function compare(before: Uint8Array, after: Uint8Array): { gained: number; lost: number } {
  let gained = 0;
  let lost = 0;
  for (let at = 0; at < after.length; at++) {
    gained += after[at] & ~before[at];
    lost += before[at] & ~after[at];
  }
  return { gained, lost };
}

function isSameScene(a: Scene, b: Scene): boolean {
  const { gained, lost } = compare(a.dots, b.dots);
  return a.isAnimated === b.isAnimated && gained + lost <= SCENE_DOTS;
}
