/**
 * This folder is the LCD part. An LCD is a controller from `controllers` on a bus from `links`, and
 * `checks` explains a blank picture. This file declares the part, once for each LCD of a board.
 */
import type { Detected, Detections, SettingValues } from '../../../../core/settings.ts';
import { maskOf } from '../../board/pins.ts';
import { findLcd } from '../../detect/lcd/index.ts';
import type { PartType } from '../part.ts';
import { controllerNamed } from './controllers/index.ts';
import type { LcdType } from './controllers/type.ts';
import { Lcd } from './lcd.ts';
import { type BusName, LINKS } from './links/index.ts';
import { LCD_SETTINGS } from './settings.ts';
import { LINE_ROLES, lcdWiring, parseSize } from './wiring.ts';

const SECOND = { label: 'Second LCD', help: 'The kind of any other LCD on the board.' };

export const DISPLAY = lcdPart('Display', 0, (name) => name);
export const SECOND_DISPLAY = lcdPart('Second display', 1, (name) =>
  name === 'display' ? 'display2' : `display2_${name}`,
);

/** The board's first or second LCD. `nameOf` gives its name for each of `LCD_SETTINGS`. */
function lcdPart(title: string, index: number, nameOf: (name: string) => string): PartType {
  const own = (values: SettingValues): SettingValues =>
    Object.fromEntries(LCD_SETTINGS.map(({ name }) => [name, values[nameOf(name)]]));
  const renamed = (found: Detections): Detections =>
    Object.fromEntries(Object.entries(found).map(([name, each]) => [nameOf(name), each]));
  return {
    title,
    settings: LCD_SETTINGS.map((setting) => ({
      ...setting,
      name: nameOf(setting.name),
      ...(index > 0 && setting.name === 'display' && SECOND),
    })),
    wire(values) {
      const wiring = lcdWiring(own(values), nameOf);
      return {
        pins: maskOf([...wiring.data, ...LINE_ROLES.map((role) => wiring[role])]),
        hasScreen: true,
        build: (context) => new Lcd(wiring, context),
      };
    },
    applies(name, values) {
      const { display, bus } = own(values);
      const { settings } = controllerNamed(display) as LcdType;
      return ['bus', ...LINKS[bus as BusName].settings, ...settings].map(nameOf).includes(name);
    },
    implied: (values) => renamed(implied(own(values))),
    detect: (evidence) => renamed(findLcd(evidence, index)),
  };
}

/** The user may have chosen a controller that the detected bus or size does not suit. */
function implied({ display, bus, size }: SettingValues): Detections {
  const { buses, sizes } = controllerNamed(display) as LcdType;
  const evidence = `usual for the ${display}`;
  const found: Record<string, Detected> = {};
  if (!buses.includes(bus as BusName)) found.bus = { value: buses[0], evidence };
  if (sizes && !sizes.fits(parseSize(size))) found.size = { value: sizes.usual, evidence };
  return found;
}
