/** Declares settings that name pins, and reads their values. */
import type { Setting, SettingValues } from '../../../core/settings.ts';
import { NONE, PIN, PINS, parseLines } from './pins.ts';

type Declare = (name: string, label: string, help: string) => Setting;

/** Makes settings whose value matches a pattern, or is `none`. */
export function text(pattern: string, form: string): Declare {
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

export const pin = text(PIN, 'a pin such as P2.6');
export const pins = text(PINS, 'pins such as P0, P2.4-7 or P1.0,P3.2');
export const line = text(
  `${PIN}|A(?:1[0-5]|\\d)`,
  'a pin such as P2.6, an address line such as A8',
);

/** The first choice is the default. */
export function choice(
  name: string,
  label: string,
  help: string,
  choices: readonly (string | number)[],
): Setting {
  return { name, label, help, type: 'choice', choices, default: choices[0] };
}

export function toggle(name: string, label: string, help: string, isOn = false): Setting {
  return { name, label, help, type: 'switch', default: isOn };
}

export function linesOf(values: SettingValues, name: string): number[] {
  return parseLines(String(values[name]));
}

export function lineOf(values: SettingValues, name: string): number {
  return linesOf(values, name)[0] ?? NONE;
}
