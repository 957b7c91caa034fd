/** Where an instruction can lead, read from its effects. The JIT, detection and debuggers share it. */
import { type Form, INSTRUCTION_BYTES, type Instruction } from './architecture.ts';
import {
  alwaysLeaves,
  integerOf,
  isReturnAddress,
  returnAddressOf,
  specialize,
} from './specialize.ts';
import { allEffects } from './walk.ts';

export interface Successors {
  /** It may jump, or return from an exception. */
  readonly jumps: boolean;
  /** Where it jumps to, unless that depends on a register or on memory. */
  readonly target: number | undefined;
  /** The instruction that follows it in memory, unless it always jumps. */
  readonly next: number | undefined;
  /** For a call, even a conditional one, the address that the callee returns to. */
  readonly returnsTo: number | undefined;
}

const MAY_JUMP = new WeakMap<Form, boolean>();

function mayJump(form: Form): boolean {
  const known =
    MAY_JUMP.get(form) ??
    allEffects(form.effects).some(({ kind }) => kind === 'jump' || kind === 'resume');
  MAY_JUMP.set(form, known);
  return known;
}

const KNOWN = new WeakMap<Instruction, Successors>();

/** An exception is no successor: its handler is taken to come back to the next instruction. */
export function successorsOf(instruction: Instruction): Successors {
  const { form, address } = instruction;
  if (!form || !mayJump(form)) return straightTo(address + INSTRUCTION_BYTES);
  // The convention checker and debuggers ask at every jump that runs.
  let successors = KNOWN.get(instruction);
  if (!successors) {
    successors = successorsOfJump(instruction);
    KNOWN.set(instruction, successors);
  }
  return successors;
}

function straightTo(next: number): Successors {
  return { jumps: false, target: undefined, next, returnsTo: undefined };
}

function successorsOfJump(instruction: Instruction): Successors {
  const next = instruction.address + INSTRUCTION_BYTES;
  const effects = specialize(instruction);
  const all = allEffects(effects);
  const targets = all.flatMap((effect) =>
    effect.kind === 'jump' || effect.kind === 'resume' ? [integerOf(effect.address)] : [],
  );
  if (targets.length === 0) return straightTo(next);
  const [target] = targets;
  const direct = target !== undefined && targets.every((each) => each === target);
  const links = all.some((effect) => effect.kind === 'set' && isReturnAddress(effect.value));
  return {
    jumps: true,
    target: direct ? Number(target) : undefined,
    next: alwaysLeaves(effects) ? undefined : next,
    returnsTo: links ? returnAddressOf(instruction) : undefined,
  };
}
