import type { Effect } from '../../../engine/index.ts';
import { FIELDS, type FieldName, type InstructionField, maskOf } from './fields.ts';

/** One basic form of an instruction: how it is written, encoded, explained and carried out. */
export interface MipsForm {
  readonly mnemonic: string;
  /** With the names of its fields for operands: `lw rt, offset(base)`. */
  readonly syntax: string;
  /** In the order that they are written. */
  readonly operands: readonly InstructionField[];
  /** The word, with zeros for the operands. */
  readonly bits: number;
  /** The bits that are no operand's. */
  readonly mask: number;
  readonly help: string;
  readonly effects: readonly Effect[];
}

export function form(syntax: string, bits: number, help: string, ...effects: Effect[]): MipsForm {
  const [mnemonic, ...names] = syntax.split(/[ ,()]+/).filter(Boolean);
  const operands = names.map((name) => FIELDS[name as FieldName]);
  const mask = ~operands.reduce((used, operand) => used | maskOf(operand), 0);
  return { mnemonic, syntax, operands, bits, mask, help, effects };
}

/**
 * A form that names an FPU flag, after the shorter one that means flag 0. In `syntax` the optional
 * part is in square brackets, and in `help` the flag is `FLAG`.
 */
export function flagForms(
  syntax: string,
  bits: number,
  help: string,
  ...does: Effect[]
): MipsForm[] {
  const name = syntax.includes('cc') ? 'flag cc' : 'the given flag';
  return [
    form(syntax.replace(/\[.*\]/, ''), bits, help.replace('FLAG', 'flag 0'), ...does),
    form(syntax.replace(/[[\]]/g, ''), bits, help.replace('FLAG', name), ...does),
  ];
}

export const opcode = (code: number): number => code << 26;
export const special = (code: number): number => code;
export const special2 = (code: number): number => opcode(0x1c) | code;
export const regimm = (code: number): number => opcode(1) | (code << 16);
export const cop0 = (format: number, code = 0): number => opcode(0x10) | (format << 21) | code;
export const cop1 = (format: number, code = 0): number => opcode(0x11) | (format << 21) | code;

/** Tells the forms that want an FPU flag set from those that want it clear. */
export const ON_TRUE = 1 << 16;
