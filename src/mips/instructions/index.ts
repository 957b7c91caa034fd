/** The one table of basic instructions, for the assembler, disassembler, CPU and editor alike. */
import { CONTROL_FORMS } from './control.ts';
import { maskOf, readField } from './fields.ts';
import { FLOAT_FORMS } from './float.ts';
import type { Form } from './form.ts';
import { INTEGER_FORMS } from './integer.ts';
import { TRANSFER_FORMS } from './transfer.ts';

export type { Field, OperandKind } from './fields.ts';
export type { Form };

export const FORMS: readonly Form[] = [
  ...INTEGER_FORMS,
  ...TRANSFER_FORMS,
  ...CONTROL_FORMS,
  ...FLOAT_FORMS,
];

// Where two forms fit one word, the one with fewer operands is the way to write it.
const BY_OPCODE: Form[][] = Array.from({ length: 64 }, () => []);
for (const form of FORMS.toSorted((a, b) => a.operands.length - b.operands.length)) {
  BY_OPCODE[form.bits >>> 26].push(form);
}

/**
 * The unsigned word for a form at an address. `values` are its operands as they are written, with
 * a label as the address that it names. What does not fit its field is cut off.
 */
export function encode(form: Form, values: readonly number[], address: number): number {
  let word = form.bits;
  form.operands.forEach((field, i) => {
    let value = values[i];
    if (field.kind === 'branchLabel') value = (value - address - 4) >> 2;
    if (field.kind === 'jumpLabel') value >>>= 2;
    word |= (value << field.shift) & maskOf(field);
  });
  return word >>> 0;
}

export function decode(word: number): Form | undefined {
  return BY_OPCODE[word >>> 26].find((form) => (word & form.mask) === form.bits);
}

/** The reverse of `encode`. */
export function operandsOf(form: Form, word: number, address: number): number[] {
  return form.operands.map((field) => {
    const value = readField(field, word);
    if (field.kind === 'branchLabel') return (address + 4 + 4 * value) >>> 0;
    if (field.kind === 'jumpLabel') return (((address + 4) & 0xf0000000) | (value << 2)) >>> 0;
    return value;
  });
}
