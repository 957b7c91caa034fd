import { signal } from '@preact/signals';
import { BUTTONS, type Button } from '../../../core/input.ts';
import { boundButton, DEFAULT_KEYS, KEYS, keyCap } from '../../storage/preferences.ts';
import { preference } from '../store.ts';

export const bindings = preference(...KEYS);

export function buttonForKey(code: string): Button | undefined {
  return boundButton(bindings.value, code);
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

export function keyName(code: string): string {
  return layout.value?.get(code)?.toUpperCase() ?? keyCap(code);
}
