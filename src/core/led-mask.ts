/** Draws LEDs in their shapes where a picture is made of pixels: in files and in the terminal. */
import { ledShapes, type Point } from './led-shapes.ts';
import type { Panel, Screen } from './screen.ts';

/** The pixels a dot that leave room for gaps between LEDs, for segments' points, and for circles. */
const LEAST_SCALE = { matrix: 3, digits: 4, round: 9 };
export const BETWEEN_LEDS = -1;

/**
 * For each pixel of a screen that is enlarged by `scale`, the dot whose colour it has, or
 * BETWEEN_LEDS. Null for a screen with no LEDs that are large enough to have shapes.
 */
export function ledMask(screen: Screen, scale: number): Int32Array | null {
  const whole = { ...screen, x: 0, y: 0, scale: 1 };
  const all: readonly Pick<Panel, 'look' | 'x' | 'y' | 'width' | 'height' | 'scale'>[] =
    screen.panels ?? [whole];
  const panels = all.filter(
    (panel) =>
      (panel.look === 'matrix' || panel.look === 'digits') &&
      panel.scale * scale >= LEAST_SCALE[panel.look],
  );
  if (panels.length === 0) return null;
  const width = screen.width * scale;
  const mask = new Int32Array(width * screen.height * scale).map(
    (_, at) => Math.floor(at / width / scale) * screen.width + Math.floor((at % width) / scale),
  );
  for (const panel of panels) {
    const size = panel.scale * scale;
    const corner = panel.y * scale * width + panel.x * scale;
    for (let y = 0; y < panel.height * size; y++) {
      mask.fill(BETWEEN_LEDS, corner + y * width, corner + y * width + panel.width * size);
    }
    for (const { dot, outline } of ledShapes(panel)) {
      const [column, row] = [dot % panel.width, Math.floor(dot / panel.width)];
      const source = (panel.y + row * panel.scale) * screen.width + panel.x + column * panel.scale;
      const isCoarse = panel.look === 'matrix' && size < LEAST_SCALE.round;
      for (const [y, left, right] of isCoarse
        ? blockSpans(column, row, size)
        : spans(outline, size)) {
        mask.fill(source, corner + y * width + left, corner + y * width + right);
      }
    }
  }
  return mask;
}

/** A square with a gap on two sides, and with its corners cut if it is large enough. */
function* blockSpans(
  column: number,
  row: number,
  size: number,
): Iterable<[number, number, number]> {
  for (let y = 0; y < size - 1; y++) {
    const inset = size > 4 && (y === 0 || y === size - 2) ? 1 : 0;
    yield [row * size + y, column * size + inset, (column + 1) * size - 1 - inset];
  }
}

/** The rows of pixels whose centres a convex polygon covers, once it is enlarged. */
function* spans(outline: readonly Point[], size: number): Iterable<[number, number, number]> {
  const heights = outline.map(([, y]) => y * size);
  for (let row = Math.round(Math.min(...heights)); row < Math.round(Math.max(...heights)); row++) {
    const y = (row + 0.5) / size;
    const crossings = outline.flatMap(([x1, y1], i) => {
      const [x2, y2] = outline[(i + 1) % outline.length];
      return y1 < y === y2 < y ? [] : [size * (x1 + ((x2 - x1) * (y - y1)) / (y2 - y1))];
    });
    if (crossings.length > 0)
      yield [row, Math.round(Math.min(...crossings)), Math.round(Math.max(...crossings))];
  }
}
