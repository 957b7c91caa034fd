import { oneOf, quote, UsageError } from '../../../../core/diagnostic.ts';
import type { SettingValues } from '../../../../core/settings.ts';
import { lineOf, linesOf } from '../../board/pin-settings.ts';
import { controllerNamed } from './controllers/index.ts';
import type { LcdType } from './controllers/type.ts';
import type { BusName } from './links/index.ts';

export const LINE_ROLES = [
  'rs',
  'rw',
  'e',
  'wr',
  'rd',
  'cs1',
  'cs2',
  'scl',
  'sda',
  'rst',
  'psb',
] as const;
export type LineRole = (typeof LINE_ROLES)[number];

/** In characters for a character LCD, and otherwise in dots. */
export interface LcdSize {
  readonly width: number;
  readonly height: number;
}

/** An LCD's settings, as numbers. */
export type LcdWiring = Readonly<Record<LineRole, number>> & {
  readonly type: LcdType;
  readonly bus: BusName;
  /** DB0 to DB7, or DB4 to DB7. */
  readonly data: readonly number[];
  /** Where a mapped display answers, with its own address lines at 0. */
  readonly address: number;
  readonly select: 'high' | 'low' | 'unknown';
  readonly swap: boolean;
  readonly size: LcdSize;
  readonly firstColumn: number;
  readonly upright: string;
  readonly fontWidth: number;
  /** What the user calls one of this display's settings. */
  nameOf(setting: string): string;
};

export function parseSize(text: unknown): LcdSize {
  const [width, height] = String(text).split(/x/i).map(Number);
  return { width, height };
}

/** Takes the values by their plain names. Throws a UsageError if they do not fit together. */
export function lcdWiring(values: SettingValues, nameOf = (setting: string) => setting): LcdWiring {
  const type = controllerNamed(values.display) as LcdType;
  const { name, buses, sizes } = type;
  const refusal = (setting: string, allowed: string): UsageError =>
    new UsageError(
      `${nameOf(setting)} cannot be ${quote(String(values[setting]))} for the ${name}. Use ${allowed}.`,
    );
  const bus = values.bus as BusName;
  if (!buses.includes(bus)) throw refusal('bus', oneOf(buses));
  const size = parseSize(values.size === 'none' ? sizes?.usual : values.size);
  if (sizes && !sizes.fits(size)) throw refusal('size', sizes.form);
  const data = linesOf(values, 'data');
  const widths = type.takesFourBits ? [0, 4, 8] : [0, 8];
  if ((bus === 'parallel' || bus === '8080') && !widths.includes(data.length)) {
    const width = type.takesFourBits ? '8 pins or 4, such as P0 or P2.4-7' : '8, such as P0';
    throw new UsageError(
      `${nameOf('data')} names ${data.length} pins. The ${name} needs ${width}.`,
    );
  }
  const lines = Object.fromEntries(LINE_ROLES.map((role) => [role, lineOf(values, role)]));
  return {
    ...(lines as Record<LineRole, number>),
    type,
    bus,
    data,
    address: Number.parseInt(String(values.address), 16),
    select: values.select_level as LcdWiring['select'],
    swap: values.swap === true,
    size,
    firstColumn: Number(values.first_column),
    upright: String(values.upright),
    fontWidth: Number(values.font_width),
    nameOf,
  };
}
