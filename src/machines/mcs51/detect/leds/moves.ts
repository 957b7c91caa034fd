/** Tells which way something small has moved between two pictures of an LED matrix. */
import type { Screen } from '../../../../core/screen.ts';
import type { LedView } from '../../../../devices/leds/led-picture.ts';

/** Clockwise. */
export const DIRECTIONS = ['up', 'right', 'down', 'left'] as const;
export type Direction = (typeof DIRECTIONS)[number];
export type View = Pick<LedView, 'turn' | 'mirror'>;
export type Dots = Pick<Screen, 'width' | 'height' | 'pixels'>;

const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] } as const;
/** More new dots than this are another scene, or scrolling text. */
const MAX_NEW_DOTS = 5;

export function turned(direction: Direction, quarters: number): Direction {
  return DIRECTIONS[(DIRECTIONS.indexOf(direction) + quarters + 4) % 4];
}

export function axisOf(direction: Direction): number {
  return DIRECTIONS.indexOf(direction) % 2;
}

/** Where a direction on the matrix points once the picture is turned and mirrored. */
export function viewed(direction: Direction, view: View): Direction {
  const after = turned(direction, view.turn / 90);
  return view.mirror && STEPS[after][0] !== 0 ? turned(after, 2) : after;
}

export interface DotMove {
  readonly direction: Direction;
  /** Where a shape moved as a whole, the rows or columns that it moved along. Otherwise 0. */
  readonly breadth: number;
}

/** A snake's head goes on from a dot that was lit, and a falling piece shifts as a whole. */
export function moveBetween(before: Dots, after: Dots): DotMove | undefined {
  const { width, height } = after;
  const isLit = ({ pixels }: Dots, x: number, y: number): boolean =>
    x >= 0 && x < width && y >= 0 && y < height && pixels[y * width + x] !== 0;
  const onlyIn = (one: Dots, other: Dots): number[][] =>
    [...one.pixels.keys()]
      .filter((at) => one.pixels[at] && !other.pixels[at])
      .map((at) => [at % width, Math.floor(at / width)]);

  if (onlyIn(after, before).length > MAX_NEW_DOTS) return undefined;
  // Food comes and goes by itself, with no neighbour.
  const touching = (dots: number[][], other: Dots): number[][] =>
    dots.filter(([x, y]) => Object.values(STEPS).some(([dx, dy]) => isLit(other, x + dx, y + dy)));
  const [gained, lost] = [
    touching(onlyIn(after, before), before),
    touching(onlyIn(before, after), after),
  ];
  const possible = DIRECTIONS.filter((direction) => {
    const [dx, dy] = STEPS[direction];
    return gained.length > 0 && gained.every(([x, y]) => isLit(before, x - dx, y - dy));
  });
  const shifts = possible.filter((direction) => {
    const [dx, dy] = STEPS[direction];
    const lanes = (dots: number[][]): string => String(dots.map((dot) => dot[Math.abs(dx)]).sort());
    return lanes(gained) === lanes(lost) && lost.every(([x, y]) => isLit(after, x + dx, y + dy));
  });
  const fitting = gained.length === 1 && possible.length === 1 ? possible : shifts;
  if (fitting.length !== 1) return undefined;
  return { direction: fitting[0], breadth: shifts.length > 0 ? gained.length : 0 };
}
