import { type Architecture, type Instruction, instructionOf } from '../../../engine/index.ts';
import type { ArmForm, Encoding } from './encoding.ts';

/** A table of encodings, which feeds the interpreter, the JIT and the disassembler. */
export interface InstructionSet {
  /** It lists no form, because there are thousands. The engine generates each as it is met. */
  readonly architecture: Architecture<ArmForm>;
  readonly encodings: readonly Encoding[];
  /** The first encoding that has a form for the word gives it. */
  formOf(word: number): ArmForm | undefined;
  decode(word: number, address: number): Instruction<ArmForm>;
  disassemble(word: number, address: number, nameOf?: (address: number) => string): string;
}

export function instructionSet(
  encodings: readonly Encoding[],
  { banks, addressType }: Pick<Architecture, 'banks' | 'addressType'>,
): InstructionSet {
  const architecture = { forms: [], banks, addressType };
  const inHex = (address: number): string =>
    `0x${BigInt.asUintN(addressType === 'i64' ? 64 : 32, BigInt(address)).toString(16)}`;
  const formOf = (word: number): ArmForm | undefined => {
    for (const encoding of encodings) {
      const form = encoding.formOf(word);
      if (form) return form;
    }
    return undefined;
  };
  return {
    architecture,
    encodings,
    formOf,
    decode: (word, address) => instructionOf(architecture, formOf(word), word, address),
    disassemble(word, address, nameOf = inHex) {
      const form = formOf(word);
      const text = form?.text({ ...form.encoding.fieldsOf(word), pc: address }, nameOf);
      return text || `.inst 0x${(word >>> 0).toString(16).padStart(8, '0')}`;
    },
  };
}
