import { BIT_NAMES, hex, SFR_NAMES } from './cpu/sfr.ts';
import { decode, type Operand } from './instructions.ts';

export interface Disassembly {
  /** Such as `JNB P1.0,0x0123`. */
  readonly text: string;
  readonly length: number;
  readonly cycles: number;
  readonly help: string;
}

export function disassemble(code: Uint8Array, address: number): Disassembly {
  const { mnemonic, operands, length, cycles, help } = decode(code[address]);
  const bytes = Array.from({ length }, (_, i) => code[(address + i) & 0xffff]);
  const next = (address + length) & 0xffff;
  const texts = operands.map((operand) => operandText(operand, bytes, next));
  return { text: `${mnemonic} ${texts.join(',')}`.trimEnd(), length, cycles, help };
}

function operandText({ kind, offset }: Operand, bytes: readonly number[], next: number): string {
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
      return hex((byte << 8) | bytes[offset + 1], 4);
    case 'addr11':
      return hex((next & 0xf800) | ((opcode >> 5) << 8) | byte, 4);
    case 'rel':
      return hex((next + ((byte << 24) >> 24)) & 0xffff, 4);
    default:
      return kind;
  }
}

function directText(address: number): string {
  return SFR_NAMES.get(address) ?? hex(address, 2);
}

function bitText(bit: number): string {
  const address = bit < 0x80 ? 0x20 + (bit >> 3) : bit & 0xf8;
  return BIT_NAMES.get(bit) ?? `${directText(address)}.${bit & 7}`;
}
