/**
 * This folder wires a display and a keyboard to a MIPS machine, as MARS's tools and its forks do.
 * `board.ts` says what a board is, and this file chooses one from the settings.
 */
import { BytePanel, EIGHT_COLOURS, SIXTEEN_COLOURS } from '../../../devices/displays/byte-panel.ts';
import { LedPanel } from '../../../devices/displays/led-panel.ts';
import type { KeyUse } from '../../../devices/input/key-labels.ts';
import type { Dialect } from '../dialect.ts';
import type { BoardMaker } from './board.ts';
import { FramedBoard } from './framed-board.ts';
import { BitmapBoard, type BitmapMode, TextBoard } from './keyboard-board.ts';
import { KeypadBoard } from './keypad-board.ts';
import { SaturnBoard } from './saturn-board.ts';
import { TileBoard } from './tile-board.ts';

export const DISPLAYS = [
  'none',
  'bitmap',
  'text',
  'led-2bit',
  'led-byte',
  'led-framed',
  'led-128',
] as const;

export type MipsDisplayName = (typeof DISPLAYS)[number];

export interface MipsWiring {
  readonly display: MipsDisplayName;
  readonly bitmap: BitmapMode;
  readonly dialect: Dialect;
  readonly keys: readonly KeyUse[];
}

export function boardFor({ display, bitmap, dialect, keys }: MipsWiring): BoardMaker | undefined {
  // The fork gained its second eight colours in the same month as local labels.
  const colours = dialect.fork && !dialect.localLabels ? EIGHT_COLOURS : SIXTEEN_COLOURS;
  const boards: Record<MipsDisplayName, BoardMaker | undefined> = {
    none: undefined,
    bitmap: (bus) =>
      new (dialect.devices === 'saturn' ? SaturnBoard : BitmapBoard)(bus, keys, bitmap),
    text: (bus) => new TextBoard(bus, keys),
    'led-2bit': (bus) => new KeypadBoard(bus, LedPanel, keys),
    'led-byte': (bus) => new KeypadBoard(bus, BytePanel, keys),
    'led-framed': (bus) => new FramedBoard(bus, colours),
    'led-128': (bus) => new TileBoard(bus, keys),
  };
  return boards[display];
}
