/**
 * Loads and stores by each core's rules of alignment. Until a program asks for better, an ARM1176
 * ignores the low bits of an address, and rotates a word so that the byte asked for comes lowest.
 */
import {
  and,
  type Effect,
  load,
  rotr,
  shl,
  store,
  sub,
  temporary,
} from '../../../../engine/index.ts';
import { IGNORED_BITS, LINK, type Word } from '../registers.ts';

export type Size = 1 | 2 | 4;

export const ADDRESS = temporary('i32', 'address');
export const LOADED = temporary('i32', 'loaded');

const ignoredIn = (address: Word, size: Size): Word => and(and(address, size - 1), IGNORED_BITS);

/** Where an access really goes. */
export function placeOf(version: number, address: Word, size: Size = 4): Word {
  return version < 7 ? sub(address, ignoredIn(address, size)) : address;
}

export function loadAt(version: number, address: Word, size: Size): Word {
  const value = load('i32', size, placeOf(version, address, size));
  return version < 7 && size === 4 ? rotr(value, shl(ignoredIn(address, size), 3)) : value;
}

export function storeAt(version: number, address: Word, size: Size, value: Word): Effect {
  return store(size, placeOf(version, address, size), value);
}

/** Whether the register that a word names at a bit can start a pair: it is even, and the pc is not next. */
export function isPairAt(word: number, shift: number): boolean {
  const first = (word >> shift) & 15;
  return first % 2 === 0 && first !== LINK;
}
