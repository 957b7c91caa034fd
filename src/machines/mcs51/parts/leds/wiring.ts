/** The settings of a board's LEDs, as numbers. */
import { UsageError } from '../../../../core/diagnostic.ts';
import type { SettingValues } from '../../../../core/settings.ts';
import type { LedView } from '../../../../devices/leds/led-picture.ts';
import { maskOf } from '../../board/pins.ts';
import { type ChipPins, ONE, parseChipPins } from './chip-text.ts';
import { chipOf, LOGIC_CHIPS, OUTPUTS, parseLedLines } from './lines.ts';
import type { LedLine } from './logic.ts';
import { LOGIC_CHIP_KINDS, type LogicChip, parseLogicChip } from './logic-chips.ts';

/** LEDs at the crossings of two sets of lines. For digits, those are their commons and segments. */
export interface LedGrid {
  readonly rows: readonly LedLine[];
  readonly columns: readonly LedLine[];
}

export interface Max7219Wiring extends ChipPins {
  readonly shows: LedKind;
  /** Modules in a row of the picture, and the degrees by which each is turned. */
  readonly across: number;
  readonly moduleTurn: number;
}

export interface LedWiring {
  /** U1 is at index 1, and so on. */
  readonly chips: readonly (LogicChip | undefined)[];
  /** With two colours, the green columns follow the red. */
  readonly matrix: (LedGrid & { readonly colours: number }) | null;
  readonly digits: LedGrid | null;
  readonly max7219: Max7219Wiring | null;
  readonly view: LedView;
}

export const AS_WIRED = { turn: 0, mirror: false, invert: false };
export const MAX_MODULES = 16;
const MAX_DIGITS = 16;

export type LedKind = 'matrix' | 'digits';

export function shows({ leds }: SettingValues, kind: LedKind): boolean {
  return leds === kind || leds === 'both';
}

/** A MAX7219 drives the display that has no lines of its own. */
export function max7219Role(values: SettingValues): LedKind | undefined {
  if (!given(values, 'max7219')) return undefined;
  if (values.leds !== 'both') return values.leds as LedKind;
  return given(values, 'matrix_rows') ? 'digits' : 'matrix';
}

/** Throws a UsageError for settings that do not fit together. */
export function ledWiringOf(values: SettingValues): LedWiring {
  const all = Array.from({ length: LOGIC_CHIPS + 1 }, (_, number) => {
    const text = given(values, `u${number}`);
    return text ? parseLogicChip(`u${number}`, text) : undefined;
  });
  const used = new Set<number>();
  const lines = (kind: LedKind, name: string, level: string): LedLine[] => {
    const isInUse = shows(values, kind) && max7219Role(values) !== kind;
    const named = isInUse ? linesOf(values, name, all) : [];
    for (const line of named) used.add(chipOf(line));
    return named.map((line) => ({ line, activeHigh: values[level] === 'high' }));
  };
  const matrix = matrixOf(
    lines('matrix', 'matrix_rows', 'row_level'),
    lines('matrix', 'matrix_columns', 'column_level'),
    lines('matrix', 'green_columns', 'column_level'),
  );
  const digits = digitsOf(
    lines('digits', 'digits', 'digit_level'),
    lines('digits', 'segments', 'segment_level'),
  );
  const view = { turn: Number(values.turn), mirror: !!values.mirror, invert: !!values.invert };
  // A teaching board names all of its chips, and the pins of those not in use stay free.
  const chips = all.map((chip, number) => (used.has(number) ? chip : undefined));
  return { chips, matrix, digits, max7219: max7219Of(values), view };
}

export function gridLines(grid: LedGrid | null | undefined): LedLine[] {
  return grid ? [...grid.rows, ...grid.columns] : [];
}

/** The port pins that the LEDs and their chips are on. */
export function ledPins({ chips, matrix, digits, max7219 }: LedWiring): number {
  const inputs = [...chips, max7219].flatMap((chip) => Object.values(chip?.pins ?? {}).flat());
  const lines = [matrix, digits].flatMap(gridLines);
  return maskOf([...inputs, ...lines.map(({ line }) => line)]);
}

function given(values: SettingValues, name: string): string {
  return String(values[name] ?? '').replace(/^none$/i, '');
}

function linesOf(values: SettingValues, name: string, chips: LedWiring['chips']): number[] {
  const lines = parseLedLines(given(values, name));
  if (lines.length > OUTPUTS || lines.includes(-1)) {
    throw new UsageError(`${name} has too many lines. The limit is ${OUTPUTS}.`);
  }
  for (const line of lines.filter(chipOf)) {
    const [number, chip] = [chipOf(line), chips[chipOf(line)]];
    if (!chip) throw new UsageError(`${name} names U${number}. Set u${number} first.`);
    const outputs = LOGIC_CHIP_KINDS[chip.kind].outputs(chip);
    if (line % OUTPUTS < outputs) continue;
    const remedy = LOGIC_CHIP_KINDS[chip.kind].chains ? ' For a chain, add chips=2 or more.' : '';
    throw new UsageError(
      `${name} names U${number}.${line % OUTPUTS}, but the last output of U${number} is ${outputs - 1}.${remedy}`,
    );
  }
  return lines;
}

/** Rows without columns are no mistake, since a form changes one setting at a time. */
function matrixOf(rows: LedLine[], red: LedLine[], green: LedLine[]): LedWiring['matrix'] {
  if (rows.length === 0 || red.length === 0) return null;
  if (green.length > 0 && green.length !== red.length) {
    throw new UsageError(
      `green_columns has ${green.length} lines and matrix_columns has ${red.length}. They must match.`,
    );
  }
  return { rows, columns: [...red, ...green], colours: green.length > 0 ? 2 : 1 };
}

function digitsOf(rows: LedLine[], columns: LedLine[]): LedGrid | null {
  if (columns.length === 0) return null;
  if (columns.length !== 7 && columns.length % 8 !== 0) {
    throw new UsageError(
      `segments has ${columns.length} lines. Name a to g and then the point, such as P0 or P0.0-6.`,
    );
  }
  const count = Math.max(1, rows.length) * Math.ceil(columns.length / 8);
  if (count > MAX_DIGITS) {
    throw new UsageError(`These settings make ${count} digits. The limit is ${MAX_DIGITS}.`);
  }
  return { rows, columns };
}

function max7219Of(values: SettingValues): Max7219Wiring | null {
  const text = given(values, 'max7219');
  if (!text) return null;
  const counts = { data: ONE, clock: ONE, load: [1, 8] } as const;
  const wiring = parseChipPins('max7219', text, counts, MAX_MODULES);
  const modules = wiring.chips * wiring.pins.load.length;
  if (modules > MAX_MODULES) {
    throw new UsageError(`max7219 makes ${modules} chips. The limit is ${MAX_MODULES}.`);
  }
  return {
    ...wiring,
    shows: max7219Role(values) as LedKind,
    across: Math.min(modules, Number(values.max7219_across)),
    moduleTurn: Number(values.max7219_turn),
  };
}
