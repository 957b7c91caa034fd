/** Finds which keys are the arrows, by pressing each and watching which way the picture moves. */
import type { Snapshot } from '../../core/state.ts';
import { MS, type Rig } from './rig.ts';

type Direction = 'up' | 'down' | 'left' | 'right';
type Point = readonly [x: number, y: number];

/** What came of pressing a key. */
interface Outcome {
  readonly direction?: Direction;
  /** So much changed that it is another page. */
  readonly isNewPage?: boolean;
  /** The state just after the direction was seen. */
  readonly after?: Snapshot;
}

const FRAME_MS = 50;
const FRAMES = 30;
const TAP_EVERY = 6;
/** More new dots than this in one frame are not a thing that moves. */
const PAGE_DOTS = 150;
const PAGE_WAIT_MS = 1000;
const MAX_PAGES = 4;
/** The cycles that all trials may take, which bounds the wait for the wiring. */
const BUDGET = 24_000 * MS;
const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;

/** Gives the key for each direction that could be told. The rig starts where keys are first read. */
export function findArrows(rig: Rig, keys: readonly number[]): Map<Direction, number> {
  rig.run(4 * FRAME_MS);
  for (let page = 0; page < MAX_PAGES && rig.spent < BUDGET; page++) {
    const start = rig.save();
    const outcomes = tryKeys(rig, start, keys);
    const arrows = uniqueDirections(outcomes);
    if (arrows.size >= 2) return completed(rig, arrows, outcomes, keys);

    const onward = [...outcomes].find(([, outcome]) => outcome.isNewPage)?.[0];
    rig.restore(start);
    if (onward !== undefined) rig.tap(onward);
    else if (page > 0) break;
    rig.run(PAGE_WAIT_MS);
  }
  return new Map();
}

/** A snake cannot be seen to go the way it is going, nor turn back, so it is turned first. */
function completed(
  rig: Rig,
  arrows: Map<Direction, number>,
  outcomes: ReadonlyMap<number, Outcome>,
  keys: readonly number[],
): Map<Direction, number> {
  const unused = (): number[] => keys.filter((key) => ![...arrows.values()].includes(key));
  for (const key of [...arrows.values()]) {
    const turned = outcomes.get(key)?.after;
    if (arrows.size === 4 || !turned) break;
    for (const [direction, other] of uniqueDirections(tryKeys(rig, turned, unused()))) {
      if (!arrows.has(direction)) arrows.set(direction, other);
    }
    const [last, ...more] = unused();
    const lone = [...arrows.keys()].find((direction) => !arrows.has(OPPOSITE[direction]));
    if (arrows.size === 3 && lone && last !== undefined && more.length === 0) {
      arrows.set(OPPOSITE[lone], last);
    }
  }
  return arrows;
}

/** A direction that several keys give, as when each types a digit, is none of theirs. */
function uniqueDirections(outcomes: ReadonlyMap<number, Outcome>): Map<Direction, number> {
  const all = [...outcomes.values()];
  const arrows = new Map<Direction, number>();
  for (const [key, { direction }] of outcomes) {
    if (direction && all.filter((other) => other.direction === direction).length === 1) {
      arrows.set(direction, key);
    }
  }
  return arrows;
}

function tryKeys(rig: Rig, start: Snapshot, keys: readonly number[]): Map<number, Outcome> {
  const outcomes = new Map<number, Outcome>();
  if (rig.spent >= BUDGET) return outcomes;
  rig.restore(start);
  const usual = Uint8Array.from(rig.board.screen()?.pixels ?? []);
  for (let frame = 0; frame < FRAMES; frame++) {
    rig.run(FRAME_MS);
    // What follows a change of page, such as the end of a game, would hide the trails.
    const before = usual.slice();
    if (newDots(rig, usual).length <= PAGE_DOTS) continue;
    usual.set(before);
    break;
  }
  for (const key of keys) {
    if (rig.spent >= BUDGET) break;
    rig.restore(start);
    const outcome = follow(rig, key, usual.slice());
    outcomes.set(key, outcome);
    // On a title or a menu, most keys do the same.
    if ([...outcomes.values()].every((each) => each.isNewPage) && outcomes.size === 2) break;
  }
  return outcomes;
}

/** Taps a key a few times, and follows the dots that would not have been lit without it. */
function follow(rig: Rig, key: number, seen: Uint8Array): Outcome {
  const trail: Point[] = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    if (frame % TAP_EVERY === 0) rig.tap(key);
    rig.run(FRAME_MS);
    const dots = newDots(rig, seen);
    if (dots.length > PAGE_DOTS) return { isNewPage: true };
    if (dots.length === 0) continue;
    const mean = (axis: 0 | 1): number =>
      dots.reduce((sum, dot) => sum + dot[axis], 0) / dots.length;
    trail.push([mean(0), mean(1)]);
    const direction = headingOf(trail.slice(-3));
    if (direction) return { direction, after: rig.save() };
  }
  return {};
}

/** Three points in a line along one axis. */
function headingOf(points: readonly Point[]): Direction | undefined {
  if (points.length < 3) return undefined;
  const [first, second] = [1, 2].map((i): Direction | undefined => {
    const [dx, dy] = [points[i][0] - points[i - 1][0], points[i][1] - points[i - 1][1]];
    if (Math.abs(dx) > 2 * Math.abs(dy)) return dx > 0 ? 'right' : 'left';
    if (Math.abs(dy) > 2 * Math.abs(dx)) return dy > 0 ? 'down' : 'up';
    return undefined;
  });
  return first === second ? first : undefined;
}

/** The dots that are lit now and not in `seen`, to which they are added. */
function newDots(rig: Rig, seen: Uint8Array): Point[] {
  const screen = rig.board.screen();
  const dots: Point[] = [];
  for (let at = 0; screen && at < screen.pixels.length; at++) {
    if (screen.pixels[at] === 0 || seen[at] !== 0) continue;
    seen[at] = 1;
    dots.push([at % screen.width, Math.floor(at / screen.width)]);
  }
  return dots;
}
