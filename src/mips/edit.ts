import type { Edit } from '../core/input.ts';
import type { Cpu } from './cpu/cpu.ts';
import type { Memory } from './cpu/memory.ts';

const BANKS = ['registers', 'floats', 'flags', 'control', 'hiLo'] as const;

/** Carries out a debugger's edit. One that names nothing, as a forged replay's may, is ignored. */
export function applyEdit({ space, address, size, value }: Edit, cpu: Cpu, memory: Memory): void {
  const bank = BANKS.find((name) => name === space);
  if (bank) cpu[bank][address] = bank === 'registers' && address === 0 ? 0 : value;
  else if (space === 'pc' && memory.instructionAt(value >>> 0)) cpu.pc = value;
  else if (space === 'memory' && address % size === 0) {
    // It is a store like any other, so that devices and watchers hear of it.
    if (memory.view(address, size).length === size) memory.store(address, size, value);
  }
}
