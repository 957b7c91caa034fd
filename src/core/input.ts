/** The places on a host's pad, whether that is a gamepad, a touch screen or bound keys. */
export const BUTTONS = [
  'up',
  'down',
  'left',
  'right',
  'a',
  'b',
  'x',
  'y',
  'l',
  'r',
  'start',
  'select',
] as const;

export type Button = (typeof BUTTONS)[number];

/** Something on a machine that a player can press. */
export interface Control {
  /** What key scripts and inputs call it. */
  readonly name: string;
  readonly aliases?: readonly string[];
  /** What it does, in a word or two. Hosts list the controls that have one. */
  readonly label?: string;
  /** The pad button that works it. */
  readonly button?: Button;
  /** For a key of a keyboard: the character, or the DOM name (`Enter`), that works it. */
  readonly key?: string;
  /** Holding it presses it again. Of the held controls with one group name, the newest repeats. */
  readonly repeat?: string;
}

/** Where the mouse is now, in the screen's dots from the top left. Off the screen, both are -1. */
export interface Pointer {
  readonly type: 'pointer';
  readonly x: number;
  readonly y: number;
  /** The buttons held: left 1, right 2, middle 4. */
  readonly buttons: number;
  /** Lines scrolled since the last input, to the right and downwards. */
  readonly wheelX?: number;
  readonly wheelY?: number;
}

/**
 * A debugger sets a register, or `size` bytes of memory: 1, 2, 4 or 8. Each CPU names its own
 * spaces. The value comes in signed 32-bit halves, because inputs are stored as JSON.
 */
export interface Edit {
  readonly type: 'edit';
  readonly space: string;
  readonly address: number;
  readonly size: number;
  readonly value: number;
  /** The upper half, for a size of 8. */
  readonly high?: number;
}

export function editOfValue(
  { space, address, size }: Pick<Edit, 'space' | 'address' | 'size'>,
  value: bigint,
): Edit {
  const [low, high] = [value, value >> 32n].map((half) => Number(BigInt.asIntN(32, half)));
  return { type: 'edit', space, address, size, value: low, ...(size === 8 && { high }) };
}

/** The unsigned value of the bytes that an edit sets. */
export function valueOfEdit({ size, value, high = 0 }: Edit): bigint {
  return BigInt.asUintN(8 * size, (BigInt(high) << 32n) | BigInt(value >>> 0));
}

export type Input =
  | { readonly type: 'press' | 'release'; readonly control: string }
  | Pointer
  | Edit
  /** Text typed into the machine's console. */
  | { readonly type: 'text'; readonly text: string }
  /** Nothing more will be typed. */
  | { readonly type: 'eof' }
  /** The best score to show from now on, and whether the game under way may raise it. */
  | { readonly type: 'best'; readonly score: number; readonly counts: boolean }
  /** The player has stepped away: forget presses that have not acted yet. */
  | { readonly type: 'cancel' };
