import { signal } from '@preact/signals';
import * as z from 'zod/mini';
import { BUTTONS, type Button } from '../../../core/input.ts';
import { preference } from '../store.ts';

/** Keys go by position (`KeyboardEvent.code`), so WASD is a cross on every layout. */
const DEFAULT_KEYS: Record<Button, string[]> = {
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

export const bindings = preference(
  'keys',
  z.record(z.enum(BUTTONS), z.array(z.string())),
  DEFAULT_KEYS,
);

export function buttonForKey(code: string): Button | undefined {
  return BUTTONS.find((button) => bindings.value[button].includes(code));
}

/** Puts a key in one of a button's two places, and takes it from wherever it was. */
export function bindKey(button: Button, place: number, code: string): void {
  const next = { ...bindings.value };
  for (const each of BUTTONS) {
    const kept = next[each].map((old) => (old === code ? '' : old));
    if (each === button) kept[place] = code;
    next[each] = kept.filter(Boolean);
  }
  bindings.value = next;
}

export function resetKeys(): void {
  bindings.value = DEFAULT_KEYS;
}

/** What is printed on each key, where the browser tells. */
const layout = signal<ReadonlyMap<string, string> | undefined>(undefined);
(navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }).keyboard
  ?.getLayoutMap()
  .then(
    (map) => {
      layout.value = map;
    },
    () => {},
  );

const SIGNS: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
};

export function keyName(code: string): string {
  return SIGNS[code] ?? layout.value?.get(code)?.toUpperCase() ?? code.replace(/^(Key|Digit)/, '');
}
