/** The debugger's view of a Pi's RAM and registers. */
import type { RegisterView } from '../../../debug/api.ts';
import type { DataSymbol, TargetMemory } from '../../../debug/target.ts';
import { parseInteger, showNumber } from '../../../debug/values.ts';
import type { PiCpu } from '../cpu.ts';
import { REGISTERS, SPACE } from '../edit.ts';
import type { PiMachine } from '../machine.ts';
import type { PiCode } from './code.ts';

/** Smaller numbers are seldom addresses, even in an image that is linked for 0. */
const MIN_POINTER = 0x1000;

export function memoryOf(
  { cpu, board }: PiMachine,
  code: PiCode,
  variables: Pick<TargetMemory, 'globals' | 'locals'>,
): TargetMemory {
  const { ram } = cpu.engine;
  const { pointerBytes, dwarfRegisters, linkRegister } = code.flow.cpu;
  const addressOf = (text: string): number | undefined => {
    const typed = text.toLowerCase().replace(/^\$/, '');
    const name = typed === 'lr' ? dwarfRegisters[linkRegister] : typed;
    const register = cpu.registers().find((each) => each.name === name);
    if (register) return Number(register.value);
    return [...code.labels].find(([, label]) => label === text)?.[0] ?? parseInteger(text);
  };
  const data: DataSymbol | undefined = variables.globals[0];
  return {
    ...variables,
    wordSize: 4,
    addressBits: 8 * pointerBytes,
    regions: [
      ...(data ? [{ name: 'Data', at: code.hex(data.address) }] : []),
      { name: 'Stack', at: 'sp' },
      { name: 'Framebuffer', at: code.hex(board.video.address) },
      { name: 'Code', at: code.hex(code.roots[0]) },
    ],
    locate(text) {
      const address = addressOf(text);
      return address === undefined ? undefined : { space: SPACE, address };
    },
    name: ({ address }) => code.hex(Math.max(0, address)),
    // A peripheral is not read, since reading may change it.
    read(_space, address) {
      const word = ram.wordAt(address);
      return word === undefined ? undefined : (word >> (8 * (address % 4))) & 0xff;
    },
    isEditable: ({ space, address, size }) =>
      space === REGISTERS || (space === SPACE && ram.view(address, size).length === size),
  };
}

export function registersOf(cpu: PiCpu, code: PiCode): Omit<RegisterView, 'changed'>[] {
  return cpu.registers().map(({ name, group, bytes, value, text }, index) => {
    const isAddress = ['pc', 'sp'].includes(name) || name.includes('_');
    // A vector register is edited by its low half, in hex.
    const [size, format] = [Math.min(bytes, 8), isAddress || text ? 'hex' : 'signed'] as const;
    const label = value >= MIN_POINTER && name !== 'sp' && code.nameOf(Number(value));
    const number = format === 'hex' ? `0x${value.toString(16)}` : showNumber(value, size, format);
    return {
      name,
      group,
      hex: showNumber(value, bytes, 'hex'),
      text: text ?? (label || number),
      cell: { space: name === 'pc' ? 'pc' : REGISTERS, address: index, size },
      format,
    };
  });
}
