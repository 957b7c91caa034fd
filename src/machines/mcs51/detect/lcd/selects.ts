/** Finds a KS0108's two selects, the level that selects, and which half is the left. */
import { SET_COLUMN, SET_PAGE } from '../../../../devices/displays/ks0108.ts';
import { isHigh, NONE } from '../../board/pins.ts';
import type { LcdWiring } from '../../parts/lcd/wiring.ts';
import type { PinWrite } from '../code-scan.ts';
import { best, type DisplayWrite } from './signatures.ts';

/** The levels of a pair of lines, as bit 0 and bit 1. */
const [BOTH_LOW, FIRST_HIGH, SECOND_HIGH, BOTH_HIGH] = [0, 1, 2, 3];

export type Pair = readonly [number, number];

/** The likeliest two of `lines`. The second is NONE where one line seems to serve both halves. */
export function findSelects(
  transfers: readonly DisplayWrite[],
  lines: readonly number[],
  e: number,
  code: readonly PinWrite[],
): Pair | undefined {
  // A select is set before an address, and seldom in the middle of data.
  const moments = transfers.filter((each, i) => !each.isData || !transfers[i - 1]?.isData);
  const changes = (line: number, all: readonly DisplayWrite[]): number =>
    all.filter((each, i) => i > 0 && levelOf(line, each) !== levelOf(line, all[i - 1])).length;
  const moving = lines.filter((line) => changes(line, moments) > 0);
  const calm = (line: number): number =>
    moving.includes(line) ? changes(line, moments) / changes(line, transfers) : 0;
  const plausible = lines.filter(
    (line) =>
      moving.includes(line) || !levelOf(line, moments[0]) || code.some(({ pin }) => pin === line),
  );

  const pairs = plausible.flatMap((a, i) =>
    plausible.slice(i + 1).map((b) => {
      const seen = new Set(moments.map((each) => stateOf([a, b], each)));
      const written = statesInCode([a, b], code);
      const hasBoth = (states: Set<number>): number =>
        Number(states.has(FIRST_HIGH) && states.has(SECOND_HIGH));
      const proof =
        3 * hasBoth(seen) + 2 * hasBoth(written) + Number(moving.includes(a) && moving.includes(b));
      const near = Number(b - a === 1) + Number(a >> 3 === e >> 3 && b >> 3 === e >> 3) / 2;
      const hints =
        Number(written.size > 0) + near + (calm(a) + calm(b)) / 2 - Number(seen.size === 4);
      const isUsed = seen.size > 1 || !seen.has(BOTH_HIGH);
      return { pair: [a, b] as const, proof, score: isUsed ? proof + hints : 0 };
    }),
  );
  const top = best(pairs);
  if (top && top.proof > 0 && top.score >= 2) return top.pair;
  const lone = best(moving.map((line) => ({ line, score: calm(line) * changes(line, moments) })));
  if (lone && (lone.score >= 3 || plausible.length === 1)) return [lone.line, NONE];
  return top && top.score >= 2.5 ? top.pair : undefined;
}

/** The level at which both are driven to write to both halves, as when clearing the screen. */
export function findLevel(transfers: readonly DisplayWrite[], pair: Pair): LcdWiring['select'] {
  if (pair.includes(NONE)) return 'unknown';
  const count = (state: number, isData: boolean): number =>
    transfers.filter((each) => each.isData === isData && stateOf(pair, each) === state).length;
  // Nobody means to draw the whole picture twice, so these were never raised.
  const isIdle = transfers.every((each) => stateOf(pair, each) === BOTH_LOW);
  if (isIdle && new Set(transfers.map((each) => each.isData && each.byte)).size > 3) return 'high';
  for (const isData of [true, false]) {
    const [low, high] = [count(BOTH_LOW, isData), count(BOTH_HIGH, isData)];
    // Pins are high after reset, so a low level is more likely to be deliberate.
    if (low + high > 0) return low > 0 && (!isData || low >= high) ? 'low' : 'high';
  }
  return 'unknown';
}

/** Whether the first line is high for the left half. It is sure if drawing runs over the seam. */
export function findLeft(
  transfers: readonly DisplayWrite[],
  pair: Pair,
): { firstIsHigh: boolean; isSure: boolean } {
  const halves = [0, 1, 2, 3].map(() => ({ page: 0, column: 0, began: 0 }));
  let first: number | undefined;
  let previous: number | undefined;
  let votes = 0;
  for (const transfer of transfers) {
    const state = stateOf(pair, transfer);
    const isOneHalf = state === FIRST_HIGH || state === SECOND_HIGH;
    const { isData, byte } = transfer;
    if (isOneHalf) first ??= state;
    if (!isData) {
      for (const half of isOneHalf ? [halves[state]] : halves) {
        if ((byte & ~7) === SET_PAGE) half.page = byte & 7;
        if ((byte & ~63) === SET_COLUMN) half.column = half.began = byte & 63;
      }
    } else if (isOneHalf) {
      const [from, to] = [halves[previous ?? state], halves[state]];
      const runsOver = from.began > 0 && from.column === 64 && to.column === 0;
      if (runsOver && from !== to && from.page === to.page) votes += state === SECOND_HIGH ? 1 : -1;
      to.column++;
      previous = state;
    }
  }
  return { firstIsHigh: votes === 0 ? first !== SECOND_HIGH : votes > 0, isSure: votes !== 0 };
}

function levelOf(line: number, { levels, address }: DisplayWrite): boolean {
  return isHigh(line, levels, address);
}

function stateOf([a, b]: Pair, transfer: DisplayWrite): number {
  const first = levelOf(a, transfer);
  return Number(first) + 2 * Number(b === NONE ? !first : levelOf(b, transfer));
}

/** The states that the pair is put in by two instructions in a row. */
export function statesInCode([a, b]: Pair, code: readonly PinWrite[]): Set<number> {
  const states = new Set<number>();
  for (let i = 1; i < code.length; i++) {
    const both = [code[i - 1], code[i]];
    const [first, second] = [a, b].map((line) => both.find(({ pin }) => pin === line));
    if (!first || !second || code[i].address - code[i - 1].address > 3) continue;
    states.add(Number(first.high) + 2 * Number(second.high));
  }
  return states;
}
