/** What a player can press: the pad and the buttons on pins, or else the serial terminal's keys. */
import { BUTTONS, type Control } from '../../../core/input.ts';
import { labelKeyboard } from '../../../devices/input/key-labels.ts';
import { TYPED_KEYS } from '../../../devices/input/keyboard.ts';
import { type PinButton, type PiWiring, pinName } from './wiring.ts';

/** Keyboard keys for buttons that have none of their own. Hosts leave these free. */
const SPARE_KEYS = "1234567890tyuiohjklbn-=[];',./\\`";

const PAD_CONTROLS: readonly Control[] = BUTTONS.map((name) => ({
  name,
  button: name,
  label: /^(up|down|left|right)$/.test(name) ? 'D-pad' : name[0].toUpperCase() + name.slice(1),
}));

/** The pad's controls come first, and then the buttons', in the order of the header's keys. */
export function controlsOf({ pad, buttons, serialKeys }: PiWiring): readonly Control[] {
  if (!pad && buttons.length === 0) {
    const uses = serialKeys.map((code) => ({ code, phrases: [''] }));
    return labelKeyboard(TYPED_KEYS, uses, true);
  }
  const controls = pad ? [...PAD_CONTROLS] : [];
  const taken = [...controls.map(({ name }) => name), ...buttons.map(({ key }) => key)];
  buttons.forEach((each, index) => {
    controls.push(buttonControl(pad ? { ...each, button: undefined } : each, index, taken));
  });
  return controls;
}

function buttonControl(
  { pin, key, button }: PinButton,
  index: number,
  taken: readonly (string | undefined)[],
): Control {
  const name = pinName(pin);
  const aliases = [name.toLowerCase(), key, taken.includes(button) ? undefined : button];
  const typed = TYPED_KEYS.find((each) => each.name === key)?.key ?? SPARE_KEYS[index];
  return {
    name,
    aliases: aliases.filter((each) => each !== undefined),
    label: name,
    button,
    key: typed,
  };
}
