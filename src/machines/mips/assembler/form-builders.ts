/** What the dialects' own instruction forms are made from. */
import { AT, SP } from '../registers.ts';
import {
  type BasicInstruction,
  type Expansion,
  type ExpansionContext,
  loadConstant,
  trapUnless,
  ZERO,
} from './expansion.ts';
import type { ParsedOperand } from './operands.ts';
import { type PseudoForm, plain } from './pseudo-forms.ts';

/** Expands another instruction of the same dialect. */
export type ExpandAs = (
  name: string,
  operands: readonly ParsedOperand[],
  context: ExpansionContext,
) => BasicInstruction[];

/** `overrides` are tried before MARS's forms, and `additions` after them. */
export interface Forms {
  readonly overrides?: readonly PseudoForm[];
  readonly additions?: readonly PseudoForm[];
}

export const form = (syntax: string, help: string, expand: Expansion): PseudoForm => ({
  syntax,
  help,
  expand,
});
export const each = (
  names: string,
  make: (name: string) => PseudoForm | PseudoForm[],
): PseudoForm[] => names.split(' ').flatMap(make);
const register = (value: number): ParsedOperand => ({
  kind: 'register',
  tokens: [],
  value,
  numbered: false,
});
export const push = (rt: number): BasicInstruction[] => [
  ['addi', SP, SP, -4],
  ['sw', rt, 0, SP],
];
export const pop = (rt: number): BasicInstruction[] => [
  ['lw', rt, 0, SP],
  ['addi', SP, SP, 4],
];

export function synonym(as: ExpandAs, syntax: string, name: string): PseudoForm {
  return form(syntax, `The same as ${name}.`, (operands, context) => as(name, operands, context));
}

/** A form whose target is also its first source. */
export function inPlace(as: ExpandAs, name: string, source: string): PseudoForm {
  return form(
    `${name} rd, ${source}`,
    `The same as ${name} rd, rd, ${source}.`,
    ([rd, value], context) => as(name, [rd, rd, value], context),
  );
}

/** A form with a number at `index`, where `name` needs a register. */
export function numberAt(
  as: ExpandAs,
  syntax: string,
  index: number,
  name = syntax.split(' ')[0],
): PseudoForm {
  return form(
    syntax,
    `The same as ${name}, with a number in place of a register.`,
    (operands, context) => {
      // A second number needs `$at`, so the first goes into the target.
      const isSecond = operands[index + 1]?.kind === 'number';
      const holder = isSecond ? operands[0].value : AT;
      const rest = as(name, operands.with(index, register(holder)), context);
      return [...loadConstant(holder, operands[index].value), ...rest];
    },
  );
}

export function divide(
  name: string,
  rs: number,
  rt: number,
  context: ExpansionContext,
): BasicInstruction[] {
  return [...trapUnless('bne', rt, ZERO, context), [name, rs, rt]];
}

export const ARITHMETIC = 'add addu sub subu and or xor nor slt sltu';
export const IMMEDIATE = 'addi addiu slti sltiu';
export const BRANCH_AND_LINK = plain('bal label', 'Calls the label.', (label) => [
  ['bgezal', ZERO, label],
]);
