/** Turns and mirrors a matrix so that the numerals and capitals on it can be read. */
import type { Detections } from '../../../../core/settings.ts';
import { characterRom } from '../../../../devices/displays/fonts/5x7.ts';
import { narrowFont } from '../../../../devices/displays/st7920-font.ts';
import { matrixLayout, oriented } from '../../../../devices/leds/led-picture.ts';
import type { DetectorInput } from '../parts.ts';
import { MS, TrialBoard } from '../trial-board.ts';
import { type DotRows, type GlyphShape, likeness, shapeOf } from './glyph-shape.ts';
import { litChanges, litDots, matrixOn } from './matrix-trial.ts';
import type { Dots, View } from './moves.ts';
import { followsScan, VIEWS } from './orientation.ts';

const SAMPLE_MS = 40;
/** The first frame of a slow scan has only some of its lines. */
const FIRST_SCAN_MS = 250;
const BUDGET = 3000 * MS;
const MAX_PICTURES = 6;
/** An L is left out, since any corner looks like one. */
const CHARACTERS = '0123456789ABCDEFGHIJKMNOPQRSTUVWXYZ';
const TALL_ROWS = 16;
/** Any blot is this much like some character. */
const UNLIKE = 0.5;
/** A view must have a character this much like a font's, and beat the view as wired by this factor. */
const LEGIBLE = 0.75;
const MARGIN = 1.2;

export function findLettering({ roms, wiring }: DetectorInput): Detections {
  if (wiring.board?.values.matrix_rows) return {};
  const pictures = picturesOn(new TrialBoard(roms, wiring));
  if (pictures.length === 0) return {};
  const capitals = capitalShapes();
  const views = VIEWS.filter(followsScan);
  const read = views.map((view) =>
    pictures
      .flatMap((picture) => glyphsIn(bitmapOf(picture, view)).map(shapeOf))
      .map((shape) => Math.max(...capitals.map((capital) => likeness(shape, capital)))),
  );
  const scores = read.map((glyphs) =>
    glyphs.reduce((sum, each) => sum + Math.max(0, each - UNLIKE) ** 2, 0),
  );
  const best = scores.indexOf(Math.max(...scores));
  if (Math.max(...read[best]) < LEGIBLE || scores[best] < MARGIN * scores[0]) return {};
  const { turn, mirror } = views[best];
  const evidence = 'so that its characters can be read';
  return { turn: { value: turn, evidence }, mirror: { value: mirror, evidence } };
}

/** The first few pictures on the board's matrix, if it has one. */
function picturesOn(trial: TrialBoard): Dots[] {
  const matrix = matrixOn(trial);
  if (!matrix) return [];
  const pictures = new Map<string, Dots>();
  const changes = litChanges([matrix]);
  for (
    let ms = FIRST_SCAN_MS;
    trial.spent < BUDGET && pictures.size < MAX_PICTURES;
    ms = SAMPLE_MS
  ) {
    trial.run(ms);
    if (changes.check()) continue;
    const { width, height } = matrix.screen();
    const pixels = litDots([matrix]);
    if (pixels.includes(1)) pictures.set(String(pixels), { width, height, pixels });
  }
  return [...pictures.values()];
}

function bitmapOf({ width, height, pixels }: Dots, view: View): DotRows {
  const layout = matrixLayout(width, height, (x, y) => [pixels[y * width + x]]);
  return oriented(layout, { ...view, invert: false }).map((row) => row.flat());
}

/** Each is in two fonts, since fonts differ in their bars and serifs. */
function capitalShapes(): GlyphShape[] {
  const tall = narrowFont();
  return [...CHARACTERS].flatMap((character) => {
    const at = TALL_ROWS * character.charCodeAt(0);
    return [characterRom(character), tall.subarray(at, at + TALL_ROWS)].map((rows) =>
      shapeOf(bitmapOfBytes(rows)),
    );
  });
}

function bitmapOfBytes(rows: Uint8Array): DotRows {
  return Array.from(rows, (row) => Array.from({ length: 8 }, (_, x) => (row >> (7 - x)) & 1));
}

/** The stretches of a picture that blank rows and then blank columns part, if shaped like characters. */
function glyphsIn(bitmap: DotRows): DotRows[] {
  const stretches = (inUse: readonly boolean[]): [number, number][] =>
    [...inUse.map(Number).join('').matchAll(/1+/g)].map(({ index, 0: { length } }) => [
      index,
      index + length,
    ]);
  return stretches(bitmap.map((row) => row.includes(1)))
    .map((rows) => bitmap.slice(...rows))
    .flatMap((line) =>
      stretches(line[0].map((_, x) => line.some((row) => row[x]))).map((columns) =>
        line.map((row) => row.slice(...columns)).filter((row) => row.includes(1)),
      ),
    )
    .filter(({ length, 0: { length: width } }) => length >= 5 && width >= 3 && width <= length);
}
