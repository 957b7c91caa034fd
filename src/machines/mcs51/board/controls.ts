import { BUTTONS, type Control } from '../../../core/input.ts';
import { maskOf, parseLines, switchName } from './pins.ts';
import type { WiredKey } from './wiring.ts';

/** Keyboard keys for a board's keys in order: the digits, then those that hosts leave free. */
const KEYBOARD = "1234567890tyuiohjklbn-=[];',./\\`";

/** A control for each key. `named` is a list such as `P1.0=fire,P1.1=jump`. */
export function controlsOf(keys: readonly WiredKey[], named: string): Control[] {
  const entries = named.split(',').map((entry) => entry.split('='));
  const names = new Map(entries.map(([pin, name]) => [maskOf(parseLines(pin)), name]));
  return keys.map(({ lines, button }, index) => {
    const pin = switchName(lines);
    const key = KEYBOARD[index];
    const name = names.get(lines) ?? button?.replace(/^./, (first) => first.toUpperCase());
    const label = name ? `${name} (${pin})` : pin;
    const aliases = [pin.toLowerCase(), ...(BUTTONS.some((each) => each === key) ? [] : [key])];
    return { name: button ?? pin, aliases, label, button, key };
  });
}
