/** The one table of basic instructions, for the assembler, disassembler, CPU and editor alike. */
import { type Architecture, Decoder, type Instruction } from '../../../engine/index.ts';
import { CONTROL_FORMS } from './control.ts';
import { labelAddress, maskOf, readField } from './fields.ts';
import { FLOAT_FORMS } from './float.ts';
import type { MipsForm } from './form.ts';
import { INTEGER_FORMS } from './integer.ts';
import { BANKS } from './semantics.ts';
import { TRANSFER_FORMS } from './transfer.ts';

export type { InstructionField, OperandKind } from './fields.ts';
export type { MipsForm };

export const FORMS: readonly MipsForm[] = [
  ...INTEGER_FORMS,
  ...TRANSFER_FORMS,
  ...CONTROL_FORMS,
  ...FLOAT_FORMS,
];

export interface MipsInstruction extends Instruction<MipsForm> {
  /** The address that its label names, or 0 if it has none. */
  readonly destination: number;
}

/** The interpreter generates these and the FPU's on first use, which halves the time it takes to start. */
const RARE = /^(t|madd|msub|cl|mov[nz]|mt|mfc0|eret|break|b..zal|ll|sc|[ls]w[lr])/;
const COMMON_FORMS = FORMS.filter(
  (form) => !FLOAT_FORMS.includes(form) && !RARE.test(form.mnemonic),
);

const [PLAIN, DELAYED] = [false, true].map((delaySlots) => {
  const architecture: Architecture<MipsForm> = {
    forms: COMMON_FORMS,
    banks: BANKS,
    addressType: 'i32',
    delaySlots,
    // MARS counts an instruction that keeps jumping to itself only once.
    endsBurstAtSelfJump: true,
  };
  return { architecture, decoder: new Decoder(architecture, FORMS) };
});

export function architectureFor(delayedBranching: boolean): Architecture<MipsForm> {
  return (delayedBranching ? DELAYED : PLAIN).architecture;
}

/**
 * The unsigned word for a form at an address. `values` are its operands as they are written, with
 * a label as the address that it names. What does not fit its field is cut off.
 */
export function encode(form: MipsForm, values: readonly number[], address: number): number {
  let word = form.bits;
  form.operands.forEach((field, i) => {
    let value = values[i];
    if (field.kind === 'branchLabel') value = (value - address - 4) >> 2;
    if (field.kind === 'jumpLabel') value >>>= 2;
    word |= (value << field.shift) & maskOf(field);
  });
  return word >>> 0;
}

/** Where two forms fit one word, the one with fewer operands is the way to write it. */
export function decode(word: number): MipsForm | undefined {
  return PLAIN.decoder.formOf(word);
}

/** MARS goes to a `farTarget`, a label that the word cannot reach, all the same. */
export function decodeAt(
  word: number,
  address: number,
  delayedBranching: boolean,
  farTarget?: number,
): MipsInstruction {
  const decoded = (delayedBranching ? DELAYED : PLAIN).decoder.decode(word, address);
  const { architecture, form } = decoded;
  const computed = farTarget === undefined ? decoded.computed : [farTarget];
  return { architecture, address, word, form, computed, destination: Number(computed[0] ?? 0) };
}

/** The reverse of `encode`. */
export function operandsOf(form: MipsForm, word: number, address: number): number[] {
  return form.operands.map((field) =>
    field.kind.endsWith('Label') ? labelAddress(field, word, address) : readField(field, word),
  );
}
