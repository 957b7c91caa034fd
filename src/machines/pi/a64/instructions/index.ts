/** The A64 instruction table, which feeds the interpreter, the JIT and the disassembler. */
import { type Architecture, type Instruction, instructionOf } from '../../../../engine/index.ts';
import type { A64Form, Encoding } from '../encoding.ts';
import { BANKS } from '../registers.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { BITS } from './bits.ts';
import { BRANCHES } from './branches.ts';
import { CRYPTOGRAPHY } from './cryptography.ts';
import { LOGIC } from './logic.ts';
import { SCALAR_FLOAT } from './scalar-float.ts';
import { STRUCTURES } from './structures.ts';
import { SYSTEM } from './system.ts';
import { TRANSFERS } from './transfers.ts';
import { VECTOR_FLOAT } from './vector-float.ts';
import { VECTOR_INTEGER } from './vector-integer.ts';
import { VECTOR_MOVES } from './vector-moves.ts';
import { VECTOR_SHIFTS } from './vector-shifts.ts';
import { VECTOR_UNARY } from './vector-unary.ts';

export const ENCODINGS: readonly Encoding[] = [
  ...TRANSFERS,
  ...ARITHMETIC,
  ...LOGIC,
  ...BITS,
  ...BRANCHES,
  ...SYSTEM,
  ...SCALAR_FLOAT,
  ...STRUCTURES,
  ...VECTOR_MOVES,
  ...VECTOR_INTEGER,
  ...VECTOR_UNARY,
  ...VECTOR_SHIFTS,
  ...VECTOR_FLOAT,
  ...CRYPTOGRAPHY,
];

/** It lists no form, because there are thousands. The engine generates each as it is met. */
export const ARCHITECTURE: Architecture<A64Form> = { forms: [], banks: BANKS, addressType: 'i64' };

export function formOf(word: number): A64Form | undefined {
  for (const encoding of ENCODINGS) {
    const form = encoding.formOf(word);
    if (form) return form;
  }
  return undefined;
}

export function decode(word: number, address: number): Instruction<A64Form> {
  return instructionOf(ARCHITECTURE, formOf(word), word, address);
}

const inHex = (address: number): string => `0x${BigInt.asUintN(64, BigInt(address)).toString(16)}`;

export function disassemble(word: number, address: number, nameOf = inHex): string {
  const form = formOf(word);
  if (!form) return `.inst 0x${(word >>> 0).toString(16).padStart(8, '0')}`;
  return form.text({ ...form.encoding.fieldsOf(word), pc: address }, nameOf);
}
