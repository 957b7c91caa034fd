/** Puts what was found of a board's LEDs into settings. */
import type { Detected, Detections } from '../../../../core/settings.ts';
import type { KnownBoard } from '../../board/known-boards.ts';
import { chipPinsText } from '../../parts/leds/chip-text.ts';
import { chipOf, ledLinesName, OUTPUTS, outputLine } from '../../parts/leds/lines.ts';
import type { LedLine } from '../../parts/leds/logic.ts';
import type { FoundGrid, LedActivity } from './activity.ts';

export function describeLeds(
  { matrix, digits, max7219 }: LedActivity,
  board?: KnownBoard,
): Detections {
  const found: Record<string, Detected> = { ...max7219?.settings };
  /** The chips that have LEDs on them, numbered afresh after any that the board has. */
  const chips = Object.entries(board?.values ?? {})
    .filter(([name]) => /^u\d$/.test(name))
    .map(([name, value]) => {
      found[name] = { value, evidence: `as on the ${board?.title}` };
      return value;
    });
  if (board) found.board = { value: board.name, evidence: 'from the pins of its LEDs' };
  const kinds = new Set([matrix && 'matrix', digits && 'digits', max7219?.shows].filter(Boolean));
  if (kinds.size > 0) {
    const evidence = (matrix ?? digits ?? max7219?.settings.max7219)?.evidence ?? '';
    found.leds = { value: kinds.size > 1 ? 'both' : String([...kinds][0]), evidence };
  }
  const note = (from: FoundGrid, name: string, level: string, lines: readonly LedLine[]): void => {
    const { evidence } = from;
    if (lines.length === 0) {
      if (name === 'digits') found.digits = { value: 'none', evidence: 'they are not scanned' };
      return;
    }
    const renumbered = lines.map(({ line }) => {
      const chip = from.chips[chipOf(line)];
      if (!chip) return line;
      const value = `${chip.kind} ${chipPinsText(chip)}`;
      if (!chips.includes(value)) found[`u${chips.push(value)}`] = { value, evidence };
      return outputLine(chips.indexOf(value) + 1, line % OUTPUTS);
    });
    found[name] = { value: ledLinesName(renumbered), evidence };
    found[level] = { value: lines[0].activeHigh ? 'high' : 'low', evidence };
  };
  if (matrix) {
    const { rows, columns, colours = 1 } = matrix.grid;
    const width = columns.length / colours;
    note(matrix, 'matrix_rows', 'row_level', rows);
    note(matrix, 'matrix_columns', 'column_level', columns.slice(0, width));
    note(matrix, 'green_columns', 'column_level', columns.slice(width));
  }
  if (digits) {
    note(digits, 'digits', 'digit_level', digits.grid.rows);
    note(digits, 'segments', 'segment_level', digits.grid.columns);
  }
  return found;
}
