import type { Detections, Setting } from '../../../../core/settings.ts';
import { choice, line, pin, pins } from '../../board/pin-settings.ts';
import { maskOf } from '../../board/pins.ts';
import { findDisplay } from '../../detect/lcd/index.ts';
import type { PartType } from '../part.ts';
import { Lcd } from './lcd.ts';
import { BUSES, type BusName, type DisplayName, displayOf, LINE_ROLES } from './wiring.ts';

const SETTINGS: readonly Setting[] = [
  choice('display', 'Controller', "The display's controller.", ['none', ...Object.keys(BUSES)]),
  choice('bus', 'Bus', 'How the display is connected.', [...new Set(Object.values(BUSES).flat())]),
  pins('data', 'Data', 'DB0 to DB7, or DB4 to DB7 of an ST7920.'),
  {
    name: 'address',
    label: 'Address',
    help: 'Where a mapped display answers. Its own address lines are ignored.',
    type: 'text',
    pattern: '(?:0x)?[\\da-f]{1,4}h?',
    form: 'an address such as 0x8000',
    default: '0x8000',
  },
  line('rs', 'RS', 'High for data and low for a command. Also called DI or D/C.'),
  line('rw', 'RW', 'High to read. With none, it is tied low.'),
  pin('e', 'E', 'The strobe. A transfer is taken as it falls.'),
  pin('scl', 'Clock', 'SCL or SCLK.'),
  pin('sda', 'Serial data', 'SDA or SID.'),
  line('cs1', 'CS1', 'Selects the left half of a KS0108, or the whole of a serial display.'),
  line('cs2', 'CS2', 'Selects the right half of a KS0108.'),
  choice('select_level', 'Selects with', 'The level of CS1 or CS2 that selects its half.', [
    'unknown',
    'high',
    'low',
  ]),
  {
    name: 'swap',
    label: 'Swap halves',
    help: 'CS1 selects the right half.',
    type: 'switch',
    default: false,
  },
  pin('rst', 'RST', 'Resets the display while it is low.'),
  pin('psb', 'PSB', "Chooses an ST7920's interface: high for parallel, low for serial."),
];

const USED_BY_BUS: Readonly<Record<BusName, readonly string[]>> = {
  parallel: ['data', 'rs', 'rw', 'e'],
  mapped: ['address', 'rs', 'rw'],
  serial: ['scl', 'sda', 'cs1'],
  spi: ['scl', 'sda', 'rs', 'cs1'],
  i2c: ['scl', 'sda'],
};
const USED_BY_DISPLAY: Readonly<Record<DisplayName, readonly string[]>> = {
  ks0108: ['cs1', 'cs2', 'select_level', 'swap'],
  st7920: ['psb'],
  ssd1306: [],
};

export const DISPLAY: PartType = {
  title: 'Display',
  settings: SETTINGS,
  wire(values) {
    const wiring = displayOf(values);
    return {
      pins: maskOf([...wiring.data, ...LINE_ROLES.map((role) => wiring[role])]),
      hasScreen: true,
      build: (context) => new Lcd(wiring, context),
    };
  },
  applies: (name, { display, bus }) =>
    [
      'bus',
      'rst',
      ...USED_BY_BUS[bus as BusName],
      ...USED_BY_DISPLAY[display as DisplayName],
    ].includes(name),
  implied({ display, bus }): Detections {
    const buses: readonly string[] = BUSES[display as DisplayName];
    if (buses.includes(String(bus))) return {};
    return { bus: { value: buses[0], evidence: `usual for the ${display}` } };
  },
  detect: ({ activity, named }) => findDisplay(activity, named),
};
