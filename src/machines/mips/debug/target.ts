/**
 * The debug target for MIPS: what the debugger needs to know of a machine's code, memory, calls and
 * display.
 */

import type { Machine } from '../../../core/machine.ts';
import type { DataSymbol, DebugTarget, TargetCpu } from '../../../debug/target.ts';
import type { Wiring } from '../board/index.ts';
import type { MipsMachine } from '../machine.ts';
import { watchCalls } from './calls.ts';
import { MipsCode } from './code.ts';
import { displayOf } from './display.ts';
import { globalsOf, memoryOf, registersOf } from './memory.ts';
import { returnsOf } from './returns.ts';
import { watchWaits } from './waits.ts';

/** Makes the debug target for any machine of one image and wiring. */
export function mipsTargets(wiring: Wiring): (machine: Machine) => DebugTarget {
  let code: MipsCode | undefined;
  let globals: readonly DataSymbol[] | undefined;
  return (any) => {
    const machine = any as MipsMachine;
    let cpu: TargetCpu | undefined;
    return {
      machine,
      get idleUntil() {
        return machine.idleUntil;
      },
      // Grading needs only the display, so the code is not analysed until the CPU is asked for.
      get cpu() {
        code ??= new MipsCode(machine.image, machine.memory);
        globals ??= globalsOf(machine.image);
        cpu ??= cpuOf(machine, code, globals);
        return cpu;
      },
      display: displayOf(machine, wiring),
      watchWaits: (kind, onWait) => watchWaits(machine, kind, onWait),
    };
  };
}

function cpuOf(machine: MipsMachine, code: MipsCode, globals: readonly DataSymbol[]): TargetCpu {
  return {
    code,
    memory: memoryOf(machine, globals),
    get pc() {
      return machine.cpu.pc;
    },
    registers: () => registersOf(machine.cpu, code, globals),
    watchCode: (handler, stops) =>
      machine.watch({ stops, before: (address) => handler(address, machine.now) }),
    watchMemory: ({ address, size }, access, handler) =>
      machine.watch({
        ranges: [{ start: address, end: address + size }],
        [access === 'read' ? 'load' : 'store']: (at: number, length: number) =>
          handler(at, length, machine.now),
      }),
    watchCalls: (stack, moved) => watchCalls(machine, stack, moved),
    returns: () => returnsOf(machine, code),
  };
}
