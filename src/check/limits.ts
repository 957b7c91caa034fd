import { hasStopped, type Machine, ticksToMs } from '../core/machine.ts';
import type { Program } from '../core/program.ts';

/** How far a machine may run. None depends on the computer, so verdicts are the same everywhere. */
export interface Limits {
  /** Emulated milliseconds. */
  readonly timeMs?: number;
  readonly instructions?: number;
  /** Characters printed. */
  readonly output?: number;
}

export function defaultLimits({ instructionLimit = 100_000_000 }: Program): Required<Limits> {
  return { timeMs: 10 * 60_000, instructions: instructionLimit, output: 1_000_000 };
}

/** Says which limit a machine has met, if any. One that has ended may have gone past it first. */
export function limitMet(machine: Machine, limits: Limits): string | undefined {
  const { timeMs = Infinity, instructions = Infinity, output = Infinity } = limits;
  // A machine that goes on needs at least one more instruction, and one more tick.
  const more = hasStopped(machine) ? 0 : 1;
  if (machine.output.length > output) return reached(output, 'characters of output');
  if ((machine.instructions ?? 0) + more > instructions)
    return reached(instructions, 'instructions');
  if (ticksToMs(machine, machine.now + more) > timeMs) return reached(timeMs / 1000, 'seconds');
  return undefined;
}

function reached(limit: number, unit: string): string {
  return `The program reached the limit of ${limit.toLocaleString('en')} ${unit}.`;
}
