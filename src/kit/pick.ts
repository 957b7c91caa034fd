import type { Random } from '../core/random.ts';

/**
 * Chooses evenly among the cells, from `from` up to `to`, that hold `value`. It takes one random
 * number, or takes none and returns -1 if there is no such cell.
 */
export function pickCell(
  random: Random,
  cells: Uint8Array,
  value: number,
  from = 0,
  to: number = cells.length,
): number {
  let count = 0;
  for (let cell = from; cell < to; cell++) if (cells[cell] === value) count++;
  if (count === 0) return -1;
  let skip = random.below(count);
  for (let cell = from; ; cell++) if (cells[cell] === value && skip-- === 0) return cell;
}
