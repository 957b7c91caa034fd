import { BUTTONS } from '../../core/input.ts';
import type { Setting, SettingValues } from '../../core/settings.ts';
import { KNOWN_BOARDS } from './board/known-boards.ts';
import { choice, pin, pins, text, toggle } from './board/pin-settings.ts';
import { PIN } from './board/pins.ts';
import { DEFAULT_CRYSTAL, MODELS } from './cpu/models.ts';
import { PARTS } from './parts/index.ts';
import { isAttached } from './parts/part.ts';

const KEY_NAME = `${PIN}=\\w+`;
const key = text(`${PIN}(?: *x *${PIN})?`, 'a pin such as P1.0, a crossing such as P1.0xP1.4');

const KEYS: readonly Setting[] = [
  ...BUTTONS.map((button) =>
    key(button, button[0].toUpperCase() + button.slice(1), `The key that ${button} presses.`),
  ),
  pins('keys', 'Keys', 'The pins that have a key of their own.'),
  choice('key_level', 'A press reads', 'Low for keys to ground, and high for keys to VCC.', [
    'low',
    'high',
  ]),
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
  choice('board', 'Board', 'A teaching board, which gives the pins of the parts in use.', [
    'none',
    ...KNOWN_BOARDS.map(({ name }) => name),
  ]),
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
  toggle(
    'pullups',
    'Pull-ups on P0',
    'Without them, a pin of P0 that nothing drives reads 0.',
    true,
  ),
];

/**
 * Every setting of a board, under its heading. A replay has a value for each that existed when it
 * was recorded. The rest take their plain defaults, so that no part is detected into an old run.
 */
export const SETTINGS: readonly Setting[] = [
  ...PARTS,
  { title: 'Keys', settings: KEYS },
  { title: 'Board', settings: BOARD },
].flatMap(({ title, settings }) =>
  settings.map((setting) => ({ ...setting, group: title, inOlderReplays: setting.default })),
);

/** Whether a setting has any effect with these values of the others. */
export function applies(name: string, values: SettingValues): boolean {
  const type = PARTS.find(({ settings }) => settings.slice(1).some((each) => each.name === name));
  return !type || (isAttached(type, values) && (type.applies?.(name, values) ?? true));
}
