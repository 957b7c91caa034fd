import type { Scoreboard } from '../../kit/index.ts';
import type { BlocksRules } from './rules.ts';
import { COLUMNS, FULL_ROW, placed } from './well.ts';

/** What a cell of the well can show. The ghost is where the piece would land. */
export const EMPTY = 0;
export const GHOST = 1;
export const SETTLED = 2;
export const SOLID = 3;

/** Full rows are wiped from the middle outwards, a cell each way at a time. */
export const WIPE_STEPS = COLUMNS / 2;
export const NOT_WIPING = -1;

/** All that a picture is made from. */
export interface BlocksViewState {
  readonly rules: BlocksRules;
  readonly standing: Scoreboard;
  readonly wiped: number;
}

/** `landing` is that of the rules, found once for the whole picture. */
export function cellAt(
  { rules, wiped }: BlocksViewState,
  landing: number,
  x: number,
  y: number,
): number {
  const bit = 1 << x;
  const row = rules.well.rows[y];
  if (wiped !== NOT_WIPING) {
    if (row === FULL_ROW) return x >= WIPE_STEPS - wiped && x < WIPE_STEPS + wiped ? EMPTY : SOLID;
    return row & bit ? SETTLED : EMPTY;
  }
  if (placed(rules.shape, y - rules.y, rules.x) & bit) return SOLID;
  if (row & bit) return SETTLED;
  return placed(rules.shape, y - landing, rules.x) & bit ? GHOST : EMPTY;
}
