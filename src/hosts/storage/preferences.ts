/** The preferences that the page and the terminal share. */
import * as z from 'zod/mini';
import { BUTTONS, type Button } from '../../core/input.ts';
import type { SettingValues } from '../../core/settings.ts';

/** A stored value that fails its schema reads as unset. */
export type PreferenceDefinition<T> = readonly [key: string, schema: z.ZodMiniType<T>, unset: T];

export type Bindings = Record<Button, string[]>;

export const SAFE_COLOURS: PreferenceDefinition<boolean> = ['safeColours', z.boolean(), false];

/** Keys go by position (`KeyboardEvent.code`), so WASD is a cross on every layout. */
export const DEFAULT_KEYS: Bindings = {
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  a: ['Space', 'KeyX'],
  b: ['KeyZ'],
  x: ['KeyC'],
  y: ['KeyV'],
  l: ['KeyQ'],
  r: ['KeyE'],
  start: ['Enter', 'NumpadEnter'],
  select: ['KeyG'],
};

export const KEYS: PreferenceDefinition<Bindings> = [
  'keys',
  z.record(z.enum(BUTTONS), z.array(z.string())),
  DEFAULT_KEYS,
];

export const ChoicesSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

/** The settings that the user last chose for a program. */
export function choicesFor(name: string): PreferenceDefinition<SettingValues> {
  return [`settings ${name}`, ChoicesSchema, {}];
}

export function boundButton(bindings: Bindings, code: string): Button | undefined {
  return BUTTONS.find((button) => bindings[button].includes(code));
}

const KEY_SYMBOLS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  ' ': 'Space',
};

/** What is printed on a key of a US keyboard, from its code or its character. */
export function keyCap(code: string): string {
  return KEY_SYMBOLS[code] ?? code.replace(/^(Key|Digit)/, '');
}
