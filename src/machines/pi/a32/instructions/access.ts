/**
 * Loads and stores by each core's rules of alignment. Until a program asks for better, an ARM1176
 * ignores the low bits of an address, and rotates a word so that the byte asked for comes lowest.
 */
import {
  add,
  and,
  load,
  type Operand,
  rotr,
  shl,
  sub,
  temporary,
} from '../../../../engine/index.ts';
import { IGNORED_BITS, LINK, type Word } from '../registers.ts';

export type TransferSize = 1 | 2 | 4;

export const ADDRESS = temporary('i32', 'address');
export const LOADED = temporary('i32', 'loaded');

/** It depends only on the offset's low bits, so that accesses from one base can share the work. */
const ignoredIn = (base: Word, offset: Operand, size: TransferSize): Word =>
  and(and(add(base, and(offset, 3)), size - 1), IGNORED_BITS);

/** Where an access really goes. */
export function placeOf(
  version: number,
  base: Word,
  offset: Operand = 0,
  size: TransferSize = 4,
): Word {
  return add(version < 7 ? sub(base, ignoredIn(base, offset, size)) : base, offset);
}

export function loadAt(version: number, base: Word, offset: Operand, size: TransferSize): Word {
  const value = load('i32', size, placeOf(version, base, offset, size));
  return version < 7 && size === 4 ? rotr(value, shl(ignoredIn(base, offset, size), 3)) : value;
}

/** Whether the register that a word names at a bit can start a pair: it is even, and the pc is not next. */
export function isPairAt(word: number, shift: number): boolean {
  const first = (word >> shift) & 15;
  return first % 2 === 0 && first !== LINK;
}
