/** The shapes of the LEDs in screens whose look is `matrix` or `digits`. Lengths are in dots. */
import type { Screen } from './screen.ts';

/** Each digit has a cell of dots, in which its segments are drawn as bars. */
export const DIGIT_WIDTH = 7;
export const DIGIT_HEIGHT = 9;
/** The bars of segments a to g, and then of the point. */
export const SEGMENTS = [
  { x: 2, y: 0, width: 3, height: 1 },
  { x: 5, y: 1, width: 1, height: 3 },
  { x: 5, y: 5, width: 1, height: 3 },
  { x: 2, y: 8, width: 3, height: 1 },
  { x: 1, y: 5, width: 1, height: 3 },
  { x: 1, y: 1, width: 1, height: 3 },
  { x: 2, y: 4, width: 3, height: 1 },
  { x: 6, y: 8, width: 1, height: 1 },
] as const;

export type Point = readonly [x: number, y: number];

export interface LedShape {
  /** The dot that has its colour, as an index into the pixels. */
  readonly dot: number;
  /** The corners of a convex polygon, clockwise. */
  readonly outline: readonly Point[];
}

const RADIUS = 0.41;
const CIRCLE_CORNERS = 48;
/** A segment is a bar with pointed ends, which reach this far past its dots. */
const SEGMENT = { halfWidth: 0.46, tip: 0.4, slant: 0.07 };

function circle(x: number, y: number): Point[] {
  return Array.from({ length: CIRCLE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / CIRCLE_CORNERS;
    return [x + RADIUS * Math.cos(angle), y + RADIUS * Math.sin(angle)];
  });
}

function segment(x: number, y: number, width: number, height: number): Point[] {
  const { halfWidth, tip, slant } = SEGMENT;
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  const end = Math.max(width, height) / 2 + tip;
  const side = end - halfWidth;
  const lying: Point[] = [
    [-end, 0],
    [-side, -halfWidth],
    [side, -halfWidth],
    [end, 0],
    [side, halfWidth],
    [-side, halfWidth],
  ];
  return lying.map(([along, across]) => {
    const [dx, dy] = width > height ? [along, across] : [-across, along];
    return [middleX + dx - slant * (middleY + dy - DIGIT_HEIGHT / 3), middleY + dy];
  });
}

/** Other looks have none. */
export function ledShapes({
  look,
  width,
  height,
}: Pick<Screen, 'look' | 'width' | 'height'>): LedShape[] {
  if (look === 'matrix') {
    return Array.from({ length: width * height }, (_, dot) => ({
      dot,
      outline: circle((dot % width) + 0.5, Math.floor(dot / width) + 0.5),
    }));
  }
  return Array.from({ length: look === 'digits' ? width / DIGIT_WIDTH : 0 }).flatMap((_, digit) =>
    SEGMENTS.map((bar) => {
      const x = digit * DIGIT_WIDTH + bar.x;
      const isPoint = bar.width === bar.height;
      const outline = isPoint
        ? circle(x + 0.4, bar.y + 0.5)
        : segment(x, bar.y, bar.width, bar.height);
      return { dot: bar.y * width + x, outline };
    }),
  );
}
