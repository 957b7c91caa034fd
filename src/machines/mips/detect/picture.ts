/** Works out the Bitmap Display's base and size from what a trial run stored. */
import { GP } from '../registers.ts';
import { type FlowGraph, immediate, isStore } from './flow.ts';
import { BASES } from './stated-settings.ts';
import type { Trial } from './trial.ts';
import type { Variables } from './variables.ts';

const SIDES = [8, 16, 32, 64, 128, 256, 512, 1024];
const FEWEST_UNITS = 4;
const GAP = 2048;
const SBRK = 9;
/** The share of the edges found at half a width that is subtracted from the edges at that width. */
const HALF_WIDTH_SHARE = 0.5;
/**
 * The penalty for assuming that a program clears past its display. It allows a clear of twice the
 * square size, but not of four times.
 */
const OVERRUN_PENALTY = 1;
const CLOSE_SCORE = 0.5;

/** The words from a base upwards, with variables left out. */
export interface StoredPicture {
  readonly base: number;
  readonly stored: Uint8Array;
  readonly values: Uint32Array;
}

export function pictureAt(base: number, trial: Trial, variables: Variables): StoredPicture {
  if (base >= BASES.mmio) {
    const [stored, values] = [new Uint8Array(0x4000), new Uint32Array(0x4000)];
    for (const [offset, { size, value }] of trial.devices.stores) {
      if (size === 4) [stored[offset / 4], values[offset / 4]] = [1, value];
    }
    return { base, stored, values };
  }
  const first = (base - BASES.global) / 4;
  const end = (endOfPicture(base, trial, variables) - BASES.global) / 4;
  const stored = trial.stored.slice(first, end);
  const values = trial.values.subarray(first, end);
  for (let i = 0; i < stored.length; i++) {
    const isPointer = values[i] >>> 22 === BASES.global >>> 22;
    if (stored[i] && (isPointer || variables.at(base + 4 * i))) stored[i] = 0;
  }
  return { base, stored, values };
}

/** Stores beyond the space set aside for it, or in a later segment after a gap, are other data. */
function endOfPicture(base: number, { stored }: Trial, variables: Variables): number {
  const gapBefore = (address: number): boolean => {
    const word = (address - BASES.global) / 4;
    return address > base && !stored.subarray(word - GAP, word).some(Boolean);
  };
  const end = [BASES.static, BASES.heap].find(gapBefore) ?? BASES.global + 4 * stored.length;
  return Math.min(end, variables.endOfSpaceAt(base) ?? end);
}

/** The colours in the first `units` of a picture. Small numbers are seldom colours. */
export function coloursIn({ stored, values }: StoredPicture, units: number): number[] {
  const colours: number[] = [];
  for (let i = 0; i < Math.min(units, stored.length); i++) {
    if (stored[i] && (values[i] & 0xffffff) >= 0x80) colours.push(values[i]);
  }
  return colours;
}

/** The lowest base that the program names and stores colours just above. */
export function findPicture(
  flow: FlowGraph,
  trial: Trial,
  variables: Variables,
): StoredPicture | undefined {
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
  const marks = foregroundMask(picture, extent);
  const drawn = isFull && marks.includes(1) ? extentOf(marks) : extent;
  const edges = SIDES.map((columns) => verticalEdges(picture, extent, columns));
  const strides = SIDES.map((columns) => strideUses(flow, columns));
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
    // A program may clear far more than its display, as when it counts bytes for words.
    const short = Math.max(columns, rowsFor(drawn));
    const whole = sized(rowsFor(extent), 0);
    return short < rowsFor(extent) ? [whole, sized(short, OVERRUN_PENALTY)] : [whole];
  });
  const [best] = sizes.sort((a, b) => b.score - a.score);
  return sizes
    .filter(({ score }) => score > best.score - CLOSE_SCORE)
    .map(({ columns, rows }) => ({ columns, rows }));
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

/** The instructions that step by one row of this width, or multiply by it. */
function strideUses(flow: FlowGraph, columns: number): number {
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
