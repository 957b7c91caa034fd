/** How a program's settings choose its checks. */
import type { SettingValues } from '../../../core/settings.ts';
import type { MipsWiring } from '../board/index.ts';
import type { MipsImage } from '../image.ts';
import type { Range } from '../layout.ts';
import type { CheckerOptions } from './checker.ts';

/**
 * Checked code runs some hundred times slower than compiled code. So unless all of a run is asked
 * for, only this many instructions are checked, which is the whole of most homework.
 */
export const CHECKED_AT_START = 10_000;
/** A game spends that much on its first picture, and then mostly waits, so it has time to spare. */
const CHECKED_AT_START_OF_GAME = 100_000;

/** `exempt` has the routines that the convention does not bind, or is absent if it is not checked. */
export function checksFor(
  settings: SettingValues,
  { layout }: MipsImage,
  wiring: MipsWiring,
  exempt: ReadonlySet<number> | undefined,
): CheckerOptions | undefined {
  const { warnings = 'start' } = settings;
  const atStart = wiring.display === 'none' ? CHECKED_AT_START : CHECKED_AT_START_OF_GAME;
  if (warnings === 'off' && !exempt) return undefined;
  return {
    mistakes: warnings === 'off' ? undefined : { display: displayMemory(wiring, layout.devices) },
    convention: exempt && { exempt },
    instructions: warnings === 'all' || exempt ? undefined : atStart,
  };
}

function displayMemory({ display, bitmap }: MipsWiring, devices: Range): Range | undefined {
  if (display.startsWith('led')) return devices;
  const { base, columns, rows } = bitmap;
  return display === 'bitmap' ? { start: base, end: base + 4 * columns * rows } : undefined;
}
