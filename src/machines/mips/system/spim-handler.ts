/** What the exception handler that comes with SPIM does: it prints a line, and goes on. */
import type { MipsException } from '../cpu/exception.ts';
import type { MipsProgramState } from '../explain/program-state.ts';
import { FIELDS, readField } from '../instructions/fields.ts';
import { EXCEPTION_LEVEL, STATUS } from '../registers.ts';

const CAUSES = {
  load: [4, 'Address error in inst/data fetch'],
  store: [5, 'Address error in store'],
  outside: [7, 'Bad data address'],
  break: [9, 'Breakpoint'],
  overflow: [12, 'Arithmetic overflow'],
  trap: [13, 'Trap'],
} as const;

/** The handler's line, or nothing for what stops SPIM, such as a bad address in a system call. */
export function noticeOf(
  { cpu, memory }: MipsProgramState,
  exception: MipsException,
): string | undefined {
  const kind =
    'problem' in exception && exception.problem !== 'unaligned' ? 'outside' : exception.kind;
  if (!(kind in CAUSES) || memory.instructionAt(cpu.pc)?.form?.mnemonic === 'syscall')
    return undefined;
  const [code, name] = CAUSES[kind as keyof typeof CAUSES];
  return `  Exception ${code}  [${name}]  occurred and ignored\n`;
}

/** Returns from the handler. A load that failed has given 0. */
export function skipInstruction({ cpu, memory }: MipsProgramState, { kind }: MipsException): void {
  const instruction = memory.instructionAt(cpu.pc);
  if (kind === 'load' && instruction && /^l[bhw]u?$/.test(instruction.form?.mnemonic ?? '')) {
    cpu.registers[readField(FIELDS.rt, instruction.word)] = 0;
  }
  cpu.control[STATUS] &= ~EXCEPTION_LEVEL;
  cpu.enterHandler(cpu.pc + 4);
}
