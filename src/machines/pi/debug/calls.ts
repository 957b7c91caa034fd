import type { CallStack } from '../../../debug/call-stack.ts';
import type { Unwatch } from '../../../debug/target.ts';
import type { PiMachine } from '../machine.ts';
import { type ControlFlow, WORD } from './flow.ts';

/** Keeps `stack` up to date with a machine's calls, returns and exceptions. */
export function watchCalls(
  machine: PiMachine,
  flow: ControlFlow,
  stack: CallStack,
  moved?: () => unknown,
): Unwatch {
  const { cpu } = machine;
  const enter = (site: number, returnsTo: number, interrupt: boolean): void => {
    const [sp, target] = [Number(cpu.stackPointer), cpu.engine.pc];
    // An interrupt is taken between instructions, so going back to it shows the one before.
    const made = { tick: machine.now - 1, instructions: machine.instructions - 1 };
    stack.reenter({ site, target, returnsTo, sp, interrupt, made });
  };
  return machine.watch({
    stops: flow.transfers,
    step(address) {
      const { transfer, calls, next, returnsTo = 0 } = flow.at(address) ?? {};
      const { pc } = cpu.engine;
      // In A32, any of these may have a condition that fails.
      if (pc === address + WORD && next?.includes(pc) && pc !== calls) return moved?.();
      if (transfer === 'resume') stack.end(({ interrupt }) => interrupt);
      else if (transfer === 'call') enter(address, returnsTo, false);
      else stack.leave(address, pc);
      return moved?.();
    },
    trap(from) {
      enter(from as number, from as number, true);
      return moved?.();
    },
  });
}
