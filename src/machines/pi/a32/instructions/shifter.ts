/** The barrel shifter, which makes the second operand of an instruction and a carry. */
import { and, choose, leU, ltU, or, rotr, shl, shr, shrU, sub } from '../../../../engine/index.ts';
import { carry } from '../flags.ts';
import type { Word } from '../registers.ts';

export const SHIFTS = ['lsl', 'lsr', 'asr', 'ror'];
export const [LSL, LSR, ASR, ROR] = [0, 1, 2, 3];

export interface Shifted {
  readonly value: Word;
  readonly carry: Word;
}

const bit = (value: Word, index: Word | number): Word => and(shrU(value, index), 1);
const atMost31 = (count: Word): Word => choose(ltU(count, 32), count, 31);

/** Eight bits, rotated by twice `rotation`. */
export function rotated(byte: Word, rotation: Word): Shifted {
  const value = rotr(byte, shl(rotation, 1));
  return { value, carry: choose(rotation, bit(value, 31), carry) };
}

export const rotatedNumber = (byte: number, rotation: number): number =>
  ((byte >>> (2 * rotation)) | (byte << (32 - 2 * rotation))) >>> 0;

/** An amount of 0 means 32 for a shift to the right, and `rrx` for a rotation. */
export function byImmediate(type: number, m: Word, amount: Word): Shifted {
  const lastOut = bit(m, sub(amount, 1));
  if (type === LSL) {
    return { value: shl(m, amount), carry: choose(amount, bit(m, sub(32, amount)), carry) };
  }
  if (type === LSR) return { value: choose(amount, shrU(m, amount), 0), carry: lastOut };
  if (type === ASR) return { value: shr(m, choose(amount, amount, 31)), carry: lastOut };
  return {
    value: choose(amount, rotr(m, amount), or(shl(carry, 31), shrU(m, 1))),
    carry: choose(amount, lastOut, bit(m, 0)),
  };
}

/** The amount is the low byte of a register. */
export function byRegister(type: number, m: Word, register: Word): Shifted {
  const amount = and(register, 255);
  const within = (value: Word, lastOut: Word): Word[] => [
    choose(ltU(amount, 32), value, 0),
    and(lastOut, leU(amount, 32)),
  ];
  const [value, lastOut] = [
    within(shl(m, amount), bit(m, sub(32, amount))),
    within(shrU(m, amount), bit(m, sub(amount, 1))),
    [shr(m, atMost31(amount)), bit(m, atMost31(sub(amount, 1)))],
    [rotr(m, amount), bit(m, sub(amount, 1))],
  ][type];
  return { value, carry: choose(amount, lastOut, carry) };
}

/** Empty for no shift. */
export function shiftText(type: number, amount: number): string {
  if (amount === 0 && (type === LSL || type === ROR)) return type === LSL ? '' : 'rrx';
  return `${SHIFTS[type]} #${amount || 32}`;
}
