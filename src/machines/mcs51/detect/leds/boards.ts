/** Recognises teaching boards, which tell what activity cannot: where the top and the left are. */
import { KNOWN_BOARDS, type KnownBoard } from '../../board/known-boards.ts';
import { maskOf, parseLines } from '../../board/pins.ts';
import { chipOf } from '../../parts/leds/lines.ts';
import type { LedLine } from '../../parts/leds/logic.ts';
import { gridLines, type LedKind, ledWiringOf } from '../../parts/leds/wiring.ts';
import { COMPUTED, type CodeScan, readPins, writtenPins } from '../code-scan.ts';
import type { FoundGrid, LedActivity } from './activity.ts';
import type { Font } from './fonts.ts';

export interface BoardClues {
  readonly scan: CodeScan;
  readonly fonts: readonly Font[];
  /** The pins that moved. */
  readonly driven: number;
  /** The pins that no other part has. */
  readonly free: number;
}

/** Finds a board whose LEDs the firmware uses, and puts those in place of what was seen. */
export function onKnownBoard(
  seen: LedActivity,
  clues: BoardClues,
): (LedActivity & { board: KnownBoard }) | undefined {
  for (const board of KNOWN_BOARDS) {
    if (board.registers?.some((address) => !clues.scan.registers.has(address))) continue;
    const wiring = ledWiringOf({ ...board.values, leds: 'both' });
    // On a board with no matrix, a scan that spells no numerals is still on its digits.
    const found = wiring.matrix || seen.digits ? seen : { digits: seen.matrix };
    const [matrix, digits] = (['matrix', 'digits'] as const).map((kind) => {
      const grid = wiring[kind];
      if (!grid) return undefined;
      const own = { chips: wiring.chips, grid, evidence: `as on the ${board.title}` };
      const other = found[kind];
      const fits = other
        ? agrees(other, own, clues)
        : !seen.max7219 && isInCode(board, kind, own, clues);
      return fits ? own : undefined;
    });
    if (!matrix && !digits) continue;
    return { ...found, ...(matrix && { matrix }), ...(digits && { digits }), board };
  }
  return undefined;
}

/** The pins that decide a display's lines. */
function pinsBehind(found: FoundGrid): number {
  const behind = ({ line }: LedLine): number[] =>
    chipOf(line) ? Object.values(found.chips[chipOf(line)]?.pins ?? {}).flat() : [line];
  return maskOf(gridLines(found.grid).flatMap(behind));
}

function longestChain({ chips }: FoundGrid): number {
  return Math.max(1, ...chips.map((chip) => chip?.chips ?? 1));
}

function agrees(found: FoundGrid, own: FoundGrid, { scan, driven }: BoardClues): boolean {
  const [seen, expected] = [pinsBehind(found), pinsBehind(own)];
  const written = maskOf([...scan.bitWrites.values()]) | writtenPins(scan) | driven;
  // A digit that seems not to be scanned may be the only one in use, if its selects were set.
  const isScanned = found.grid.rows.length > 0;
  const selects = expected & ~seen;
  if (!isScanned && (!(selects & driven) || selects & readPins(scan))) return false;
  const size = ({ grid }: FoundGrid): number => grid.rows.length * grid.columns.length;
  // A scan that leaves out dark lines shows too little to doubt the board's levels.
  const isOwn = ({ line, activeHigh }: LedLine): boolean =>
    chipOf(line) > 0 ||
    gridLines(own.grid).some(
      (each) =>
        each.line === line && (each.activeHigh === activeHigh || (isScanned && !found.isFirm)),
    );
  const hasSamePins = (seen & ~expected) === 0 && (expected & ~written) === 0;
  const isAsLong = longestChain(own) === 1 || longestChain(found) === longestChain(own);
  return hasSamePins && isAsLong && size(found) <= size(own) && gridLines(found.grid).every(isOwn);
}

/** For a display that stays dark until a key is pressed, or that shares its port with an LCD. */
function isInCode(
  { knownByCode }: KnownBoard,
  kind: LedKind,
  own: FoundGrid,
  { scan, fonts, free }: BoardClues,
): boolean {
  const unread = knownByCode?.[kind];
  if (!unread) return false;
  const written = (scan.outputs & free) | (scan.constants[0].has(COMPUTED) ? 0xff : 0);
  const hasFont = fonts.some(({ activeHigh }) => activeHigh === own.grid.columns[0].activeHigh);
  return (
    !(pinsBehind(own) & ~written) &&
    !(readPins(scan) & maskOf(parseLines(unread))) &&
    (kind === 'matrix' || hasFont)
  );
}
