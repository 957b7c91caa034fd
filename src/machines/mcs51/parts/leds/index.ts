/**
 * This folder is the LED part: a matrix and digits, driven by pins, by logic chips or by MAX7219s.
 * This file declares its settings, and `leds.ts` runs it.
 */
import type { Setting, SettingValues } from '../../../../core/settings.ts';
import { choice, text, toggle } from '../../board/pin-settings.ts';
import { range } from '../../board/pins.ts';
import { findLeds } from '../../detect/leds/index.ts';
import type { PartType } from '../part.ts';
import { LedPart } from './leds.ts';
import { LED_LINES, LOGIC_CHIPS } from './lines.ts';
import { ledPins, ledWiringOf, MAX_MODULES, max7219Role, shows } from './wiring.ts';

const TURNS = [0, 90, 180, 270];
const lines = text(LED_LINES, 'lines such as P0, P2.7-0 or U1.0-15');
const logicChip = text(
  '\\w+[ ,].{1,120}',
  'a chip such as 74HC595 data=P3.4 clock=P3.6 latch=P3.5',
);
const driver = text('.{1,120}=.{1,120}', 'pins such as data=P2.1 clock=P2.0 load=P2.2');

const VIEW: readonly Setting[] = [
  choice('turn', 'Turn', 'Turns the matrix clockwise, in degrees.', TURNS),
  toggle('mirror', 'Mirror', 'Swaps left and right, after any turn.'),
  toggle('invert', 'Invert', 'Swaps lit and dark.'),
].map((setting) => ({ ...setting, viewControl: true }));

const CHIPS = range(1, LOGIC_CHIPS).map((n) =>
  logicChip(
    `u${n}`,
    `U${n}`,
    `A shift register, decoder or latch. Its outputs are U${n}.0 and on.`,
  ),
);

const MATRIX: readonly Setting[] = [
  lines('matrix_rows', 'Rows', 'The lines of the rows, from the top.'),
  choice('row_level', 'Rows light with', 'The level that lights a row.', ['high', 'low']),
  lines('matrix_columns', 'Columns', 'The lines of the columns, from the left.'),
  lines('green_columns', 'Green columns', 'The same for a second colour.'),
  choice('column_level', 'Columns light with', 'The level that lights a column.', ['low', 'high']),
];

const DIGITS: readonly Setting[] = [
  lines(
    'digits',
    'Digits',
    'The line that selects each digit, from the left, if they are scanned.',
  ),
  choice('digit_level', 'Digits light with', 'The level that selects a digit.', ['low', 'high']),
  lines('segments', 'Segments', 'Segments a to g, and then the point.'),
  choice('segment_level', 'Segments light with', 'The level that lights one.', ['high', 'low']),
];

const MAX7219 = driver(
  'max7219',
  'MAX7219',
  'Its data, clock and load pins, and chips= for a chain.',
);
const MODULES: readonly Setting[] = [
  {
    name: 'max7219_across',
    label: 'Modules across',
    help: 'How many 8x8 modules lie side by side.',
    type: 'integer',
    min: 1,
    max: MAX_MODULES,
    default: 4,
  },
  choice('max7219_turn', 'Turn modules', 'Turns each module clockwise, in degrees.', TURNS),
];

function applies(name: string, values: SettingValues): boolean {
  const isIn = (settings: readonly Setting[]): boolean =>
    settings.some((each) => each.name === name);
  const role = max7219Role(values);
  const isScanned = (kind: 'matrix' | 'digits'): boolean => shows(values, kind) && role !== kind;
  if (isIn(MATRIX)) return isScanned('matrix');
  if (isIn(DIGITS)) return isScanned('digits');
  if (isIn(MODULES)) return role === 'matrix';
  if (!isIn(CHIPS)) return name !== 'turn' || shows(values, 'matrix');
  // The form offers one more chip than is in use.
  const isNext = values[`u${Number(name[1]) - 1}`] !== 'none' || values[name] !== 'none';
  return isNext && (isScanned('matrix') || isScanned('digits'));
}

export const LEDS: PartType = {
  title: 'LEDs',
  settings: [
    choice('leds', 'Shows', 'An LED matrix, seven-segment digits, or both.', [
      'none',
      'matrix',
      'digits',
      'both',
    ]),
    ...VIEW,
    ...CHIPS,
    ...MATRIX,
    ...DIGITS,
    MAX7219,
    ...MODULES,
  ],
  wire(values) {
    const wiring = ledWiringOf(values);
    return {
      pins: ledPins(wiring),
      hasScreen: Boolean(wiring.matrix ?? wiring.digits ?? wiring.max7219),
      build: ({ chip }) => new LedPart(wiring, chip),
    };
  },
  applies,
  detect: findLeds,
};
