/** Where advice differs from one instruction set to the other. */
import type { CpuType } from '../cpu.ts';

interface Wording {
  /** The compiler's option that avoids unaligned accesses. */
  readonly alignOption: string;
  readonly returnInstruction: string;
  readonly setVectors: string;
  /** Where an instruction is not allowed, and what to do about it. */
  readonly privilege: string;
  readonly gainPrivilege: string;
  /** What has a stack pointer of its own. */
  readonly stackOwner: string;
}

export const WORDING: Readonly<Record<CpuType['name'], Wording>> = {
  A64: {
    alignOption: '-mstrict-align',
    returnInstruction: 'ret',
    setVectors: 'set VBAR to a vector table',
    privilege: 'at the current exception level',
    gainPrivilege:
      'An image starts at EL2. One that needs EL3 must be linked for 0: set load_address to 0.',
    stackOwner: 'exception level',
  },
  A32: {
    alignOption: '-mno-unaligned-access',
    returnInstruction: 'bx lr',
    setVectors: 'copy a vector table to address 0',
    privilege: 'in user mode',
    gainPrivilege: 'Stay in supervisor or system mode, or do it in the handler of an svc.',
    stackOwner: 'mode',
  },
};
