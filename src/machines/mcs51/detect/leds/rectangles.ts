/**
 * Finds a matrix on ports that is drawn a rectangle at a time: several rows and columns are lit
 * together, and both are switched off before the next.
 */
import { range } from '../../board/pins.ts';
import type { LedGrid } from '../../parts/leds/wiring.ts';
import type { FoundGrid } from './activity.ts';
import type { ScanContext } from './data-lines.ts';
import { LONGEST_SCAN } from './scans.ts';
import type { Group } from './waveform.ts';

const MIN_RECTANGLES = 3;
const MIN_DRAWN = 100;

export function findRectangles({ waveform, chips, inputs }: ScanContext): FoundGrid | undefined {
  const ports = waveform.groups.filter(
    ({ line, free, tally }) => free === 0xff && tally.size > 1 && !((inputs >> line) & 0xff),
  );
  for (const rows of ports) {
    const columns = ports.filter((port) => port !== rows);
    for (const activeHigh of columns.length > 0 ? [false, true] : []) {
      if (!drawsRectangles(rows, columns, activeHigh ? 0 : 0xff, waveform.starts)) continue;
      const linesOf = ({ line }: Group, level: boolean): LedGrid['rows'] =>
        range(line, line + 7).map((each) => ({ line: each, activeHigh: level }));
      const grid = {
        rows: linesOf(rows, activeHigh),
        columns: columns.flatMap((port) => linesOf(port, !activeHigh)),
      };
      return { chips, grid, evidence: 'the same groups of dots are lit over and over' };
    }
  }
  return undefined;
}

/** The columns are off at the opposite level to the rows, as they are at an LED's other end. */
function drawsRectangles(
  rows: Group,
  columns: readonly Group[],
  rowsOff: number,
  starts: readonly number[],
): boolean {
  const drawnAt = new Map<string, number>();
  let [drawn, redrawn] = [0, 0];
  let wasOff = false;
  for (let state = 0; state < starts.length; state++) {
    const hasRows = rows.values[state] !== rowsOff;
    const hasColumns = columns.some(({ values }) => values[state] !== (rowsOff ^ 0xff));
    if (hasRows !== hasColumns) continue;
    if (hasRows) {
      const rectangle = String([rows, ...columns].map(({ values }) => values[state]));
      const since = starts[state] - (drawnAt.get(rectangle) ?? Number.NEGATIVE_INFINITY);
      drawnAt.set(rectangle, starts[state]);
      drawn++;
      if (wasOff && since < LONGEST_SCAN) redrawn++;
    }
    wasOff = !hasRows;
  }
  return drawnAt.size >= MIN_RECTANGLES && drawn >= MIN_DRAWN && redrawn > 0.8 * drawn;
}
