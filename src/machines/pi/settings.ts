/** The settings of a Pi. Detection changes their defaults. */
import { BUTTONS } from '../../core/input.ts';
import type { Setting } from '../../core/settings.ts';
import { hex } from '../../devices/pi/peripheral.ts';
import { MODEL_NAMES } from './board/models.ts';
import { NONE } from './board/wiring.ts';

/** Millions of instructions a second that a real board manages with its caches off. */
export const BOARD_SPEED = 15;
export const COURSE_PAD = '9,10,11';

/** The pins of the header, 0 to 27. */
const PIN = '(?:gpio)?(?:1?\\d|2[0-7])';
const KEYED_PIN = `${PIN}(?:=(?:[a-z\\d]|space|enter))?`;

export function addressText(address: number): string {
  return address === 0 ? '0' : hex(address);
}

function text(
  pattern: string,
  form: string,
): Pick<Setting & { type: 'text' }, 'type' | 'pattern' | 'form' | 'default'> {
  return { type: 'text', pattern: `${NONE}|${pattern}`, form: `${form}, or none`, default: NONE };
}

const BOARD: readonly Setting[] = [
  {
    name: 'board',
    label: 'Board',
    help: 'It fixes the CPU, and where the peripherals are.',
    type: 'choice',
    choices: MODEL_NAMES,
    default: MODEL_NAMES[0],
  },
  {
    name: 'load_address',
    label: 'Load address',
    help: 'The address that the image was linked for.',
    type: 'text',
    pattern: '0|0x[\\da-f]{0,7}[048c]',
    form: 'a multiple of 4 in hex, such as 0x80000, or 0',
    default: '0x80000',
  },
  {
    name: 'speed',
    label: 'Speed',
    help: `Millions of instructions a second. A real board does about ${BOARD_SPEED}.`,
    type: 'integer',
    min: 1,
    max: 1000,
    default: BOARD_SPEED,
  },
  {
    name: 'pixel_order',
    label: 'Pixel order',
    help: 'Change it if red and blue are swapped. With bgr, a pixel is 0xRRGGBB.',
    type: 'choice',
    choices: ['bgr', 'rgb'],
    default: 'bgr',
  },
  {
    name: 'monitor',
    label: 'Monitor',
    help: 'The size of the black picture that is shown until the program has a framebuffer.',
    ...text(
      '(?:[1-9]\\d{0,2}|[1-4]\\d{3})x(?:[1-9]\\d{0,2}|[1-4]\\d{3})',
      'a size such as 640x480',
    ),
    hidden: true,
  },
];

const INPUT: readonly Setting[] = [
  {
    name: 'pad',
    label: 'SNES pad',
    help: 'The pins of its latch, data and clock lines.',
    ...text(`${PIN}(?:, *${PIN}){2}`, `latch, data and clock pins, such as ${COURSE_PAD}`),
  },
  {
    name: 'buttons',
    label: 'Push buttons',
    help: 'The pins that have a button, each with its keyboard key if you like.',
    ...text(`${KEYED_PIN}(?:, *${KEYED_PIN})*`, 'pins from 0 to 27, such as 16,26 or 1=w,5=space'),
  },
  {
    name: 'pressed',
    label: 'A press reads',
    help: 'The level of a pin while its button is down.',
    type: 'choice',
    choices: ['high', 'low'],
    default: 'high',
  },
  ...BUTTONS.map((button) => ({
    name: button,
    label: button[0].toUpperCase() + button.slice(1),
    help: `The push button that ${button} presses.`,
    ...text(PIN, 'a pin from 0 to 27'),
  })),
  {
    name: 'enter',
    label: 'Enter sends',
    help: 'A line feed or a carriage return, on the serial console.',
    type: 'choice',
    choices: ['lf', 'cr'],
    default: 'lf',
  },
  {
    name: 'serial_keys',
    label: 'Serial keys',
    help: 'The codes of the keys to list beside the picture.',
    ...text('\\d{1,3}(?:,\\d{1,3})*', 'codes such as 97,100'),
    hidden: true,
  },
];

export const SETTINGS: readonly Setting[] = Object.entries({ Board: BOARD, Input: INPUT }).flatMap(
  ([group, list]) => list.map((setting) => ({ ...setting, group })),
);
