import type { Advice } from '../../../core/diagnostic.ts';
import type { MipsException } from '../cpu/exception.ts';
import { lineName, placeOf } from '../image.ts';
import { FIELDS, readField } from '../instructions/fields.ts';
import { may } from '../instructions/usage.ts';
import { hex, within } from '../layout.ts';
import { AT, SP, V0 } from '../registers.ts';
import { servicesOf } from '../system/calls.ts';
import {
  type MipsProgramState,
  registerName,
  showValue,
  statementAt,
  symbolAt,
} from './program-state.ts';

type AddressError = Extract<MipsException, { address: number }>;

/** How far past the edge of a segment an address still counts as having run off it. */
const NEAR = 0x1_0000;

export function explainAddress(state: MipsProgramState, error: AddressError): Advice {
  const { image, cpu, memory } = state;
  const instruction = memory.instructionAt(cpu.pc);
  if (!instruction || may(instruction, 'syscall')) return inSystemCall(state, error);

  const base = baseRegister(state, instruction.word);
  const named = base === 0 ? symbolAt(image, 'data', error.address) : undefined;
  const inData = memory.peek(error.address) !== undefined && error.problem !== 'text';
  const doing = `${instruction.form?.mnemonic} ${error.kind === 'load' ? 'loads from' : 'stores to'}`;
  if (base === 0 && !(named && inData) && !within(image.layout.text, error.address)) {
    const value = showValue(error.address);
    const target = registerName(readField(FIELDS.rt, instruction.word));
    return {
      message: `This ${doing} address ${value}, where there is no memory.`,
      remedy:
        error.kind === 'load'
          ? `To put the number itself in the register, use li: li ${target}, ${value}.`
          : 'Store to a label from .data, or to an address held in a register: sw $t0, 0($t1).',
    };
  }
  const message = `This ${doing} ${hex(error.address)}`;
  if (within(image.layout.text, error.address) || error.problem === 'text') {
    return {
      message: `${message}, which is among the program's instructions.`,
      remedy:
        'Declare variables under .data. To change code on purpose, allow self-modifying code.',
    };
  }
  const { reason, remedy } = inData ? unaligned(state, error, base) : outside(state, error, base);
  return { message: `${message}, ${reason}.`, remedy };
}

/** The register that the source line names in brackets, or 0. Pseudo-instructions add it to `$at`. */
function baseRegister({ image, cpu, memory }: MipsProgramState, word: number): number {
  const base = readField(FIELDS.base, word);
  const before = memory.instructionAt(cpu.pc - 4);
  const expanded = placeOf(image, cpu.pc - 4) === placeOf(image, cpu.pc);
  if (base !== AT || !before || !expanded) return base;
  if (before.form?.mnemonic !== 'addu') return 0;
  const first = readField(FIELDS.rs, before.word);
  return first === AT ? readField(FIELDS.rt, before.word) : first;
}

function inSystemCall({ cpu, image }: MipsProgramState, { address, kind }: AddressError): Advice {
  const number = cpu.registers[V0];
  const { name, help } = servicesOf(image.dialect).get(number) ?? {};
  const doing = kind === 'load' ? 'read from' : 'write to';
  const hint = number === 4 ? ' To print a number use call 1, and for a character call 11.' : '';
  return {
    message: `System call ${number} (${name}) cannot ${doing} address ${showValue(address)}.`,
    remedy: `${help} Put the address there with la, not lw or li.${hint}`,
  };
}

interface Cause {
  readonly reason: string;
  readonly remedy: string;
}

function unaligned(state: MipsProgramState, { address, size }: AddressError, base: number): Cause {
  const { image, cpu } = state;
  const reason = `which is not a multiple of ${size}`;
  if (base === SP) {
    return { reason, remedy: `Move $sp, and count offsets from it, in multiples of ${size}.` };
  }
  const labelled = address < image.layout.heapBase || address >= image.layout.kernelData.start;
  const symbol = labelled ? symbolAt(image, 'data', address) : undefined;
  if (symbol && address - symbol.address < NEAR && symbol.address % size !== 0) {
    const directive = /^\.\w+/.exec(statementAt(image, symbol))?.[0] ?? 'its directive';
    const line = lineName(symbol, placeOf(image, cpu.pc));
    return {
      reason: `${reason}: "${symbol.name}" starts at ${hex(symbol.address)}, because ${directive} does not align it`,
      remedy: `Put .align ${Math.log2(size)} before "${symbol.name}" on ${line}.`,
    };
  }
  const inside = symbol && address - symbol.address < NEAR;
  return {
    reason: inside ? `${reason}: it is ${address - symbol.address} past "${symbol.name}"` : reason,
    remedy: `Addresses count bytes, so multiply an index by ${size}. For single bytes use lb and sb.`,
  };
}

function outside(state: MipsProgramState, { address }: AddressError, base: number): Cause {
  const { stack, data, devices, compact } = state.image.layout;
  const justBelow = (edge: number): boolean => address < edge && address >= edge - NEAR;
  if (justBelow(stack.start)) {
    return {
      reason: 'past the end of the stack, which is full',
      remedy: 'Look for a recursion that never ends, or a push with no matching pop.',
    };
  }
  if (justBelow(data.end + NEAR) && address >= data.end) {
    return {
      reason: 'past the end of the data segment',
      remedy: 'A loop has probably run off the end of an array. Check the test that should end it.',
    };
  }
  // Dividing a negative x by 4 with srl, as LED drivers do, adds 2^30 to the address.
  const unwrapped = (address - 2 ** 30) >>> 0;
  if (justBelow(devices.start) || (!compact && Math.abs(unwrapped - devices.start) < NEAR)) {
    return {
      reason: 'outside the memory of the display',
      remedy: 'A coordinate is probably negative. Check x and y before using them.',
    };
  }
  const name = registerName(base);
  const value = state.cpu.registers[base];
  return {
    reason: `where there is no memory: ${name} holds ${showValue(value)}`,
    remedy:
      value === 0
        ? `Give ${name} an address first, as with la ${name}, label.`
        : `Check how ${name} was worked out. la gives the address of a label, and lw what is stored there.`,
  };
}
