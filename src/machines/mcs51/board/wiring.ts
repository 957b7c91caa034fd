import { oneOf, quote, UsageError } from '../../../core/diagnostic.ts';
import { BUTTONS, type Button } from '../../../core/input.ts';
import type { SettingValues } from '../../../core/settings.ts';
import type { ChipOptions, ModelName } from '../cpu/models.ts';
import { bitOf, maskOf, NONE, parseLines, pinsOf } from './pins.ts';

/** Each controller, and the buses that it can be on. */
export const BUSES = {
  ks0108: ['parallel', 'mapped'],
  st7920: ['parallel', 'serial', 'mapped'],
  ssd1306: ['i2c', 'spi', 'parallel'],
} as const;

export type DisplayName = keyof typeof BUSES;
export type BusName = (typeof BUSES)[DisplayName][number];

export const LINE_ROLES = ['rs', 'rw', 'e', 'cs1', 'cs2', 'scl', 'sda', 'rst', 'psb'] as const;
export type LineRole = (typeof LINE_ROLES)[number];

export type DisplayWiring = Readonly<Record<LineRole, number>> & {
  readonly controller: DisplayName;
  readonly bus: BusName;
  /** DB0 to DB7, or DB4 to DB7. */
  readonly data: readonly number[];
  /** Where a mapped display answers, with its own address lines at 0. */
  readonly address: number;
  readonly select: 'high' | 'low' | 'unknown';
  readonly swap: boolean;
};

export interface WiredKey {
  /** The pin that it grounds, or the two that it joins. */
  readonly lines: number;
  readonly button?: Button;
}

/** The settings of a board, as numbers. */
export interface Mcs51Wiring {
  readonly chip: ChipOptions;
  readonly display: DisplayWiring | null;
  readonly pullUps: boolean;
  readonly keys: readonly WiredKey[];
  /** The pin that every key also pulls low. */
  readonly interrupt: number;
  readonly buzzer: number;
}

const MAX_KEYS = 32;

/** Throws a UsageError for settings that are each allowed but do not fit together. */
export function wiringOf(values: SettingValues): Mcs51Wiring {
  return {
    chip: {
      model: values.chip as ModelName,
      crystal: Math.round(Number(values.crystal) * 1e6),
      clocksPerCycle: Number(values.clocks),
    },
    display: values.display === 'none' ? null : displayOf(values),
    pullUps: values.pullups === true,
    keys: keysOf(values),
    interrupt: lineOf(values, 'interrupt'),
    buzzer: lineOf(values, 'buzzer'),
  };
}

/** The pins that are the display's. */
export function displayPins(display: DisplayWiring | null): number {
  if (!display) return 0;
  return maskOf([...display.data, ...LINE_ROLES.map((role) => display[role])]);
}

function linesOf(values: SettingValues, name: string): number[] {
  return parseLines(String(values[name]));
}

function lineOf(values: SettingValues, name: string): number {
  return linesOf(values, name)[0] ?? NONE;
}

function displayOf(values: SettingValues): DisplayWiring {
  const controller = values.display as DisplayName;
  const bus = values.bus as BusName;
  const buses: readonly BusName[] = BUSES[controller];
  if (!buses.includes(bus)) {
    throw new UsageError(`bus cannot be ${quote(bus)} for the ${controller}. Use ${oneOf(buses)}.`);
  }
  const data = linesOf(values, 'data');
  const widths = controller === 'st7920' ? [0, 4, 8] : [0, 8];
  if (bus === 'parallel' && !widths.includes(data.length)) {
    const width = controller === 'st7920' ? '8 pins or 4, such as P0 or P2.4-7' : '8, such as P0';
    throw new UsageError(`data names ${data.length} pins. The ${controller} needs ${width}.`);
  }
  const lines = Object.fromEntries(LINE_ROLES.map((role) => [role, lineOf(values, role)]));
  return {
    ...(lines as Record<LineRole, number>),
    controller,
    bus,
    data,
    address: Number.parseInt(String(values.address), 16),
    select: values.select_level as DisplayWiring['select'],
    swap: values.swap === true,
  };
}

/** Single keys, then the matrix row by row, then any other that a pad button names. */
function keysOf(values: SettingValues): WiredKey[] {
  const columns = linesOf(values, 'columns');
  const switches = new Set([
    ...pinsOf(maskOf(linesOf(values, 'keys'))).map(bitOf),
    ...linesOf(values, 'rows').flatMap((row) => columns.map((column) => maskOf([row, column]))),
  ]);
  const keys: WiredKey[] = [...switches].map((lines) => ({ lines }));
  for (const button of BUTTONS) {
    const lines = maskOf(linesOf(values, button));
    if (lines === 0) continue;
    const index = keys.findIndex((key) => key.lines === lines && !key.button);
    keys[index < 0 ? keys.length : index] = { lines, button };
  }
  if (keys.length > MAX_KEYS) {
    throw new UsageError(`These settings make ${keys.length} keys. The limit is ${MAX_KEYS}.`);
  }
  return keys;
}
