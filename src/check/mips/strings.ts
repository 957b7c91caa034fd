/** Strings in a MIPS program's memory, stored as its assembler stores the same text. */
import { fromByteString, toByteString } from '../../core/byte-string.ts';
import { decodeText } from '../../core/files.ts';
import { storedText } from '../../machines/mips/assembler/literals.ts';
import type { MipsMachine } from '../../machines/mips/machine.ts';

const LONGEST_STRING = 1024 * 1024;

/** With its zero byte. */
export function stringToBytes({ image }: MipsMachine, text: string): Uint8Array {
  return fromByteString(storedText(`${text}\0`, image.dialect.strings));
}

/** The characters before the first zero byte. */
export function bytesToString({ image }: MipsMachine, bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  const decode = image.dialect.strings.utf8 ? decodeText : toByteString;
  return decode(end < 0 ? bytes : bytes.subarray(0, end));
}

/** Empty where there is no data memory. */
export function stringAt(machine: MipsMachine, address: number): string {
  return bytesToString(machine, machine.memory.view(address >>> 0, LONGEST_STRING));
}
