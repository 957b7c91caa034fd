/** The silent mistakes, and the message for each. Addresses are those of instructions. */
import type { Advice } from '../../../core/diagnostic.ts';
import { quote } from '../../../core/diagnostic.ts';
import { routineName } from '../convention/findings.ts';
import { registerName, statementAt } from '../explain/program-state.ts';
import { callChain, lineName, type MipsImage, placeOf } from '../image.ts';
import { hex } from '../layout.ts';
import type { DataLabel } from './data-labels.ts';
import {
  CHANGED_BY_CALL,
  LEFT_BY_CALL,
  OVERWRITTEN_WORD,
  UNSET_REGISTER,
  UNSET_WORD,
} from './shadow.ts';

export interface BadValue {
  readonly kind: 'bad value';
  readonly register: number;
  /** The register's tag. */
  readonly cause: number;
  readonly origin: number;
  readonly detail: number;
}

export interface Overrun {
  readonly kind: 'overrun';
  readonly access: 'load' | 'store' | 'string' | 'input';
  readonly label: DataLabel;
  /** The label whose data was reached, unless that lies past the end of all data. */
  readonly into: DataLabel | undefined;
  /** From the label to the first byte outside its data. */
  readonly offset: number;
  /** Where the label's address was taken, or 0. */
  readonly origin: number;
}

export type Mistake = { readonly address: number } & (
  | BadValue
  | Overrun
  | { kind: 'address as number'; register: number; label: DataLabel; origin: number }
  | { kind: 'division by zero'; register: number; origin: number }
  | { kind: 'no call'; routine: number; returnAt: number }
  | { kind: 'write to zero' | 'keyboard interrupt' }
  | { kind: 'Digital Lab Sim'; device: number }
);

type Quoter = (address: number) => string;

export function describeMistake(image: MipsImage, mistake: Mistake): Advice {
  const here = placeOf(image, mistake.address);
  const quoted: Quoter = (address) => {
    const place = placeOf(image, address >>> 0);
    const outer = place && callChain(place)[0];
    return `"${statementAt(image, outer).replace(/\s+/g, ' ')}" on ${lineName(outer, here)}`;
  };
  switch (mistake.kind) {
    case 'bad value':
      return describeValue(mistake, quoted);
    case 'overrun':
      return describeOverrun(mistake, quoted);
    case 'address as number': {
      const { register, label, origin } = mistake;
      const { name } = label.symbol;
      return {
        message: `${nameOf(register)} is used as a number, but holds the address of ${quote(name)}, from ${quoted(origin)}.`,
        remedy: `la gives a label's address. To get the value that is stored at ${name}, use ${/byte|ascii/.test(label.directive) ? 'lb' : 'lw'}.`,
      };
    }
    case 'division by zero': {
      const { register, origin } = mistake;
      const from = origin ? `: ${nameOf(register)} is 0, from ${quoted(origin)}` : '';
      return {
        message: `This divides by zero${from}. HI and LO keep their old values.`,
        remedy: 'Test the divisor first, with beqz.',
      };
    }
    case 'no call': {
      const name = routineName(image, mistake.routine);
      return {
        message: `The program goes on from here into ${quote(name)} without calling it, so ${quoted(mistake.returnAt)} has no call to return from.`,
        remedy: `If the program should end here, add "li $v0, 10" and "syscall". To call ${name}, use jal.`,
      };
    }
    case 'write to zero':
      return {
        message: '$zero cannot change, so the result of this instruction is lost.',
        remedy: 'The result goes to the first register. Put another one there.',
      };
    case 'keyboard interrupt':
      return {
        message:
          'A key was pressed, but this handler did not run: the keyboard was never told to interrupt.',
        remedy: 'Set bit 1 of the word at 0xffff0000, by storing 2 there.',
      };
    case 'Digital Lab Sim':
      return {
        message: `${hex(mistake.device)} belongs to MARS's Digital Lab Sim, which Dotcade does not have.`,
        remedy: 'Here it is plain memory, so no digit lights and no key of its keypad arrives.',
      };
  }
}

function describeValue({ register, cause, origin, detail }: BadValue, quoted: Quoter): Advice {
  const name = nameOf(register);
  switch (cause) {
    case UNSET_REGISTER:
      return {
        message: origin
          ? `${name} is used here, but its value comes from ${nameOf(detail)}, which was never set before ${quoted(origin)}.`
          : `${name} is used here, but it was never set.`,
        remedy: `Give ${nameOf(detail)} a value first. It is 0 only because the simulator starts it so.`,
      };
    case UNSET_WORD:
      return {
        message: `${name} is used here, but ${quoted(origin)} loaded it from a stack word (${hex(detail)}) that was never set.`,
        remedy:
          'Check that the load has the same offset as its store, and that $sp is the same at both.',
      };
    case LEFT_BY_CALL:
      return {
        message: `${name} is used here, but ${quoted(origin)} loaded it from a stack word that was never set here. It holds what the call ${quoted(detail)} left.`,
        remedy: 'Store the word before you load it, with the same offset.',
      };
    case OVERWRITTEN_WORD:
      return {
        message: `${name} is used here, but ${quoted(origin)} loaded it from a stack word that the call ${quoted(detail)} changed.`,
        remedy: 'Lower $sp before you store: a call may overwrite all that is below $sp.',
      };
    case CHANGED_BY_CALL:
      return {
        message: `${name} is used here, but the call ${quoted(detail)} changed it, with ${quoted(origin)}.`,
        remedy: name.startsWith('$s')
          ? `The function should save ${name} on the stack as it starts, and load it before it returns.`
          : 'Keep the value in an $s register, or save it on the stack around the call.',
      };
    default:
      return {
        message: `$at is used here, but ${quoted(origin)} overwrote it.`,
        remedy: 'The assembler uses $at to expand pseudo-instructions. Use a $t register.',
      };
  }
}

function describeOverrun({ access, label, into, offset, origin }: Overrun, quoted: Quoter): Advice {
  const [name, size] = [quote(label.symbol.name), label.end - label.start];
  const next = into ? `into ${quote(into.symbol.name)}` : 'out of the data';
  const from = origin ? ` The address came from ${quoted(origin)}.` : '';
  const bytes = `${size} ${size === 1 ? 'byte' : 'bytes'}`;
  if (access === 'string') {
    return {
      message: `This string runs past the end of ${name} and ${next}, as no zero byte ends it.${from}`,
      remedy:
        label.directive === '.ascii'
          ? `Declare ${label.symbol.name} with .asciiz, which adds the zero.`
          : 'End the string with a zero byte, and leave room for it.',
    };
  }
  if (access === 'input') {
    return {
      message: `This input runs past the end of ${name} (${bytes}) and ${next}, which it overwrites.${from}`,
      remedy: `Give ${name} more room, or ask the system call for no more than ${bytes}.`,
    };
  }
  const way = offset < 0 ? 'before the start' : 'past the end';
  return {
    message: `This ${access} goes ${way} of ${name} and ${next}: it is at offset ${offset}, and ${name} has ${bytes}.${from}`,
    remedy: `Check the index or the loop's limit, or give ${name} more room.`,
  };
}

/** For a register numbered as in `trackedRegisters`. */
export function nameOf(register: number): string {
  if (register < 32) return registerName(register);
  return register < 64 ? `$f${register - 32}` : ['LO', 'HI'][register - 64];
}
