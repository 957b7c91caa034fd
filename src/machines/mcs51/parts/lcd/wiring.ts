import { oneOf, quote, UsageError } from '../../../../core/diagnostic.ts';
import type { SettingValues } from '../../../../core/settings.ts';
import { lineOf, linesOf } from '../../board/pin-settings.ts';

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

export function displayOf(values: SettingValues): DisplayWiring {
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
