import { groupBy } from '../../../core/group-by.ts';
import { successorsOf } from '../../../engine/index.ts';
import type { MipsInstruction } from '../instructions/index.ts';
import { isCall, mayWrite } from '../instructions/usage.ts';
import type { MipsMachine } from '../machine.ts';
import { RA } from '../registers.ts';
import type { TraceStep } from './runaway.ts';

/** The limits of the trial run that looks for an endless loop. */
const TRIAL_SECONDS = 600;
const TRIAL_STEPS = 50_000;
/** After this many steps, the trial looks at whether it is only going round a loop. */
const ROUND_STEPS = 500;

/** The tick and the count of instructions at which the trial ends. */
interface End {
  readonly tick: number;
  readonly instructions: number;
}

/**
 * Runs a machine on, recording each instruction, and whether any of them read a device. Recording
 * is slow, so a loop that makes no calls runs unrecorded once it has been seen to repeat.
 */
export function traceAhead(machine: MipsMachine): { trace: TraceStep[]; polled: boolean } {
  const end = {
    tick: machine.now + TRIAL_SECONDS * machine.ticksPerSecond,
    instructions: machine.instructions + TRIAL_STEPS,
  };
  const trace: TraceStep[] = [];
  let polled = false;
  const unwatch = machine.watch({
    ranges: [machine.image.layout.devices],
    load: () => {
      polled = true;
    },
  });
  while (goesOn(machine, end)) {
    const round = traceRound(machine, end);
    trace.push(...round);
    const exits = exitsOf(round);
    if (exits) runTo(machine, exits, end);
  }
  unwatch();
  return { trace, polled };
}

function goesOn({ status, now, instructions }: MipsMachine, end: End): boolean {
  return status === 'running' && now < end.tick && instructions < end.instructions;
}

function traceRound(machine: MipsMachine, end: End): TraceStep[] {
  const round: TraceStep[] = [];
  const last = Math.min(end.instructions, machine.instructions + ROUND_STEPS);
  const unwatch = machine.watch({
    step: (address) => {
      const instruction = machine.memory.instructionAt(address);
      if (instruction) round.push({ instruction, ra: machine.cpu.registers[RA] >>> 0 });
      return machine.instructions >= last;
    },
  });
  machine.run(end.tick);
  unwatch();
  return round;
}

/**
 * The exits of the loop in these steps. Undefined unless every instruction repeated and none is a
 * call.
 */
function exitsOf(round: readonly TraceStep[]): Set<number> | undefined {
  const visits = groupBy(round, ({ instruction }) => instruction.address);
  const exits = new Set<number>();
  for (const [{ instruction }, again] of visits.values()) {
    if (!again || !isPlain(instruction)) return undefined;
    const { next, target } = successorsOf(instruction);
    for (const each of [next, target]) if (each !== undefined && !visits.has(each)) exits.add(each);
  }
  return exits;
}

/** It has no bearing on calls and returns, and where it may go is known. */
function isPlain(instruction: MipsInstruction): boolean {
  const { jumps, target } = successorsOf(instruction);
  const isIndirect = jumps && target === undefined;
  return !(isIndirect || isCall(instruction) || mayWrite(instruction, RA));
}

/** Runs at full speed up to one of `stops`, or into the exception handler. */
function runTo(machine: MipsMachine, stops: ReadonlySet<number>, end: End): void {
  let hasLeft = false;
  const leave = (): boolean => {
    hasLeft = true;
    return true;
  };
  const unwatch = machine.watch({ stops, before: leave, trap: leave });
  while (!hasLeft && goesOn(machine, end)) {
    const awake = Math.max(machine.now, machine.idleUntil);
    machine.run(Math.min(end.tick, awake + end.instructions - machine.instructions));
  }
  unwatch();
}
