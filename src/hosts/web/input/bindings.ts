/**
 * This folder reads the player's keyboard, gamepads and swipes as pad buttons, and has the dialog
 * that changes those bindings. `../play/input-router.ts` decides what a button then does.
 */
import { signal } from '@preact/signals';
import type { Button } from '../../../core/input.ts';
import { boundButton, KEYS, keyCap } from '../../storage/preferences.ts';
import { preference } from '../store.ts';

export const bindings = preference(...KEYS);

export function buttonForKey(code: string): Button | undefined {
  return boundButton(bindings.value, code);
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
