/** Programs that end without a fault, or do not end. */
import type { Advice, Diagnostic } from '../../../core/diagnostic.ts';
import { allEffects, specialize, successorsOf } from '../../../engine/index.ts';
import { diagnose, type PiProgramState } from './program-state.ts';

export const PARKED: Advice = {
  message: 'The program has reached its final loop, and no interrupt can wake it.',
};
export const HALTED: Advice = { message: 'The program has halted after its fault.' };
export const STUCK: Advice = {
  message: 'This faults again and again. The exception handler does not get the program past it.',
};
export const RESET: Advice = { message: 'The watchdog has reset the board.' };

const LONGEST_FINAL_LOOP = 8;

/** Whether the pc is in a loop that changes nothing and cannot be left, such as `wfe` and `b`. */
export function isParked({ image, cpu }: PiProgramState): boolean {
  const { pc, ram } = cpu.engine;
  let address: number | undefined = pc;
  for (let count = 0; count < LONGEST_FINAL_LOOP && address !== undefined; count++) {
    const instruction = image.cpu.decode((ram.wordAt(address) ?? 0) >>> 0, address);
    const isIdle = allEffects(specialize(instruction)).every(
      (effect) => effect.kind === 'jump' || (effect.kind === 'call' && /^wf/.test(effect.name)),
    );
    if (!instruction.form || !isIdle) return false;
    const { jumps, target, next } = successorsOf(instruction);
    address = jumps ? target : next;
    if (address === pc) return true;
  }
  return false;
}

export function explainLimit({ image, cpu }: PiProgramState): Diagnostic {
  const message = 'The program had got this far. Most Pi programs never end.';
  return diagnose(image, { address: cpu.engine.pc, message }, 'info');
}
