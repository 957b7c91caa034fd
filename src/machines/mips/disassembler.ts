import { decode, type InstructionField, operandsOf } from './instructions/index.ts';
import { hex } from './layout.ts';
import { REGISTER_NAMES } from './registers.ts';

/**
 * A word as source code that assembles back to it, given labels. `labelAt` names the address that a
 * branch or jump goes to.
 */
export function disassemble(
  word: number,
  address: number,
  labelAt: (address: number) => string | undefined = () => undefined,
): string {
  const form = decode(word);
  if (!form) return `.word ${hex(word)}`;
  const show = ({ kind, bits }: InstructionField, value: number): string => {
    if (kind === 'register' || kind === 'base') return `$${REGISTER_NAMES[value]}`;
    if (kind === 'floatRegister') return `$f${value}`;
    if (kind === 'controlRegister') return `$${value}`;
    if (kind === 'branchLabel' || kind === 'jumpLabel') return labelAt(value) ?? hex(value);
    return kind === 'unsigned' && bits === 16 && value > 9 ? `0x${value.toString(16)}` : `${value}`;
  };
  const shown = operandsOf(form, word, address).map((value, i) => show(form.operands[i], value));
  const operands = form.syntax.slice(form.mnemonic.length);
  return form.mnemonic + operands.replace(/\w+/g, () => shown.shift() ?? '');
}
