import type { Setting } from '../../../../core/settings.ts';
import { choice, line, pin, pins, text, toggle } from '../../board/pin-settings.ts';
import { CONTROLLERS } from './controllers/index.ts';

/** An LCD's settings, under the names that the first one on a board has. */
export const LCD_SETTINGS: readonly Setting[] = [
  choice('display', 'Controller', "The display's controller.", [
    'none',
    ...CONTROLLERS.map(({ name }) => name),
  ]),
  text('\\d{1,3}x\\d{1,3}', 'a size such as 20x4 or 240x128')(
    'size',
    'Size',
    'Across and down, in characters for an HD44780 and otherwise in dots.',
  ),
  choice('bus', 'Bus', 'How the display is connected.', [
    ...new Set(CONTROLLERS.flatMap(({ buses }) => buses)),
  ]),
  pins('data', 'Data', 'DB0 to DB7, or DB4 to DB7 of an HD44780 or ST7920.'),
  {
    name: 'address',
    label: 'Address',
    help: 'Where a mapped display answers. Its own address lines are ignored.',
    type: 'text',
    pattern: '(?:0x)?[\\da-f]{1,4}h?',
    form: 'an address such as 0x8000',
    default: '0x8000',
  },
  line('rs', 'RS', 'Tells data from commands. Also called DI, D/C, C/D or A0.'),
  line('rw', 'RW', 'High to read. With none, it is tied low.'),
  pin('e', 'E', 'The strobe. A transfer is taken as it falls.'),
  pin('wr', 'WR', 'Low to write. The byte is taken as it rises.'),
  pin('rd', 'RD', 'Low to read. With none, it is tied high.'),
  pin('scl', 'Clock', 'SCL or SCLK.'),
  pin('sda', 'Serial data', 'SDA or SID.'),
  line('cs1', 'CS1', 'Selects the left half of a KS0108, or the whole of another display.'),
  line('cs2', 'CS2', 'Selects the right half of a KS0108.'),
  choice('select_level', 'Selects with', 'The level of CS1 or CS2 that selects its half.', [
    'unknown',
    'high',
    'low',
  ]),
  toggle('swap', 'Swap halves', 'CS1 selects the right half.'),
  pin('rst', 'RST', 'Resets the display while it is low.'),
  pin('psb', 'PSB', "Chooses an ST7920's interface: high for parallel, low for serial."),
  {
    name: 'first_column',
    label: 'First column',
    help: "The first of the controller's 132 column outputs that a narrower glass uses.",
    type: 'integer',
    min: 0,
    max: 68,
    default: 0,
  },
  choice(
    'upright',
    'Upright with',
    'The column and row direction commands that give this module an upright picture.',
    ['a0c8', 'a1c0', 'a0c0', 'a1c8'],
  ),
  choice('font_width', 'Font width', 'The dots in a byte, as the FS pin chooses.', [8, 6]),
];
