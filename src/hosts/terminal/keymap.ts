import type { Control } from '../../core/input.ts';
import { type Bindings, boundButton, keyCap } from '../storage/preferences.ts';
import type { TerminalKeyEvent } from './events.ts';

/**
 * The host's own keys. A program may take any of the `keys`, so each action also has a letter to
 * go with Ctrl, which always works.
 */
const ACTIONS = {
  pause: { label: 'Pause', keys: ['p', 'Escape'], ctrl: 'p' },
  rewind: { label: 'Rewind', keys: ['Backspace'], ctrl: 't' },
  retry: { label: 'Retry', keys: ['r'], ctrl: 'r' },
  console: { label: 'Console', keys: ['Tab'], ctrl: 'o' },
  view: { label: 'View', keys: ['F2'], ctrl: 'e' },
  colours: { label: 'Colour-safe palette', keys: ['F3'], ctrl: 'f' },
  help: { label: 'Keys', keys: ['?', 'F1'], ctrl: 'k' },
  redraw: { label: 'Redraw', keys: [], ctrl: 'l' },
  suspend: { label: 'Suspend', keys: [], ctrl: 'z' },
  quit: { label: 'Quit', keys: [], ctrl: 'c' },
} as const;

export type HostAction = keyof typeof ACTIONS;

/** Keys, as they are written, and what they do. */
export type Hint = readonly [keys: string, label: string];

const NAMES = Object.keys(ACTIONS) as HostAction[];
const SHORT: Readonly<Record<string, string>> = { Escape: 'Esc' };
const D_PAD: readonly Control['button'][] = ['up', 'left', 'down', 'right'];
const USUAL_BUTTONS: readonly Control['button'][] = ['start', 'a'];

/** Which key does what, for one machine's controls. */
export class Keymap {
  readonly #controls: readonly Control[];
  readonly #bindings: Bindings;

  constructor(controls: readonly Control[], bindings: Bindings) {
    this.#controls = controls;
    this.#bindings = bindings;
  }

  /**
   * The control for a key of the machine's own keyboard. Escape, Backspace and Tab stay with the
   * host unless the program has been seen to use them.
   */
  typedControl(key: string): Control | undefined {
    const control = this.#controls.find((each) => each.key === key);
    const reserved = key.length > 1 && actionOfKey(key) !== undefined;
    return reserved && !control?.label ? undefined : control;
  }

  buttonOf({ code }: TerminalKeyEvent): Control['button'] {
    return boundButton(this.#bindings, code);
  }

  actionOf({ key, ctrl }: TerminalKeyEvent): HostAction | undefined {
    return ctrl ? NAMES.find((name) => ACTIONS[name].ctrl === key.toLowerCase()) : actionOfKey(key);
  }

  get startKey(): string {
    return capOf(this.#bindings.start[0] ?? 'Enter');
  }

  /** The keys that the program leaves to an action, or while typing only those that type nothing. */
  keysOf(action: HostAction, typing = false): string[] {
    const { keys, ctrl } = ACTIONS[action];
    const free = keys.filter((key) => {
      if (typing) return /^(F\d|Tab)$/.test(key);
      const code = key.length > 1 ? key : `Key${key.toUpperCase()}`;
      return !this.typedControl(key) && !boundButton(this.#bindings, code);
    });
    return [...free.map(capOf), `^${ctrl.toUpperCase()}`];
  }

  hint(action: HostAction, typing = false): Hint {
    return [this.keysOf(action, typing)[0], ACTIONS[action].label];
  }

  /** The machine's labelled controls in brief, the chief ones first. */
  controlHints(): Hint[] {
    const labelled = this.#controls.filter(({ label }) => label);
    const onDpad = D_PAD.flatMap((button) => labelled.filter((each) => each.button === button));
    // An arrow that does what another button does, such as firing, is not listed among the moves.
    const others = labelled.filter((each) => !onDpad.includes(each));
    const moves = onDpad.filter(({ label }) => !others.some((each) => each.label === label));
    const groups = [...new Set(moves.map(({ label }) => label))].map((label) =>
      moves.filter((each) => each.label === label),
    );
    const hintOf = (controls: readonly Control[], label = controls[0].label ?? ''): Hint => [
      controls.map((each) => this.#capsOf(each)[0]).join(''),
      label,
    ];
    // Labels that differ for every arrow say no more than the arrows do.
    const plain = moves.length > 1 && groups.length === moves.length;
    const arrows = plain
      ? [hintOf(moves, 'Move')]
      : groups.sort((a, b) => b.length - a.length).map((group) => hintOf(group));
    const buttons = others
      .filter((control) => others.find(({ label }) => label === control.label) === control)
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map((control) => hintOf([control]));
    const hints = [...arrows.splice(0, 1), ...buttons.splice(0, 1), ...arrows, ...buttons];
    return hints.filter(([keys]) => keys !== '');
  }

  /** Every key of every labelled control, and then the host's own. */
  allHints(): Hint[] {
    const labels = new Set(this.#controls.flatMap(({ label }) => label ?? []));
    const machine = [...labels].map((label): Hint => {
      const controls = this.#controls.filter((each) => each.label === label);
      return [controls.flatMap((each) => this.#capsOf(each)).join(' '), label];
    });
    const own = NAMES.map((name): Hint => [this.keysOf(name).join(' '), ACTIONS[name].label]);
    return [...machine, ...own];
  }

  #capsOf({ key, button }: Control): string[] {
    const bound = button ? this.#bindings[button] : [];
    // A letter that is a key of the machine's own keyboard does that instead.
    const free = bound.filter((code) => !this.typedControl(keyCap(code).toLowerCase()));
    const codes = [...free, ...(key === undefined ? [] : [key])];
    return [...new Set(codes.filter((code) => code !== 'NumpadEnter').map(keyCap))];
  }
}

/** Where a label only names its button, nothing says which matter, and Start and A most often do. */
function rankOf({ button, label }: Control): number {
  const rank = label?.toLowerCase() === button ? USUAL_BUTTONS.indexOf(button) : -1;
  return rank < 0 ? USUAL_BUTTONS.length : rank;
}

function actionOfKey(key: string): HostAction | undefined {
  const wanted = key.length === 1 ? key.toLowerCase() : key;
  return NAMES.find((name) => (ACTIONS[name].keys as readonly string[]).includes(wanted));
}

function capOf(key: string): string {
  return SHORT[key] ?? (key.length === 1 ? key.toUpperCase() : keyCap(key));
}
