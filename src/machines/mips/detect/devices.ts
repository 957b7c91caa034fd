/** Which devices an assembled program drives, and with which keys. */

import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Detected } from '../../../core/settings.ts';
import { type KeyUse, leavesGame } from '../../../devices/input/key-labels.ts';
import type { MipsDisplayName } from '../board/index.ts';
import type { BitmapMode } from '../board/keyboard-board.ts';
import { directoryOf } from '../find-file.ts';
import type { MipsImage } from '../image.ts';
import { type BitmapFinding, findBitmap, mayDraw } from './bitmap.ts';
import { findLeds, findText, touchesDevices } from './display.ts';
import type { FlowGraph } from './flow.ts';
import { findKeys } from './keys.ts';
import type { Outlines } from './outline.ts';
import { overlapWarnings } from './overlap.ts';
import { BASES } from './stated-settings.ts';
import { runTrial } from './trial.ts';
import { Variables } from './variables.ts';

const ANY_GAME_KEYS = [...' 1dsaw\n'].map((key) => key.charCodeAt(0));

export interface Devices {
  readonly display?: Detected<MipsDisplayName>;
  readonly bitmap?: BitmapFinding;
  readonly keys: readonly KeyUse[];
  warnings(mode: BitmapMode): Diagnostic[];
}

/** `image` is the flow's, starting where it should. `wantsBitmap` says that the user chose it. */
export function findDevices(
  outlines: Outlines,
  { flow, image, entry }: { flow: FlowGraph; image: MipsImage; entry: string },
  wantsBitmap: boolean,
): Devices {
  const files = [...new Set([entry, ...image.sources.keys()])].map((path) => outlines.of(path));
  const { devices } = image.dialect;
  if (!wantsBitmap && !touchesDevices(flow) && (devices === 'text' || !mayDraw(flow, files))) {
    return { keys: [], warnings: () => [] };
  }
  const keys = findKeys(flow, outlines);
  const played = new Set(keys.filter((use) => !leavesGame(use)).map(({ code }) => code));
  const variables = new Variables(image);
  const trial = runTrial({
    flow,
    image,
    folder: outlines.folder,
    directory: directoryOf(entry),
    keyCodes: [...played, ...ANY_GAME_KEYS],
    isVariable: (address) => variables.at(address) !== undefined,
  });
  const clues = { flow, files, trial, variables, readmes: () => outlines.readmes(entry) };
  const leds = devices === 'mars' ? findLeds(flow, trial.devices, keys) : undefined;
  // The tool's bases exist in the default layout alone.
  const bitmap = image.layout.compact ? undefined : findBitmap(clues);
  const drawn =
    devices !== 'text' &&
    bitmap?.evidence &&
    ({ value: 'bitmap', evidence: bitmap.evidence } as const);
  const display =
    (bitmap?.base.value === BASES.mmio && drawn) || leds || drawn || findText(flow, trial.devices);
  const stale = bitmap?.disagreement ? [bitmap.disagreement] : [];
  return { display, bitmap, keys, warnings: (mode) => [...stale, ...overlapWarnings(clues, mode)] };
}
