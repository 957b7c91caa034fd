import { BIT_NAMES, byteOfBit, hex, SFR_NAMES } from './cpu/sfr.ts';
import { decode, type Mcs51Operand } from './instructions.ts';

export interface Mcs51Disassembly {
  /** Such as `JNB P1.0,0x0123`. */
  readonly text: string;
  readonly length: number;
  readonly cycles: number;
  readonly help: string;
}

export function disassemble(code: Uint8Array, address: number): Mcs51Disassembly {
  const { mnemonic, operands, length, cycles, help } = decode(code[address]);
  const bytes = Array.from({ length }, (_, i) => code[(address + i) & 0xffff]);
  const destination = destinationOf(code, address) ?? 0;
  const texts = operands.map((operand) => operandText(operand, bytes, destination));
  return { text: `${mnemonic} ${texts.join(',')}`.trimEnd(), length, cycles, help };
}

/** The address that a jump or a call names. */
export function destinationOf(code: Uint8Array, address: number): number | undefined {
  const { operands, length } = decode(code[address]);
  const { kind, offset = 0 } = operands.at(-1) ?? {};
  const byte = code[(address + offset) & 0xffff];
  const next = (address + length) & 0xffff;
  if (kind === 'addr16') return (byte << 8) | code[(address + offset + 1) & 0xffff];
  if (kind === 'addr11') return (next & 0xf800) | ((code[address] >> 5) << 8) | byte;
  return kind === 'rel' ? (next + ((byte << 24) >> 24)) & 0xffff : undefined;
}

function operandText({ kind, offset }: Mcs51Operand, bytes: readonly number[], to: number): string {
  const [opcode] = bytes;
  const byte = bytes[offset];
  switch (kind) {
    case 'Rn':
      return `R${opcode & 7}`;
    case '@Ri':
    case '@Rx':
      return `@R${opcode & 1}`;
    case 'direct':
      return directText(byte);
    case 'bit':
      return bitText(byte);
    case '/bit':
      return `/${bitText(byte)}`;
    case '#data':
      return `#${hex(byte, 2)}`;
    case '#data16':
      return `#${hex((byte << 8) | bytes[offset + 1], 4)}`;
    case 'addr16':
    case 'addr11':
    case 'rel':
      return hex(to, 4);
    default:
      return kind;
  }
}

function directText(address: number): string {
  return SFR_NAMES.get(address) ?? hex(address, 2);
}

function bitText(bit: number): string {
  return BIT_NAMES.get(bit) ?? `${directText(byteOfBit(bit))}.${bit & 7}`;
}
