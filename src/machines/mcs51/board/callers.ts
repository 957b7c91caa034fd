/** Finds the calls that led to an instruction, from a copy of the stack. */
import type { Rom } from '../cpu/rom.ts';
import { instructionAt, successors } from '../flow.ts';

/** The addresses of the calls, innermost first. They stop at an interrupt or a function pointer. */
export function callersOf(rom: Rom, at: number, stack: readonly number[]): number[] {
  const calls: number[] = [];
  for (let top = stack.length - 1; top > 0; top--) {
    const returnsTo = (stack[top] << 8) | stack[top - 1];
    // Saved registers lie among the return addresses, so a call counts only if it leads here.
    const call = [returnsTo - 3, returnsTo - 2].find((address) => {
      if (address < 0) return false;
      const { transfer, next, operands } = instructionAt(rom, address);
      const isCall = transfer === 'call' && next === returnsTo;
      return isCall && leadsTo(rom, operands[0].value, calls.at(-1) ?? at);
    });
    if (call === undefined) continue;
    calls.push(call);
    top--;
  }
  return calls;
}

function leadsTo(rom: Rom, start: number, goal: number): boolean {
  const body = new Set([start]);
  for (const address of body) {
    if (address === goal) return true;
    for (const next of successors(rom, instructionAt(rom, address)).next) body.add(next);
  }
  return false;
}
