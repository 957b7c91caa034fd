/**
 * The debug target for MIPS: what the debugger needs to know of a machine's code, memory, calls and
 * display.
 */

import type { Machine } from '../../../core/machine.ts';
import type { TargetChecks } from '../../../debug/checks.ts';
import { cpuWatches } from '../../../debug/cpu-watches.ts';
import type { DataSymbol, DebugTarget, TargetCpu, TargetDisplay } from '../../../debug/target.ts';
import type { MipsWiring } from '../board/index.ts';
import { watchConvention } from '../convention/index.ts';
import type { MipsMachine } from '../machine.ts';
import { watchCalls } from './calls.ts';
import { MipsCode } from './code.ts';
import { displayOf } from './display.ts';
import { globalsOf, memoryOf, registersOf } from './memory.ts';
import { returnsOf } from './returns.ts';
import { watchWaits } from './waits.ts';

/** Makes the debug target for any machine of one image and wiring. */
export function mipsTargets(wiring: MipsWiring): (machine: Machine) => DebugTarget {
  let code: MipsCode | undefined;
  let globals: readonly DataSymbol[] | undefined;
  const analyse = (machine: MipsMachine): TargetCpu => {
    code ??= new MipsCode(machine.image, machine.memory);
    globals ??= globalsOf(machine.image);
    return cpuOf(machine, code, globals);
  };
  return (machine) => new MipsTarget(machine as MipsMachine, wiring, analyse);
}

/**
 * It is a class because getters on an object literal are slow in V8, and delay the collection of
 * the machine that they refer to.
 */
class MipsTarget implements DebugTarget {
  readonly machine: MipsMachine;
  readonly display: TargetDisplay | null;
  readonly #analyse: (machine: MipsMachine) => TargetCpu;
  #cpu: TargetCpu | undefined;

  constructor(
    machine: MipsMachine,
    wiring: MipsWiring,
    analyse: (machine: MipsMachine) => TargetCpu,
  ) {
    this.machine = machine;
    this.display = displayOf(machine, wiring);
    this.#analyse = analyse;
  }

  get idleUntil(): number {
    return this.machine.idleUntil;
  }

  /** Grading needs only the display, so the code is not analysed until the CPU is asked for. */
  get cpu(): TargetCpu {
    this.#cpu ??= this.#analyse(this.machine);
    return this.#cpu;
  }

  get checks(): TargetChecks {
    const { machine } = this;
    return {
      mistakes: () => machine.checker?.findings ?? [],
      watchConvention: (exempt) => watchConvention(machine, exempt),
    };
  }

  readonly watchWaits: DebugTarget['watchWaits'] = (kind, onWait) =>
    watchWaits(this.machine, kind, onWait);
}

function cpuOf(machine: MipsMachine, code: MipsCode, globals: readonly DataSymbol[]): TargetCpu {
  return {
    code,
    memory: memoryOf(machine, globals),
    get pc() {
      return machine.cpu.pc;
    },
    registers: () => registersOf(machine.cpu, code, globals),
    ...cpuWatches(machine),
    watchCalls: (stack, moved) => watchCalls(machine, stack, moved),
    returns: () => returnsOf(machine, code),
  };
}
