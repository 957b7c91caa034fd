/** The registers and operands of MIPS, in the engine's instruction language. */
import {
  add,
  register as anyRegister,
  field as bitField,
  computed,
  type Effect,
  type Expression,
  load as loadAny,
  type Operand,
  type Register,
  raise as raiseAny,
  registerFile,
  type Type,
} from '../../../engine/index.ts';
import { FIELDS, type FieldName, isSigned, labelAddress } from './fields.ts';

export const BANKS = registerFile({
  integer: { count: 32, size: 4, zero: 0 },
  float: { count: 32, size: 4 },
  /** Coprocessor 0. */
  control: { count: 32, size: 4 },
  flag: { count: 8, size: 4 },
  /** LO, then HI. */
  hiLo: { count: 2, size: 4 },
});

/** What an instruction can raise by itself. Memory and system calls raise the rest. */
export const RAISED = [
  'overflow',
  'trap',
  'break',
  'oddRegister',
  'unalignedDoubleLoad',
  'unalignedDoubleStore',
] as const;

export type Raised = (typeof RAISED)[number];

export function field(name: FieldName): Expression<'i32'> {
  return bitField(FIELDS[name].shift, FIELDS[name].bits, isSigned(FIELDS[name]));
}

/** A 64-bit register is the word at its index and the one after it. */
export function register<T extends Type>(
  type: T,
  bank: keyof typeof BANKS,
  index: FieldName | number,
): Register<T> {
  return anyRegister(type, BANKS[bank], typeof index === 'number' ? index : field(index));
}

/** The address that a label names. */
export function destination(name: 'label' | 'target'): Expression<'i32'> {
  return computed('i32', (word, address) => labelAddress(FIELDS[name], word, address));
}

export function load(size: 1 | 2 | 4, address: Expression<'i32'>): Expression<'i32'> {
  return loadAny('i32', size, address);
}

export function raise(raised: Raised, detail: Operand = 0): Effect {
  return raiseAny(raised, detail);
}

export const rs = register('i32', 'integer', 'rs');
export const rt = register('i32', 'integer', 'rt');
export const rd = register('i32', 'integer', 'rd');
export const imm = field('imm');
export const testedFlag = register('i32', 'flag', 'cc');
export const effectiveAddress = add(register('i32', 'integer', 'base'), field('offset'));
