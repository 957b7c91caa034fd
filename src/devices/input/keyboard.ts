import type { Control } from '../../core/input.ts';

/** A control, with the code by which a program knows it. */
export interface Key extends Control {
  readonly code: number;
}

const WORDS: readonly Key[] = [
  { name: 'space', key: ' ', code: 32 },
  { name: 'enter', key: 'Enter', code: 10 },
  { name: 'backspace', key: 'Backspace', code: 8 },
  { name: 'escape', key: 'Escape', code: 27 },
];

function character(key: string, code = key.charCodeAt(0)): Key {
  return { name: key, key, code };
}

/** What MARS's keyboard can type. It has no arrow keys. */
export const TYPED_KEYS: readonly Key[] = [
  ...Array.from({ length: 94 }, (_, i) => character(String.fromCharCode(0x21 + i))),
  ...WORDS,
];

/** The keys of the 128x128 display, by their codes in Java's `KeyEvent`. */
export const JAVA_KEYS: readonly Key[] = [
  ...[...'abcdefghijklmnopqrstuvwxyz0123456789,-./;=[\\]'].map((key) =>
    character(key, key.toUpperCase().charCodeAt(0)),
  ),
  character('`', 192),
  character("'", 222),
  ...WORDS,
  { name: 'left', key: 'ArrowLeft', code: 37 },
  { name: 'up', key: 'ArrowUp', code: 38 },
  { name: 'right', key: 'ArrowRight', code: 39 },
  { name: 'down', key: 'ArrowDown', code: 40 },
  { name: 'tab', key: 'Tab', code: 9 },
  { name: 'shift', key: 'Shift', code: 16 },
  { name: 'control', key: 'Control', code: 17 },
  { name: 'alt', key: 'Alt', code: 18 },
  { name: 'delete', key: 'Delete', code: 127 },
];
