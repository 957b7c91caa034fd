/** The A32 instruction table, which feeds the interpreter, the JIT and the disassembler. */
import { type Instruction, instructionOf, raise } from '../../../../engine/index.ts';
import { type InstructionSet, instructionSet } from '../../arm/instruction-set.ts';
import { ALWAYS } from '../flags.ts';
import { BANKS } from '../registers.ts';
import { ATOMICS } from './atomics.ts';
import { BITS } from './bits.ts';
import { BRANCHES } from './branches.ts';
import { COPROCESSORS } from './coprocessors.ts';
import { DATA_PROCESSING } from './data-processing.ts';
import { MEDIA } from './media.ts';
import { MULTIPLE } from './multiple.ts';
import { MULTIPLY } from './multiply.ts';
import { row, type Version } from './row.ts';
import { SYSTEM } from './system.ts';
import { TRANSFERS } from './transfers.ts';

const ROWS = [
  ...DATA_PROCESSING,
  ...TRANSFERS,
  ...BRANCHES,
  ...MULTIPLE,
  ...MULTIPLY,
  ...BITS,
  ...MEDIA,
  ...ATOMICS,
  ...SYSTEM,
  ...COPROCESSORS,
];

const tableFor = (version: Version): InstructionSet =>
  instructionSet(
    ROWS.map((each) => each(version)),
    { banks: BANKS, addressType: 'i32' },
  );

export const TABLES: Readonly<Record<Version, InstructionSet>> = { 6: tableFor(6), 7: tableFor(7) };

/** A word that is no instruction faults only if its condition holds. Programs do run through their data. */
const GAPS = row('#rest:28', ({ cond }) =>
  cond < ALWAYS ? { text: () => '', effects: [raise('undefined')] } : undefined,
)(7);

/** Decodes a word for the engine to run. */
export function decodeToRun(table: InstructionSet, word: number, address: number): Instruction {
  return instructionOf(table.architecture, table.formOf(word) ?? GAPS.formOf(word), word, address);
}
