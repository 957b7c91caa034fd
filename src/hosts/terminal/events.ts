/**
 * Turns what a terminal sends into events: plain keys, the kitty keyboard protocol, SGR mouse
 * reports, focus changes and the replies to two queries.
 */

export interface TerminalKeyEvent {
  readonly type: 'key';
  /** What it types, or else its DOM name, such as `ArrowUp`. */
  readonly key: string;
  /** Which key it is whatever the modifiers: a `KeyboardEvent.code`, as far as that can be told. */
  readonly code: string;
  readonly action: 'press' | 'repeat' | 'release';
  readonly ctrl: boolean;
  /** Alt, or any other modifier that makes it someone else's shortcut. */
  readonly alt: boolean;
  /** Some terminals report the release of one kind of key and not another. A `byte` has none. */
  readonly kind: 'byte' | 'character' | 'editing' | 'function';
}

export interface TerminalMouseEvent {
  readonly type: 'mouse';
  /** From 0. */
  readonly column: number;
  readonly row: number;
  /** The button that went down or up: left 1, right 2, middle 4. */
  readonly pressed: number;
  readonly released: number;
  readonly wheelX: number;
  readonly wheelY: number;
}

export type TerminalEvent =
  | TerminalKeyEvent
  | TerminalMouseEvent
  /** `kitty` and `attributes` are the replies to `CSI ? u` and `CSI c`. */
  | { readonly type: 'blur' | 'kitty' | 'attributes' };

export const ESC = '\x1b';
/** No real sequence is this long. */
const MAX_SEQUENCE = 256;

const BY_LETTER: Readonly<Record<string, string>> = {
  A: 'ArrowUp',
  B: 'ArrowDown',
  C: 'ArrowRight',
  D: 'ArrowLeft',
  F: 'End',
  H: 'Home',
  P: 'F1',
  Q: 'F2',
  R: 'F3',
};
const BY_NUMBER: Readonly<Record<number, string>> = {
  1: 'Home',
  3: 'Delete',
  4: 'End',
  5: 'PageUp',
  6: 'PageDown',
  11: 'F1',
  12: 'F2',
  13: 'F3',
};
const EDITING: Readonly<Record<number, string>> = {
  8: 'Backspace',
  9: 'Tab',
  10: 'Enter',
  13: 'Enter',
  27: 'Escape',
  127: 'Backspace',
};
/** Kitty numbers keys that type nothing in Unicode's private use area. */
const FIRST_FUNCTION = 57344;
const LAST_FUNCTION = 63743;
const FUNCTIONS = new Map(
  [
    { first: 57399, keys: [...'0123456789./*-+', 'Enter', '=', ','] },
    { first: 57417, keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'] },
    { first: 57441, keys: ['Shift', 'Control', 'Alt'] },
    { first: 57447, keys: ['Shift', 'Control', 'Alt'] },
  ].flatMap(({ first, keys }) => keys.map((key, i) => [first + i, key] as const)),
);
const ACTIONS = ['press', 'press', 'repeat', 'release'] as const;
const [SHIFT, CTRL, CAPS_LOCK, NUM_LOCK] = [1, 4, 64, 128];
const MOUSE_BUTTONS = [1, 4, 2, 0];

export class EventParser {
  #pending = '';

  /** Whether an ESC came last, which is the Escape key if nothing follows soon. */
  get undecided(): boolean {
    return this.#pending === ESC;
  }

  /** A read may hold several keys, and end in the middle of one. */
  feed(text: string): TerminalEvent[] {
    const events: TerminalEvent[] = [];
    let rest = this.#pending + text;
    while (rest !== '') {
      const next = rest.startsWith(ESC) ? readEscape(rest) : readCharacter(rest);
      if (!next) break;
      if (next.event) events.push(next.event);
      rest = rest.slice(next.length);
    }
    this.#pending = rest.length > MAX_SEQUENCE ? '' : rest;
    return events;
  }

  /** Called when nothing has followed an ESC, which is then the Escape key. */
  settle(): TerminalEvent[] {
    if (!this.undecided) return [];
    this.#pending = '';
    return [plainKey(ESC)];
  }
}

interface ParsedInput {
  readonly length: number;
  readonly event?: TerminalEvent;
}

function readCharacter(text: string): ParsedInput & { event: TerminalKeyEvent } {
  const [character] = text;
  return { length: character.length, event: plainKey(character) };
}

/** Gives null where the sequence is not all here yet. */
function readEscape(text: string): ParsedInput | null {
  const after = text.slice(1, MAX_SEQUENCE);
  if (/^(\[\[?|O|\[[ -?]*)?$/.test(after)) return null;
  const linux = /^\[\[([A-E])/.exec(after);
  if (linux) return { length: 4, event: sequence(String(11 + 'ABCDE'.indexOf(linux[1])), '~') };
  const whole = /^(?:\[([ -?]*)|O)([@-~])/.exec(after);
  if (whole) return { length: whole[0].length + 1, event: sequence(whole[1] ?? '', whole[2]) };
  // A sequence that a control character cuts short is dropped, so that Ctrl+C gets through.
  const broken = /^(\[[ -?]*|O)/.exec(after);
  if (broken) return { length: broken[0].length + 1 };
  if (/^\p{Cc}/u.test(after)) return { length: 1, event: plainKey(ESC) };
  const { length, event } = readCharacter(after);
  return { length: length + 1, event: { ...event, alt: true } };
}

function plainKey(character: string): TerminalKeyEvent {
  const number = character.charCodeAt(0);
  const ctrl = number < 32 && !EDITING[number];
  const key = EDITING[number] ?? (ctrl ? String.fromCharCode(number + 96) : character);
  return { type: 'key', key, code: codeOf(key), action: 'press', ctrl, alt: false, kind: 'byte' };
}

function sequence(parameters: string, final: string): TerminalEvent | undefined {
  if (parameters.startsWith('?')) {
    return final === 'u' ? { type: 'kitty' } : final === 'c' ? { type: 'attributes' } : undefined;
  }
  if (parameters.startsWith('<')) return mouse(parameters.slice(1).split(';').map(Number), final);
  if (final === 'O') return { type: 'blur' };
  if (!/^[\d:;]*$/.test(parameters)) return undefined;

  const fields = parameters.split(';').map((field) => field.split(':').map(Number));
  const [[number, shifted, base], [modifierField, actionField] = [], typed = []] = fields;
  const modifiers = (modifierField || 1) - 1;
  const isCharacter = final === 'u' && !EDITING[number] && characterOf(number) !== '';
  const named = final === 'u' ? (EDITING[number] ?? FUNCTIONS.get(number)) : undefined;
  const plain = final === '~' ? BY_NUMBER[number] : BY_LETTER[final];
  const name = isCharacter ? characterOf(number) : (named ?? plain);
  if (name === undefined && !typed[0]) return undefined;

  const ctrl = (modifiers & CTRL) !== 0;
  // A shortcut goes by the key's place, so Ctrl+C works on a Cyrillic layout too.
  const placed = characterOf(base) || name || '';
  let key = name ?? '';
  if (ctrl) key = /^[a-z]$/.test(key) ? key : placed;
  else if (isCharacter && modifiers & SHIFT) key = characterOf(shifted) || key.toUpperCase();
  else if (isCharacter && modifiers & CAPS_LOCK) key = key.toUpperCase();
  return {
    type: 'key',
    key: typed.map(characterOf).join('') || key,
    code: codeOf(placed),
    action: ACTIONS[actionField] ?? 'press',
    ctrl,
    alt: (modifiers & ~(SHIFT | CTRL | CAPS_LOCK | NUM_LOCK)) !== 0,
    kind: isCharacter ? 'character' : final === 'u' && EDITING[number] ? 'editing' : 'function',
  };
}

function mouse([bits, x, y]: number[], final: string): TerminalMouseEvent | undefined {
  if (!/[Mm]/.test(final) || !Number.isInteger(bits + x + y)) return undefined;
  const wheel = bits & 64 ? (bits & 1 ? 1 : -1) : 0;
  const button = bits & (32 | 64 | 128) ? 0 : MOUSE_BUTTONS[bits & 3];
  return {
    type: 'mouse',
    column: x - 1,
    row: y - 1,
    pressed: final === 'M' ? button : 0,
    released: final === 'm' ? button : 0,
    wheelX: bits & 2 ? wheel : 0,
    wheelY: bits & 2 ? 0 : wheel,
  };
}

function characterOf(number: number): string {
  const isFunction = number >= FIRST_FUNCTION && number <= LAST_FUNCTION;
  return number >= 32 && number <= 0x10ffff && !isFunction ? String.fromCodePoint(number) : '';
}

function codeOf(key: string): string {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (/^\d$/.test(key)) return `Digit${key}`;
  return key === ' ' ? 'Space' : key;
}

/** What a key types, or nothing. */
export function textOf({ key, ctrl, alt }: TerminalKeyEvent): string {
  return ctrl || alt || /^[A-Z][A-Za-z\d]+$|\p{Cc}/u.test(key) ? '' : key;
}
