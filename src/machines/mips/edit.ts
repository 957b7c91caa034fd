import type { Edit } from '../../core/input.ts';
import type { MipsCpu } from './cpu/cpu.ts';
import type { MipsMemory } from './cpu/memory.ts';

const BANKS = ['registers', 'floats', 'flags', 'control', 'hiLo'] as const;

/** Carries out a debugger's edit. One that names nothing, as a forged replay's may, is ignored. */
export function applyEdit(edit: Edit, cpu: MipsCpu, memory: MipsMemory): void {
  const { space, address, size, value, high = 0 } = edit;
  const bank = BANKS.find((name) => name === space);
  if (bank) cpu[bank][address] = bank === 'registers' && address === 0 ? 0 : value;
  else if (space === 'pc' && memory.instructionAt(value >>> 0)) cpu.pc = value;
  else if (space === 'memory' && address % Math.min(size, 4) === 0) {
    // It is a store like any other, so that devices and watchers see it.
    if (memory.view(address, size).length < size) return;
    memory.store(address, Math.min(size, 4), value);
    if (size === 8) memory.store(address + 4, 4, high);
  }
}
