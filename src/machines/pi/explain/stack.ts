/** A stack that has grown into the image, whether or not that has led to a fault. */

import type { Advice } from '../../../core/diagnostic.ts';
import { within } from '../../../core/ranges.ts';
import { hex } from '../../../devices/pi/peripheral.ts';
import { imageRange, isOverwritten, originalWord, type PiProgramState } from './program-state.ts';

export const ENDLESS_CALLS = 'Look for recursion that does not end, or a large local array.';
/** How far to look on each side of the stack pointer. */
const NEARBY_WORDS = 64;

export function stackInImage(state: PiProgramState): Advice | undefined {
  const sp = state.cpu.stackPointer;
  const range = imageRange(state);
  if (!within(range, sp)) return undefined;
  const wordsFrom = (start: number): number[] =>
    Array.from({ length: NEARBY_WORDS }, (_, index) => start + 4 * index);
  const below = wordsFrom(Number(sp) - 4 * NEARBY_WORDS).map((at) => originalWord(state, at) ?? 0);
  // A stack that is meant to be in the image has reserved space, filled with one value, most often
  // zero. The variables just above that may well have changed.
  const isReserved = below.every((word) => word === below[0]);
  const isHarmless = isReserved && !isOverwritten(state, state.cpu.engine.pc);
  if (isHarmless || !wordsFrom(Number(sp)).some((at) => isOverwritten(state, at))) return undefined;
  return {
    message: `The stack has run into the image and overwritten it. The stack pointer is ${hex(sp)}, and the image ends at ${hex(range.end)}.`,
    remedy: `${ENDLESS_CALLS} Or start the stack below the image, at ${hex(range.start)}.`,
  };
}
