/** The A64 instruction table, which feeds the interpreter, the JIT and the disassembler. */
import type { Encoding } from '../../arm/encoding.ts';
import { instructionSet } from '../../arm/instruction-set.ts';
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

export const { architecture, formOf, decode, disassemble } = instructionSet(ENCODINGS, {
  banks: BANKS,
  addressType: 'i64',
});
