import type { MipsMachine } from '../machine.ts';
import { RA } from '../registers.ts';
import type { TraceStep } from './runaway.ts';

/** The limits of the trial run that looks for an endless loop. */
const TRIAL_SECONDS = 600;
const TRIAL_STEPS = 50_000;

/** Runs a machine on, noting each instruction, and whether any of them read a device. */
export function traceAhead(machine: MipsMachine): { trace: TraceStep[]; polled: boolean } {
  const trace: TraceStep[] = [];
  let polled = false;
  const unwatch = machine.watch({
    ranges: [machine.image.layout.devices],
    load: () => {
      polled = true;
    },
    step: (address) => {
      const instruction = machine.memory.instructionAt(address);
      if (instruction) trace.push({ instruction, ra: machine.cpu.registers[RA] >>> 0 });
      return trace.length >= TRIAL_STEPS;
    },
  });
  machine.run(machine.now + TRIAL_SECONDS * machine.ticksPerSecond);
  unwatch();
  return { trace, polled };
}
