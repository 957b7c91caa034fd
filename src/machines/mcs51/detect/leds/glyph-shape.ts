/** Compares characters from different fonts, whatever their size and weight. */

/** Rows of dots, with 1 for lit. */
export type DotRows = readonly (readonly number[])[];

export interface GlyphShape {
  /** The share that is lit of each cell of a small grid over the character. */
  readonly cells: readonly number[];
  /** Its pieces less its holes, which tells an A from an upturned U in any font. */
  readonly eulerNumber: number;
}

const [COLUMNS, ROWS] = [5, 7];
/** Fonts put their bars at different heights, so this much of a cell counts above and below it. */
const BLUR = 0.3;

export function shapeOf(bitmap: DotRows): GlyphShape {
  const dots = bitmap.flatMap((row, y) => row.flatMap((dot, x) => (dot ? [[x, y]] : [])));
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const places = dots.map((dot) => dot[axis]);
    return [Math.min(...places), Math.max(...places) - Math.min(...places) + 1];
  });
  const lit = new Array<number>(COLUMNS * ROWS).fill(0);
  for (let y = 0; y < height * ROWS; y++) {
    for (let x = 0; x < width * COLUMNS; x++) {
      const dot = bitmap[top + Math.floor(y / ROWS)][left + Math.floor(x / COLUMNS)];
      lit[Math.floor(y / height) * COLUMNS + Math.floor(x / width)] += dot;
    }
  }
  const cells = lit.map(
    (own, i) => own + BLUR * ((lit[i - COLUMNS] ?? own) + (lit[i + COLUMNS] ?? own)),
  );
  return { cells, eulerNumber: eulerNumberOf(bitmap) };
}

/** Up to 1, for the same shape. */
export function likeness(a: GlyphShape, b: GlyphShape): number {
  if (a.eulerNumber !== b.eulerNumber) return 0;
  const spread = Math.sqrt(covariance(a.cells, a.cells) * covariance(b.cells, b.cells));
  return covariance(a.cells, b.cells) / spread || 0;
}

/** By Gray's method, which counts the corners in each square of four dots. */
function eulerNumberOf(bitmap: DotRows): number {
  let corners = 0;
  for (let y = -1; y < bitmap.length; y++) {
    for (let x = -1; x < bitmap[0].length; x++) {
      const [a, b, c, d] = [0, 1, 2, 3].map((i) => bitmap[y + (i >> 1)]?.[x + (i & 1)] ?? 0);
      corners += [0, 1, a === d ? -2 : 0, -1, 0][a + b + c + d];
    }
  }
  return corners / 4;
}

function covariance(a: readonly number[], b: readonly number[]): number {
  const mean = (values: readonly number[]): number =>
    values.reduce((sum, value) => sum + value) / values.length;
  return mean(a.map((value, i) => value * b[i])) - mean(a) * mean(b);
}
