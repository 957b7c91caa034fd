import { BUTTONS } from '../../core/input.ts';
import type { Setting } from '../../core/settings.ts';
import { PIN, PINS } from './board/pins.ts';
import { BUSES, type BusName, type DisplayName } from './board/wiring.ts';
import { DEFAULT_CRYSTAL, MODELS } from './cpu/models.ts';

function text(
  pattern: string,
  form: string,
): (name: string, label: string, help: string) => Setting {
  return (name, label, help) => ({
    name,
    label,
    help,
    type: 'text',
    pattern: `${pattern}|none`,
    form: `${form}, or none`,
    default: 'none',
  });
}

const KEY_NAME = `${PIN}=\\w+`;

const pin = text(PIN, 'a pin such as P2.6');
const pins = text(PINS, 'pins such as P0, P2.4-7 or P1.0,P3.2');
const line = text(`${PIN}|A(?:1[0-5]|\\d)`, 'a pin such as P2.6, an address line such as A8');
const key = text(`${PIN}(?: *x *${PIN})?`, 'a pin such as P1.0, a crossing such as P1.0xP1.4');

function choice(name: string, label: string, help: string, choices: (string | number)[]): Setting {
  return { name, label, help, type: 'choice', choices, default: choices[0] };
}

const DISPLAY: readonly Setting[] = [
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

const KEYS: readonly Setting[] = [
  ...BUTTONS.map((button) =>
    key(button, button[0].toUpperCase() + button.slice(1), `The key that ${button} presses.`),
  ),
  pins('keys', 'Keys', 'The pins that a key pulls low.'),
  pins('rows', 'Matrix rows', 'One side of a key matrix.'),
  pins('columns', 'Matrix columns', 'Its other side.'),
  {
    ...text(`${KEY_NAME}(?:,${KEY_NAME})*`, 'names such as P1.0=fire,P1.1=jump')(
      'key_names',
      'Names',
      'What the keys are called.',
    ),
    hidden: true,
  },
  choice('interrupt', 'Interrupt', 'Every key also pulls this pin low.', ['none', 'P3.2', 'P3.3']),
];

const BOARD: readonly Setting[] = [
  pin('buzzer', 'Buzzer', 'The pin that drives a buzzer or a loudspeaker.'),
  choice('chip', 'Chip', 'It fixes the RAM and the timers.', [
    ...new Set(['generic', ...Object.keys(MODELS)]),
  ]),
  {
    name: 'crystal',
    label: 'Crystal',
    help: 'The clock, in MHz.',
    type: 'number',
    min: 0.5,
    max: 48,
    default: DEFAULT_CRYSTAL / 1e6,
  },
  choice('clocks', 'Clocks per cycle', 'Fewer make the chip faster.', [12, 6, 4, 2, 1]),
  {
    name: 'pullups',
    label: 'Pull-ups on P0',
    help: 'Without them, a pin of P0 that nothing drives reads 0.',
    type: 'switch',
    default: true,
  },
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

/** Every setting of a board, under its heading. */
export const SETTINGS: readonly Setting[] = Object.entries({
  Display: DISPLAY,
  Keys: KEYS,
  Board: BOARD,
}).flatMap(([group, list]) => list.map((setting) => ({ ...setting, group })));

/** Whether a setting has any effect with this display. */
export function applies(name: string, display: DisplayName | 'none', bus: BusName): boolean {
  if (name === 'display' || !DISPLAY.some((setting) => setting.name === name)) return true;
  if (display === 'none') return false;
  return ['bus', 'rst', ...USED_BY_BUS[bus], ...USED_BY_DISPLAY[display]].includes(name);
}
