/** Works out the Bitmap Display's base and size from what a trial run stored. */
import { GP } from '../registers.ts';
import { type Flow, immediate, isStore } from './flow.ts';
import { BASES } from './stated.ts';
import type { Trial } from './trial.ts';
import type { Variables } from './variables.ts';

const SIDES = [8, 16, 32, 64, 128, 256, 512, 1024];
const FEWEST_UNITS = 4;
const SBRK = 9;

/** The words from a base upwards, with variables left out. */
export interface Picture {
  readonly base: number;
  readonly counts: Uint8Array;
  readonly values: Uint32Array;
}

export function pictureAt(base: number, trial: Trial, variables: Variables): Picture {
  if (base >= BASES.mmio) {
    const [counts, values] = [new Uint8Array(0x4000), new Uint32Array(0x4000)];
    for (const [offset, { size, value }] of trial.devices.stores) {
      if (size === 4) [counts[offset / 4], values[offset / 4]] = [1, value];
    }
    return { base, counts, values };
  }
  const first = (base - BASES.global) / 4;
  const end = trial.counts.findLastIndex(Boolean) + 1;
  const counts = trial.counts.slice(first, end).map((count, i) => {
    const isPointer = trial.values[first + i] >>> 22 === BASES.global >>> 22;
    return count && !isPointer && !variables.at(base + 4 * i) ? count : 0;
  });
  return { base, counts, values: trial.values.subarray(first, end) };
}

/** The colours in the first `units` of a picture. Small numbers are seldom colours. */
export function coloursIn({ counts, values }: Picture, units: number): number[] {
  const colours: number[] = [];
  for (let i = 0; i < Math.min(units, counts.length); i++) {
    if (counts[i] && (values[i] & 0xffffff) >= 0xff) colours.push(values[i]);
  }
  return colours;
}

/** The lowest base that the program names and stores colours just above. */
export function findPicture(flow: Flow, trial: Trial, variables: Variables): Picture | undefined {
  const holds = (address: number): boolean =>
    flow.steps.some(({ rsValue, rtValue }) => rsValue === address || rtValue === address);
  const named: [number, boolean, number][] = [
    [BASES.global, holds(BASES.global), BASES.gp],
    [BASES.gp, holds(BASES.gp) || flow.steps.some(({ reads }) => reads & (1 << GP)), BASES.static],
    [BASES.static, true, BASES.heap],
    [BASES.heap, holds(BASES.heap) || flow.steps.some(({ v0Value }) => v0Value === SBRK), 2 ** 32],
  ];
  const candidates = named
    .filter(([, isNamed]) => isNamed)
    .map(([base, , next]) => {
      const picture = pictureAt(base, trial, variables);
      return { picture, units: coloursIn(picture, (next - base) / 4).length };
    });
  const most = Math.max(...candidates.map(({ units }) => units));
  return candidates.find(({ units }) => units >= Math.max(FEWEST_UNITS, most / 50))?.picture;
}

/** Weighs each width by the picture's upright edges, the code's strides and the shape it gives. */
export function guessSize(flow: Flow, picture: Picture): { columns: number; rows: number } {
  const extent = extentOf(picture);
  const edges = SIDES.map((columns) => uprightEdges(picture, extent, columns));
  const strides = SIDES.map((columns) => strideUses(flow, columns));
  const sizes = SIDES.map((columns, i) => {
    const rows = SIDES.find((side) => side * columns >= extent) ?? 1024;
    const aspect = Math.log2(columns / rows);
    const score =
      (4 * edges[i]) / (Math.max(...edges) + 8) +
      strides[i] / (Math.max(...strides) + 2) -
      0.2 * aspect ** 2;
    // A picture that stops short is likelier to be unfinished than very flat.
    return { columns, rows: aspect > 1 ? columns / 2 : rows, score };
  });
  const { columns, rows } = sizes.reduce((best, size) => (size.score > best.score ? size : best));
  return { columns, rows };
}

/** How many units are drawn on, not counting a little that spills past a power of two. */
function extentOf({ counts }: Picture): number {
  const drawn = (from: number, to: number): number =>
    counts.subarray(from, to).reduce((sum, count) => sum + Math.sign(count), 0);
  let extent = 2 ** Math.ceil(Math.log2(counts.findLastIndex(Boolean) + 1 || 1));
  while (extent > 64) {
    const half = extent / 2;
    const [near, far] = [drawn(half, half * 1.125), drawn(half * 1.125, extent)];
    if (drawn(0, half) < 8 * (near + far) || far * 200 > drawn(0, half)) break;
    extent = half;
  }
  return extent;
}

/** At the true width, a change from one unit to the next tends to carry on in the row below. */
function uprightEdges({ counts, values }: Picture, extent: number, columns: number): number {
  const colour = (i: number): number => (counts[i] ? values[i] : -1);
  let edges = 0;
  for (let i = 1; i + columns < Math.min(extent, counts.length); i++) {
    if (colour(i) === colour(i - 1)) continue;
    if (colour(i) === colour(i + columns) && colour(i - 1) === colour(i + columns - 1)) edges++;
  }
  return edges;
}

/** The instructions that step by one row of this width, or multiply by it. */
function strideUses(flow: Flow, columns: number): number {
  const stride = 4 * columns;
  const uses = flow.steps.filter((step) => {
    const { op, word, rsValue, rtValue, rs } = step;
    if (op === 'sll') return [columns, stride].includes(1 << ((word >> 6) & 31));
    if (op.startsWith('mul')) return [rsValue, rtValue].some((n) => n === columns || n === stride);
    if (op.startsWith('sub') || op === 'add') return rtValue === stride;
    const steps = (op.startsWith('addi') && rs !== 0) || isStore(step);
    return steps && rs !== 29 && Math.abs(immediate(step)) === stride;
  });
  return uses.length;
}
