/** The keys of a serial console, which go to the program one at a time. */
import type { Control } from '../../core/input.ts';

/** What a terminal sends for the keys that have no character, by their DOM names. */
export const KEY_CODES: Readonly<Record<string, string>> = {
  Enter: '\n',
  Backspace: '\b',
  Tab: '\t',
  Delete: '\u007f',
  ArrowUp: '\u001b[A',
  ArrowDown: '\u001b[B',
  ArrowRight: '\u001b[C',
  ArrowLeft: '\u001b[D',
};

/** Whether a machine is played with a whole keyboard, and not with a pad or a few buttons. */
export function hasKeyboard(controls: readonly Control[]): boolean {
  return controls.some(({ key }) => key === 'Backspace');
}
