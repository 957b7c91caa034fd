import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { BitmapMode } from '../board/keyboard-board.ts';
import { callChain, placeOf } from '../image.ts';
import { hex } from '../layout.ts';
import type { BitmapClues } from './bitmap.ts';

/** Warns if, in the trial, an instruction that draws also stored over a variable. */
export function overlapWarnings(
  { flow, trial, variables }: Pick<BitmapClues, 'flow' | 'trial' | 'variables'>,
  { base, columns, rows }: BitmapMode,
): Diagnostic[] {
  const end = base + 4 * columns * rows;
  const onDisplay = (address: number): boolean => address >= base && address < end;
  const isPicture = (address: number): boolean => onDisplay(address) && !variables.at(address);
  for (const [pc, { lowest, highest, variable }] of trial.storeRanges) {
    const symbol = variable !== undefined && onDisplay(variable) && variables.at(variable);
    const place = placeOf(flow.image, pc);
    if (!symbol || !place || !(isPicture(lowest) || isPicture(highest))) continue;
    const { file, line } = callChain(place)[0];
    const room = end - flow.image.layout.staticBase;
    return [
      {
        severity: 'warning',
        message:
          `The Bitmap Display reaches from ${hex(base)} into .data, ` +
          `so drawing here overwrites "${symbol.name}".`,
        remedy: `Begin .data with ".space ${room}", or move the display to the heap (0x10040000).`,
        file,
        line,
      },
    ];
  }
  return [];
}
