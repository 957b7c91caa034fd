import type { Diagnostic } from '../../core/diagnostic.ts';
import { type Machine, type Status, ticksToMs } from '../../core/machine.ts';
import { cssColour, type Screen, withPalette } from '../../core/screen.ts';
import {
  type SettingInForce,
  type SettingValues,
  valuesOf,
  withoutSettled,
} from '../../core/settings.ts';

/** What `dotcade run --json` prints. */
export interface RunJson {
  readonly status: Status | 'invalid';
  readonly timeMs: number;
  readonly output: string;
  readonly score?: number;
  readonly instructions?: number;
  readonly settings: SettingValues;
  readonly diagnostics: readonly Diagnostic[];
  readonly screen: { width: number; height: number; palette: string[]; rows: number[][] } | null;
}

export function reportRun(machine: Machine, settings: readonly SettingInForce[]): RunJson {
  const screen = machine.screen();
  return {
    status: machine.status,
    timeMs: ticksToMs(machine, machine.now),
    output: machine.output,
    score: machine.standing?.score,
    instructions: machine.instructions ?? undefined,
    settings: valuesOf(settings),
    diagnostics: withoutSettled(machine.diagnostics, settings),
    screen: screen && reportScreen(screen),
  };
}

export function reportInvalid(diagnostics: readonly Diagnostic[]): RunJson {
  return { status: 'invalid', timeMs: 0, output: '', settings: {}, diagnostics, screen: null };
}

function reportScreen(screen: Screen): RunJson['screen'] {
  const { width, height, palette, pixels } = withPalette(screen);
  const rows = Array.from({ length: height }, (_, y) => [
    ...pixels.subarray(y * width, (y + 1) * width),
  ]);
  return { width, height, palette: palette.map(cssColour), rows };
}
