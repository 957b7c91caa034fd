/** Says where a program that does not end is spinning, and why. */

import type { Advice } from '../../../core/diagnostic.ts';
import { successorsOf } from '../../../engine/index.ts';
import { lineName, placeOf } from '../image.ts';
import type { MipsInstruction } from '../instructions/index.ts';
import { isCall, isReturn, may, mayWrite, namedRegisters } from '../instructions/usage.ts';
import { AT, RA } from '../registers.ts';
import { type MipsProgramState, registerName, showValue, symbolAt } from './program-state.ts';

export interface Runaway {
  /** The instruction to blame. */
  readonly address: number;
  readonly advice: Advice;
}

const LONGEST_EPILOGUE = 256;

/**
 * Finds the program in a straight run of code from the address in `$ra` to a `jr $ra`. Only a
 * system call, which it also reports, or an exception can take it out of there.
 */
export function lostReturn(
  state: MipsProgramState,
): (Runaway & { callsSystem: boolean }) | undefined {
  const { image, cpu, memory } = state;
  const start = cpu.registers[RA] >>> 0;
  if (cpu.pc < start || cpu.pc > start + 4 * LONGEST_EPILOGUE) return undefined;
  let callsSystem = false;
  for (let address = start; address < start + 4 * LONGEST_EPILOGUE; address += 4) {
    const instruction = memory.instructionAt(address);
    if (!instruction || mayWrite(instruction, RA)) return undefined;
    callsSystem ||= may(instruction, 'syscall');
    if (!successorsOf(instruction).jumps) continue;

    const slot = image.delayedBranching ? memory.instructionAt(address + 4) : undefined;
    if (!isReturn(instruction) || cpu.pc > address || (slot && mayWrite(slot, RA)))
      return undefined;
    const found = blameReturn(state, address, start);
    return found && { ...found, callsSystem: callsSystem || (!!slot && may(slot, 'syscall')) };
  }
  return undefined;
}

/**
 * Finds a `jr $ra` by which the program may keep coming back to where it is: both are reached from
 * the address in `$ra`, on paths that never set that register again.
 */
export function unrestoredReturn(state: MipsProgramState): Runaway | undefined {
  const { image, cpu, memory } = state;
  const start = cpu.registers[RA] >>> 0;
  const reached = new Set([start]);
  let found: number | undefined;
  for (const address of reached) {
    const instruction = memory.instructionAt(address);
    if (!instruction || mayWrite(instruction, RA) || reached.size > LONGEST_EPILOGUE) continue;
    if (isReturn(instruction)) found ??= address;
    const { target, next } = successorsOf(instruction);
    for (const each of [target, next]) if (each !== undefined) reached.add(each);
  }
  const inSlot = image.delayedBranching && cpu.pc - 4 === found;
  if (found === undefined || !(reached.has(cpu.pc) || inSlot)) return undefined;
  return blameReturn(state, found, start);
}

function blameReturn(
  { image, memory }: MipsProgramState,
  address: number,
  to: number,
): Runaway | undefined {
  const call = memory.instructionAt(to - (image.delayedBranching ? 8 : 4));
  if (!call || !isCall(call)) return undefined;
  const line = lineName(placeOf(image, call.address), placeOf(image, address));
  return {
    address,
    advice: {
      message: `This jr $ra goes round for ever: the call on ${line} replaced $ra, so it returns to just after that call.`,
      remedy:
        'Save $ra before the call (addi $sp, $sp, -4 and sw $ra, 0($sp)), and restore it before returning. End main with system call 10.',
    },
  };
}

/** One instruction of a short trial run, with what `$ra` held after it. */
export interface TraceStep {
  readonly instruction: MipsInstruction;
  readonly ra: number;
}

/** `polled` says whether the trial loaded from the device page. */
export function explainLoop(
  state: MipsProgramState,
  trace: readonly TraceStep[],
  polled: boolean,
): Runaway {
  const stale = staleReturn(trace);
  const blamed = stale && blameReturn(state, stale.instruction.address, stale.ra);
  if (blamed) return blamed;

  const loop = outermostLoop(trace);
  const { image, cpu } = state;
  const closing = loop.findLast((each) => jumpsBack(each, loop[0].address));
  if (!closing) return explainRecursion(state);
  const [first, { address }] = [loop[0].address, closing];
  const [from, to] = [placeOf(image, first), placeOf(image, address)];
  const label = symbolAt(image, 'text', first);
  const name = label?.address === first ? `the loop "${label.name}"` : 'a loop';
  const where = `It is in ${name}${from === to ? '' : `, from ${lineName(from, to)} to here`}`;
  if (polled) {
    const message = `${where}, where it reads a device and may be waiting for a key.`;
    return { address, advice: { message, remedy: 'Give it the keys that it waits for.' } };
  }

  const leaves = (each: MipsInstruction): boolean =>
    each === closing || each.destination < first || each.destination > address;
  const branches = loop.filter(isConditionalBranch);
  const test = branches.findLast(leaves) ?? branches.at(-1);
  if (!test) {
    const remedy = 'Add a branch that leaves it, or end the program with li $v0, 10 and syscall.';
    return { address, advice: { message: `${where}, and no branch leads out of it.`, remedy } };
  }
  const place = placeOf(image, test.address);
  const named = loop
    .filter((each) => placeOf(image, each.address) === place)
    .flatMap(namedRegisters);
  const values = [...new Set(named)]
    .filter((number) => number !== AT)
    .map((number) => `${registerName(number)} = ${showValue(cpu.registers[number])}`);
  const now = values.length > 0 ? `: now ${values.join(' and ')}` : '';
  return {
    address,
    advice: {
      message: `${where}, which the branch on ${lineName(place, to)} has not ended${now}.`,
      remedy: 'Check that the loop changes what it tests, and cannot step over its limit.',
    },
  };
}

function jumpsBack(instruction: MipsInstruction, start: number): boolean {
  const { address, destination } = instruction;
  if (!may(instruction, 'jump') || isCall(instruction) || isReturn(instruction)) return false;
  return destination === 0 || (destination >= start && destination <= address);
}

function explainRecursion({ image, cpu }: MipsProgramState): Runaway {
  const label = symbolAt(image, 'text', cpu.pc);
  return {
    address: cpu.pc,
    advice: {
      message: `It was here${label ? `, after "${label.name}"` : ''}, and in no short loop.`,
      remedy: 'A recursion or a very long loop may need more time, or a smaller input.',
    },
  };
}

/** A branch whose outcome depends on something, unlike `b`. */
function isConditionalBranch(instruction: MipsInstruction): boolean {
  const { jumps, next } = successorsOf(instruction);
  return jumps && next !== undefined;
}

/** A `jr $ra` that follows another with no change to `$ra` in between. */
function staleReturn(trace: readonly TraceStep[]): TraceStep | undefined {
  let spent = false;
  for (const step of trace) {
    if (isReturn(step.instruction)) {
      if (spent) return step;
      spent = true;
    } else if (mayWrite(step.instruction, RA)) spent = false;
  }
  return undefined;
}

/** The instructions, by address, that came round again at the shallowest depth of call where any did. */
function outermostLoop(trace: readonly TraceStep[]): MipsInstruction[] {
  const seen = new Map<number, Set<number>>();
  let depth = 0;
  let shallowest = Number.POSITIVE_INFINITY;
  let loop = new Map<number, MipsInstruction>();
  for (const { instruction } of trace) {
    const here = seen.get(depth) ?? new Set();
    seen.set(depth, here);
    if (here.has(instruction.address) && depth <= shallowest) {
      if (depth < shallowest) loop = new Map();
      shallowest = depth;
      loop.set(instruction.address, instruction);
    }
    here.add(instruction.address);
    if (isCall(instruction)) depth++;
    else if (isReturn(instruction)) depth--;
  }
  return [...loop.values()].sort((a, b) => a.address - b.address);
}
