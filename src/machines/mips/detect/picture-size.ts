/** Works out a display's size from how a trial run drew on it. */
import { SP } from '../registers.ts';
import { type FlowGraph, type FlowNode, immediate, isStore } from './flow.ts';
import type { StoredPicture } from './picture.ts';

const SIDES = [8, 16, 32, 64, 128, 256, 512, 1024];
/** The share of the edges found at half a width that is subtracted from the edges at that width. */
const HALF_WIDTH_SHARE = 0.5;
/**
 * The penalty for assuming that a program clears past its display. It allows a clear of twice the
 * square size, but not of four times.
 */
const OVERRUN_PENALTY = 1;
const CLOSE_SCORE = 0.5;
/** A drawing with fewer vertical edges than this says too little to overrule anything. */
const FEWEST_EDGES = 40;
const MOST_ODD_WIDTHS = 24;
/** So many untouched units after a filled stretch divide the picture from other data. */
const GAP = 4096;

export interface Grid {
  readonly columns: number;
  readonly rows: number;
}

/**
 * Weighs each width by the picture's vertical edges, the code's strides and the shape it gives.
 * Gives the likeliest size, and then any that fit nearly as well.
 */
export function guessSizes(flow: FlowGraph, picture: StoredPicture): Grid[] {
  const extent = extentOf(picture.stored);
  const isFull = picture.stored.subarray(0, extent).filter(Boolean).length > 0.9 * extent;
  const isDense = !picture.stored.subarray(0, picture.stored.lastIndexOf(1)).includes(0);
  const marks = foregroundMask(picture, extent);
  const drawn = isFull && marks.includes(1) ? extentOf(marks) : extent;
  const edges = SIDES.map((columns) => verticalEdges(picture, extent, columns));
  const widths = flow.steps.map(widthsOf);
  const odd = oddSize(widths.flat(), picture, Math.max(...edges));
  if (odd) return [odd];
  const strides = SIDES.map((columns) => widths.filter((each) => each.includes(columns)).length);
  const sizes = SIDES.flatMap((columns, i) => {
    // A vertical edge at one width is also vertical at twice that width, but not at half of it.
    const own = Math.max(0, edges[i] - HALF_WIDTH_SHARE * (edges[i - 1] ?? 0));
    const evidence = (4 * own) / (Math.max(...edges) + 8) + strides[i] / (Math.max(...strides) + 2);
    const rowsFor = (units: number): number =>
      SIDES.find((side) => side * columns >= units) ?? 1024;
    const sized = (rows: number, penalty: number): Grid & { score: number } => {
      const aspect = Math.log2(columns / rows);
      const score = evidence - penalty - (isFull ? 0.6 : 0.2) * aspect ** 2;
      // A picture that stops short is likelier to be unfinished than very flat.
      return { columns, rows: aspect > 1 ? columns / 2 : rows, score };
    };
    // Buffers may also follow the display, and make it look four times as tall as it is wide.
    if (isDense && rowsFor(drawn) === 4 * columns) return [sized(columns, OVERRUN_PENALTY)];
    // A program may clear far more than its display, as when it counts bytes for words.
    const short = Math.max(columns, rowsFor(drawn));
    const all = sized(rowsFor(extent), 0);
    return short < rowsFor(extent) ? [all, sized(short, OVERRUN_PENALTY)] : [all];
  });
  const [best] = sizes.sort((a, b) => b.score - a.score);
  return sizes
    .filter(({ score }) => score > best.score - CLOSE_SCORE)
    .map(({ columns, rows }) => ({ columns, rows }));
}

/**
 * How a stated size compares with the drawing, whose sizes are `guesses`. It is wrong if the rows
 * clearly line up at another width, or if it shows them side by side.
 */
export function judgeStated(
  picture: StoredPicture,
  { columns }: Grid,
  guesses: readonly Grid[],
): 'fits' | 'doubtful' | 'wrong' {
  if (guesses.length === 0 || guesses.some((guess) => guess.columns === columns)) return 'fits';
  const [drawn] = guesses;
  const [stated, found] = [columns, drawn.columns].map((width) =>
    verticalEdges(picture, picture.stored.length, width),
  );
  if (stated >= found) return 'fits';
  const isClear = found > 2.5 * stated || (columns % drawn.columns === 0 && guesses.length === 1);
  return isClear && found >= FEWEST_EDGES ? 'wrong' : 'doubtful';
}

/** Saturn allows any size. Such a width must be a stride in the code, and line up far better. */
function oddSize(
  widths: readonly number[],
  picture: StoredPicture,
  edgesToBeat: number,
): Grid | undefined {
  const { stored } = picture;
  const [best] = [...new Set(widths)]
    .filter(
      (columns) => columns % 2 === 0 && columns > 8 && columns < 1024 && !SIDES.includes(columns),
    )
    .slice(0, MOST_ODD_WIDTHS)
    .map((columns) => ({ columns, edges: verticalEdges(picture, stored.length, columns) }))
    .sort((a, b) => b.edges - a.edges);
  if (!best || best.edges < Math.max(FEWEST_EDGES, 1.5 * edgesToBeat)) return undefined;
  const hole = stored.indexOf(0);
  const isCut = hole >= SIDES[0] * best.columns && !stored.subarray(hole, hole + GAP).includes(1);
  const units = isCut ? hole : stored.lastIndexOf(1) + 1;
  return { columns: best.columns, rows: Math.min(1024, Math.ceil(units / best.columns)) };
}

/** Flags the units whose colour is not that of the last one, which is taken for the background. */
function foregroundMask({ stored, values }: StoredPicture, extent: number): Uint8Array {
  const background = values[stored.subarray(0, extent).findLastIndex(Boolean)];
  return stored.subarray(0, extent).map((flag, i) => Number(flag && values[i] !== background));
}

/** How many units are drawn on, not counting a little that spills past a power of two. */
function extentOf(stored: Uint8Array): number {
  const drawn = (from: number, to: number): number =>
    stored.subarray(from, to).reduce((sum, flag) => sum + flag, 0);
  let extent = 2 ** Math.ceil(Math.log2(stored.findLastIndex(Boolean) + 1 || 1));
  while (extent > 64) {
    const half = extent / 2;
    const [near, far] = [drawn(half, half * 1.125), drawn(half * 1.125, extent)];
    if (drawn(0, half) < 8 * (near + far) || far * 200 > drawn(0, half)) break;
    extent = half;
  }
  return extent;
}

/** At the true width, a change from one unit to the next tends to carry on in the row below. */
function verticalEdges({ stored, values }: StoredPicture, extent: number, columns: number): number {
  const colour = (i: number): number => (stored[i] ? values[i] : -1);
  let edges = 0;
  for (let i = 1; i + columns < Math.min(extent, stored.length); i++) {
    if (colour(i) === colour(i - 1)) continue;
    const [left, right] = [colour(i + columns - 1), colour(i + columns)];
    if (left !== right) edges++;
    if (left === colour(i - 1) && right === colour(i)) edges++;
  }
  return edges;
}

/** The widths for which an instruction steps by one row, or multiplies by a row. */
function widthsOf(step: FlowNode): number[] {
  const { op, word, rsValue, rtValue, rs } = step;
  const factors = (...numbers: number[]): number[] => numbers.flatMap((n) => [n, n / 4]);
  if (op === 'sll') return factors(1 << ((word >> 6) & 31));
  if (op.startsWith('mul')) return factors(rsValue, rtValue);
  if (op.startsWith('sub') || op === 'add') return [rtValue / 4];
  const steps = (op.startsWith('addi') && rs !== 0) || isStore(step);
  return steps && rs !== SP ? [Math.abs(immediate(step)) / 4] : [];
}
