/** Finds LED displays from what firmware does with its pins. */

import { maskOf, range } from '../../board/pins.ts';
import { chipOf, LOGIC_CHIPS } from '../../parts/leds/lines.ts';
import type { LogicChip } from '../../parts/leds/logic-chips.ts';
import { gridLines, type LedGrid } from '../../parts/leds/wiring.ts';
import { COMPUTED, type CodeScan, readPins, writtenPins } from '../code-scan.ts';
import type { Trace } from '../pin-recorder.ts';
import { blankPorts, type ScanContext } from './data-lines.ts';
import { type Font, legibility, tellingNumerals, USUAL_FONTS } from './fonts.ts';
import { type Grids, gridsFor, segmentLines } from './grids.ts';
import { findLampTest } from './lamp-test.ts';
import { findLatches } from './latches.ts';
import { type FoundMax7219, findMax7219 } from './max7219.ts';
import { findRectangles } from './rectangles.ts';
import { findScans } from './scans.ts';
import { busPins, chipsOn, findShiftBuses } from './shift-registers.ts';
import { waveformOf } from './waveform.ts';

/** One display, with the chips that its lines are numbered by. */
export interface FoundGrid {
  readonly chips: Grids['chips'];
  readonly grid: LedGrid & { readonly colours?: number };
  readonly evidence: string;
  /** Its lines were all seen, in a regular scan of a picture. */
  readonly isFirm?: boolean;
}

export interface LedActivity {
  readonly matrix?: FoundGrid;
  readonly digits?: FoundGrid;
  readonly max7219?: FoundMax7219;
}

const SEEN = 'from port activity';
const MAX_SCANS_TRIED = 6;

/** `free` has the pins that no other part has. */
export function findLedActivity(
  trace: Trace,
  scan: CodeScan,
  fonts: readonly Font[],
  free: number,
): LedActivity {
  const buses = findShiftBuses(trace, scan, free);
  for (const bus of buses) {
    const max7219 = findMax7219(trace, bus);
    if (max7219) return { ...findLedActivity(trace, scan, fonts, free & ~busPins(bus)), max7219 };
  }
  const latches = findLatches(trace, free);
  const shifting = buses.flatMap(chipsOn);
  const read = trace.reads.reduce((mask, pins) => mask | pins, 0);
  const [inputs, outputs] = [readPins(scan) & read, writtenPins(scan)];
  const computed = maskOf(range(0, 31).filter((pin) => scan.constants[pin >> 3].has(COMPUTED)));
  // What looks like a chip may be lines that are set one at a time, so those are tried too.
  const guesses: LogicChip[][] = [shifting, latches].filter(
    ({ length }) => length > 0 && length < LOGIC_CHIPS,
  );
  for (const guess of [...guesses, []]) {
    const chips = [undefined, ...guess];
    const waveform = waveformOf(trace, chips, free);
    const context = {
      waveform,
      chips,
      scans: findScans(waveform),
      fonts,
      inputs,
      outputs,
      computed,
    };
    // While a chain is being loaded, its numerals pass along the outputs much as a scan would.
    const whole = unscannedDigits(context, undefined);
    const outputLines = 8 * guess.reduce((bytes, chip) => bytes + chip.chips, 0);
    if (whole?.grid.columns.length === outputLines) return { digits: whole };
    const found = scanned(context);
    const digits = found.digits ?? unscannedDigits(context, found.matrix?.grid);
    if (found.matrix || digits) return { ...found, digits };
    const matrix =
      guess.length > 0
        ? findLampTest(context, maskOf([...scan.bitWrites.values()]))
        : findRectangles(context);
    if (matrix) return { matrix };
  }
  return {};
}

function scanned(context: ScanContext): LedActivity {
  let found: LedActivity = {};
  const used = new Set<number>();
  for (const scan of context.scans.slice(0, MAX_SCANS_TRIED)) {
    // Half of a longer scan must not take the other half for its picture.
    const isPart = context.scans.some(
      ({ order, lines, score, regularity }) =>
        score > scan.score &&
        regularity > 0.9 &&
        order.length > scan.order.length &&
        scan.lines.every((line) => lines.includes(line)),
    );
    const grids = !isPart && !scan.lines.some((line) => used.has(line)) && gridsFor(scan, context);
    if (!grids) continue;
    const { chips, matrix, digits } = grids;
    // A blank picture is weak evidence, and the lines of another scan are none.
    const isScanned = (line: number): boolean =>
      context.scans.some(
        (other) => other.order.length > 2 && other.regularity > 0.9 && other.lines.includes(line),
      );
    const columns = (matrix ?? digits)?.columns ?? [];
    if (!grids.hasDrawn && (used.size > 0 || columns.some(({ line }) => isScanned(line)))) continue;
    const about = (grid: LedGrid): FoundGrid => {
      const isFirm =
        scan.regularity > 0.9 && scan.order.length >= grid.rows.length && grids.hasDrawn;
      return { chips, grid, evidence: SEEN, isFirm };
    };
    found = {
      ...(matrix && { matrix: about(matrix) }),
      ...(digits && { digits: about(digits) }),
      ...found,
    };
    for (const line of [...scan.lines, ...[matrix, digits].flatMap(linesOf)]) used.add(line);
  }
  return found;
}

function linesOf(grid: LedGrid | null | undefined): number[] {
  return gridLines(grid).map(({ line }) => line);
}

/** Digits that are not scanned have eight lines each, which hold nothing but numerals. */
function unscannedDigits(context: ScanContext, matrix: LedGrid | undefined): FoundGrid | undefined {
  const { waveform, chips, fonts, inputs, outputs, computed } = context;
  const taken = linesOf(matrix);
  const groups = waveform.groups.filter(({ line, free }) => {
    const isOutput = chipOf(line) > 0 || (((outputs & ~inputs) >> line) & 0x7f) === 0x7f;
    return free === 0xff && isOutput && !taken.some((each) => each >> 3 === line >> 3);
  });
  for (const font of [...fonts, ...USUAL_FONTS]) {
    const shown = groups.filter(({ tally }) => legibility(font, tally) > 0.95);
    const isSure = shown.some(({ line, tally }) => {
      const isFromTable =
        fonts.includes(font) && (chipOf(line) > 0 || ((computed >> line) & 1) === 1);
      return isFromTable || tellingNumerals(font, tally) >= 2;
    });
    if (!isSure) continue;
    const columns = shown.flatMap((group) => segmentLines(group, font));
    return { chips, grid: { rows: [], columns }, evidence: 'they carry numerals' };
  }
  const [port] = fonts.length > 0 && !matrix ? blankPorts(context) : [];
  const evidence = 'the firmware has a table of numerals, and writes this port';
  return port && { chips, grid: { rows: [], columns: segmentLines(port, fonts[0]) }, evidence };
}
