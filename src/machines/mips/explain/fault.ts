/** Says why a program stopped, in terms of what its author wrote. */

import type { Advice } from '../../../core/diagnostic.ts';
import type { MipsException } from '../cpu/exception.ts';
import { lineName, placeOf } from '../image.ts';
import { FIELDS, readField } from '../instructions/fields.ts';
import { isReturn, namedRegisters } from '../instructions/usage.ts';
import { hex } from '../layout.ts';
import { AT, SP } from '../registers.ts';
import { explainAddress } from './address.ts';
import {
  type MipsProgramState,
  registerName,
  showValue,
  statementAt,
  symbolAt,
} from './program-state.ts';
import { unrestoredReturn } from './runaway.ts';

const EXIT = 'li $v0, 10 and then syscall';

/** For an exception in the instruction at the program counter. */
export function explainException(state: MipsProgramState, exception: MipsException): Advice {
  switch (exception.kind) {
    case 'load':
    case 'store':
      return poppedTooFar(state) ?? explainAddress(state, exception);
    case 'syscall':
    case 'fatal':
      return exception.advice;
    case 'overflow':
      return poppedTooFar(state) ?? explainOverflow(state);
    case 'break':
    case 'trap':
      return explainTrap(state, exception.kind);
    case 'jumpToZero':
      return explainJump(state, state.cpu.pc, 0);
    case 'oddRegister':
      return {
        message: 'A double needs an even-numbered register, as it also fills the one after it.',
        remedy: 'Use $f0, $f2, $f4 and so on.',
      };
    case 'undefined':
      return {
        message: 'The program has stored a word here that is no instruction.',
        remedy: 'Check the store that changed this address.',
      };
    case 'interrupt':
      return {
        message: 'A device interrupted the program, which has no handler.',
        remedy: `Write one under .ktext ${hex(state.image.layout.exceptionHandler)}, or leave the device's interrupts off.`,
      };
  }
}

/** For the jump at `address`, whose target holds no code. */
export function explainJump(state: MipsProgramState, address: number, target: number): Advice {
  const jump = state.memory.instructionAt(address);
  if (jump && isReturn(jump)) {
    return target === 0
      ? {
          message: 'This jr $ra has nowhere to return to: $ra is 0, as it is until a jal sets it.',
          remedy: `Nothing calls main, so end it with ${EXIT}. Enter functions by jal, not by j or by running into them.`,
        }
      : {
          message: `This jr $ra returns to ${showValue(target)}, where there is no code.`,
          remedy:
            'Load $ra from the place on the stack where it was saved, with $sp as it was then.',
        };
  }
  const data = symbolAt(state.image, 'data', target);
  return data?.address === target
    ? {
        message: `This jumps to "${data.name}", which is data and not code.`,
        remedy:
          'Put .text before code. For a table of labels, load an entry with lw and jump to that.',
      }
    : {
        message: `This jumps to ${showValue(target)}, where there is no code.`,
        remedy: 'A register that is jumped through needs the address of a label in .text, from la.',
      };
}

/** At the top of the stack, either `$sp` overflows or an access through it fails. */
function poppedTooFar(state: MipsProgramState): Advice | undefined {
  const { image, cpu, memory } = state;
  const instruction = memory.instructionAt(cpu.pc);
  const sp = cpu.registers[SP] >>> 0;
  const atTop = sp > image.layout.stackPointer && Math.abs(sp - image.layout.stack.end) < 0x400;
  if (!atTop || !instruction || !namedRegisters(instruction).includes(SP)) return undefined;
  const message = 'More has been taken off the stack than was put on';
  const lost = unrestoredReturn(state);
  if (!lost) {
    return {
      message: `${message}.`,
      remedy: 'Each function must add to $sp exactly what it took.',
    };
  }
  const line = lineName(placeOf(image, lost.address), placeOf(image, cpu.pc));
  return {
    message: `A call has replaced $ra, so the jr $ra on ${line} keeps coming back here. ${message}.`,
    remedy: lost.advice.remedy,
  };
}

function explainOverflow({ cpu, memory }: MipsProgramState): Advice {
  const { form, word = 0 } = memory.instructionAt(cpu.pc) ?? {};
  const mnemonic = form?.mnemonic;
  const [rs, rt] = [readField(FIELDS.rs, word), readField(FIELDS.rt, word)];
  const right = mnemonic === 'addi' ? readField(FIELDS.imm, word) : cpu.registers[rt];
  const sum = `${cpu.registers[rs]} ${mnemonic === 'sub' ? '-' : '+'} ${right}`;
  const suspect = rs === AT ? rt : rs;
  return {
    message: `Overflow: ${sum} does not fit in a signed 32-bit register.`,
    remedy: `Check how ${registerName(suspect)} grew so large. If it should wrap round, use ${mnemonic}u.`,
  };
}

/** Pseudo-instructions guard themselves with a break or a trap. */
function explainTrap({ image, cpu }: MipsProgramState, kind: 'break' | 'trap'): Advice {
  const statement = statementAt(image, placeOf(image, cpu.pc));
  if (/^(div|rem)u?\b/i.test(statement)) {
    return {
      message: 'This divides by zero.',
      remedy: 'Test the divisor first, as with beqz, and skip the division.',
    };
  }
  if (/^mulou?\b/i.test(statement)) {
    return {
      message: 'Overflow: the product does not fit in 32 bits.',
      remedy: 'Use mult, and then mfhi and mflo, to get all 64 bits.',
    };
  }
  return kind === 'break'
    ? { message: 'The program reached a break.', remedy: `To end it normally, use ${EXIT}.` }
    : {
        message: "This trap's condition is true, and the program has no exception handler.",
        remedy: `Check its operands, or write a handler under .ktext ${hex(image.layout.exceptionHandler)}.`,
      };
}
