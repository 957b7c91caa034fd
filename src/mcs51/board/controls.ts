import type { Control } from '../../core/input.ts';
import { switchName } from './pins.ts';
import type { Key } from './wiring.ts';

/** Keyboard keys for a board's keys in order: the digits, then letters that the pad leaves free. */
const KEYBOARD = '1234567890tyuiohjklbnf';

/** A control for each key. `names` gives what the source calls a pin, by its mask. */
export function controlsOf(keys: readonly Key[], names: ReadonlyMap<number, string>): Control[] {
  const taken = new Set<string>(keys.flatMap((key) => key.button ?? []));
  return keys.map(({ lines, button }, index) => {
    const pin = switchName(lines);
    const key = KEYBOARD.at(index);
    const label = names.has(lines) ? `${names.get(lines)} (${pin})` : pin;
    const aliases = [pin.toLowerCase(), ...(key && !taken.has(key) ? [key] : [])];
    return { name: button ?? pin, aliases, label, button, key };
  });
}
