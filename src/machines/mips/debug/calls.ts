import type { CallStack } from '../../../debug/call-stack.ts';
import type { Unwatch } from '../../../debug/target.ts';
import type { MipsImage } from '../image.ts';
import { isCall } from '../instructions/usage.ts';
import type { MipsMachine } from '../machine.ts';
import { EPC, SP } from '../registers.ts';

interface CallOrReturn {
  readonly site: number;
  readonly kind: 'call' | 'jr' | 'eret';
}

/** The calls and returns, by the address of the instruction after which each takes effect. */
interface CallsAndReturns {
  readonly byAddress: ReadonlyMap<number, CallOrReturn>;
  readonly stops: ReadonlySet<number>;
}

const transfersByImage = new WeakMap<MipsImage, CallsAndReturns>();

/**
 * Keeps `stack` up to date with a machine's calls, returns and exceptions, and calls `moved` after
 * each instruction that may have changed it. If that returns true, the run pauses. A return counts
 * only if it goes back to a call under way, so a lost `$ra` leaves the true stack in view.
 */
export function watchCalls(machine: MipsMachine, stack: CallStack, moved?: () => unknown): Unwatch {
  const { cpu, image } = machine;
  const { byAddress, stops } = transfersByImage.get(image) ?? findTransfers(machine);

  const enter = (
    site: number,
    returnsTo: number,
    interrupt: boolean,
    instructionsAgo: number,
  ): void => {
    const sp = cpu.registers[SP] >>> 0;
    const made = {
      tick: machine.now - instructionsAgo,
      instructions: machine.instructions - instructionsAgo,
    };
    stack.reenter({ site, target: cpu.pc, returnsTo, sp, interrupt, made });
  };

  return machine.watch({
    stops,
    step(address) {
      const { site, kind } = byAddress.get(address) as CallOrReturn;
      const jumped = cpu.pc !== address + 4 && cpu.pc !== image.layout.exceptionHandler;
      if (kind === 'eret') stack.end(({ interrupt }) => interrupt);
      else if (kind === 'jr') stack.leave(site, cpu.pc);
      else if (jumped || isJal(machine, site)) {
        enter(site, address + 4, false, 1 + (address - site) / 4);
      }
      return moved?.();
    },
    trap() {
      const interrupted = cpu.control[EPC] >>> 0;
      // A handler that is entered again has overwritten its return address.
      stack.end(({ interrupt }) => interrupt);
      enter(interrupted, interrupted, true, 1);
      return moved?.();
    },
  });
}

/** A `jal` is a call even to the very next instruction, where a branch was merely not taken. */
function isJal({ memory }: MipsMachine, site: number): boolean {
  return memory.instructionAt(site)?.form?.mnemonic.startsWith('jal') ?? false;
}

function findTransfers({ image, memory }: MipsMachine): CallsAndReturns {
  const slot = image.delayedBranching ? 4 : 0;
  const byAddress = new Map<number, CallOrReturn>();
  for (const { address, words } of image.text) {
    for (let site = address; site < address + 4 * words.length; site += 4) {
      const instruction = memory.instructionAt(site);
      const mnemonic = instruction?.form?.mnemonic;
      if (mnemonic === 'eret') byAddress.set(site, { site, kind: 'eret' });
      else if (mnemonic === 'jr') byAddress.set(site + slot, { site, kind: 'jr' });
      else if (instruction && isCall(instruction))
        byAddress.set(site + slot, { site, kind: 'call' });
    }
  }
  const transfers = { byAddress, stops: new Set(byAddress.keys()) };
  transfersByImage.set(image, transfers);
  return transfers;
}
