/** What stands in source code for a field. `base` is the register in brackets. */
export type OperandKind =
  | 'register'
  | 'base'
  | 'floatRegister'
  | 'controlRegister'
  | 'signed'
  | 'unsigned'
  | 'branchLabel'
  | 'jumpLabel';

/** A run of bits in an instruction's word. */
export interface InstructionField {
  readonly kind: OperandKind;
  readonly shift: number;
  readonly bits: number;
}

/** By the names that the table's syntax uses. */
export const FIELDS = {
  rs: { kind: 'register', shift: 21, bits: 5 },
  rt: { kind: 'register', shift: 16, bits: 5 },
  rd: { kind: 'register', shift: 11, bits: 5 },
  base: { kind: 'base', shift: 21, bits: 5 },
  ft: { kind: 'floatRegister', shift: 16, bits: 5 },
  fs: { kind: 'floatRegister', shift: 11, bits: 5 },
  fd: { kind: 'floatRegister', shift: 6, bits: 5 },
  control: { kind: 'controlRegister', shift: 11, bits: 5 },
  imm: { kind: 'signed', shift: 0, bits: 16 },
  offset: { kind: 'signed', shift: 0, bits: 16 },
  uimm: { kind: 'unsigned', shift: 0, bits: 16 },
  shamt: { kind: 'unsigned', shift: 6, bits: 5 },
  code: { kind: 'unsigned', shift: 6, bits: 20 },
  /** The FPU flag that is tested. */
  cc: { kind: 'unsigned', shift: 18, bits: 3 },
  /** The FPU flag that a comparison sets. */
  flag: { kind: 'unsigned', shift: 8, bits: 3 },
  /** Words from the next instruction. */
  label: { kind: 'branchLabel', shift: 0, bits: 16 },
  /** A word's address within the instruction's own 256 MiB. */
  target: { kind: 'jumpLabel', shift: 0, bits: 26 },
} as const satisfies Record<string, InstructionField>;

export type FieldName = keyof typeof FIELDS;

export function maskOf({ shift, bits }: InstructionField): number {
  return ((1 << bits) - 1) << shift;
}

export function isSigned({ kind }: InstructionField): boolean {
  return kind === 'signed' || kind === 'branchLabel';
}

export function readField(field: InstructionField, word: number): number {
  const top = word << (32 - field.shift - field.bits);
  return isSigned(field) ? top >> (32 - field.bits) : top >>> (32 - field.bits);
}

/** The address that a label's field names, in an instruction at `address`. */
export function labelAddress(field: InstructionField, word: number, address: number): number {
  const value = readField(field, word);
  if (field.kind === 'branchLabel') return (address + 4 + 4 * value) >>> 0;
  return (((address + 4) & 0xf0000000) | (value << 2)) >>> 0;
}
