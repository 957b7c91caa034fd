import { type Edit, valueOfEdit } from '../../core/input.ts';
import type { PiCpu } from './cpu.ts';

export const SPACE = 'memory';
/** A register's address is its place in `PiCpu.registers`, so stored replays depend on that order. */
export const REGISTERS = 'registers';

/** Carries out a debugger's edit. One that names nothing, as a forged replay's may, is ignored. */
export function applyEdit(edit: Edit, cpu: PiCpu): void {
  const { space, address, size } = edit;
  const value = valueOfEdit(edit);
  if (space === 'pc') cpu.setRegister('pc', value);
  else if (space === REGISTERS) cpu.setRegister(cpu.registers()[address]?.name ?? '', value);
  else if (space === SPACE && cpu.engine.ram.view(address, size).length === size) {
    const { memory } = cpu.engine;
    // It is stored a byte at a time, so that watchers see it and alignment does not matter.
    for (let i = 0; i < size; i++)
      memory.store(address + i, 1, Number((value >> BigInt(8 * i)) & 0xffn));
  }
}
