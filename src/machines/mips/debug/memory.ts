import type { Cell, RegisterView, ValueFormat } from '../../../debug/api.ts';
import type {
  Address,
  DataSymbol,
  DataType,
  TargetCode,
  TargetMemory,
} from '../../../debug/target.ts';
import { parseInteger, showNumber } from '../../../debug/values.ts';
import type { MipsCpu } from '../cpu/cpu.ts';
import type { ImageSymbol, MipsImage } from '../image.ts';
import { hex, within } from '../layout.ts';
import type { MipsMachine } from '../machine.ts';
import { CAUSE, EPC, REGISTER_NAMES, STATUS, VADDR } from '../registers.ts';

export const SPACE = 'memory';
const UNITS: Readonly<Record<string, readonly [number, ValueFormat]>> = {
  word: [4, 'signed'],
  half: [2, 'signed'],
  byte: [1, 'signed'],
  float: [4, 'float'],
  double: [8, 'float'],
  ascii: [1, 'text'],
  asciiz: [1, 'text'],
};
const DIRECTIVE = /\.(word|half|byte|float|double|asciiz?|space)\b(.*)/i;
/** A label may stand on a line of its own, this far above its data. */
const DIRECTIVE_LINES = 4;
/** Below this, a register that equals a label's address is far more likely just a number. */
const MIN_POINTER = 0x1000;

const CONTROL = { vaddr: VADDR, status: STATUS, cause: CAUSE, epc: EPC };

export function memoryOf(machine: MipsMachine, globals: readonly DataSymbol[]): TargetMemory {
  const { cpu, memory, image } = machine;
  const { layout } = image;
  return {
    wordSize: 4,
    addressBits: 32,
    globals,
    regions: [
      { name: 'Data', at: hex(layout.staticBase) },
      { name: 'Stack', at: '$sp' },
      { name: 'Heap', at: hex(layout.heapBase) },
      { name: 'Globals', at: '$gp' },
      { name: 'Devices', at: hex(layout.devices.start) },
      { name: 'Code', at: hex(layout.text.start) },
    ],
    locals: () => [],
    locate(text) {
      // As in an instruction: 8($sp).
      const [, offset = '', inner = text] = /^(\w*)\((.*)\)$/.exec(text) ?? [];
      const name = inner.replace(/^\$/, '').toLowerCase();
      const number = /^\$\d+$/.test(inner) ? Number(name) : REGISTER_NAMES.indexOf(name);
      const base =
        image.symbols.find((each) => each.name === inner)?.address ??
        (name === 'pc' ? cpu.pc : (cpu.registers[number] ?? parseInteger(inner)));
      const added = offset ? parseInteger(offset) : 0;
      if (base === undefined || added === undefined || base >= 2 ** 32) return undefined;
      return { space: SPACE, address: (base + added) >>> 0 };
    },
    name: ({ address }: Address) => hex(address),
    read(_space, address) {
      const word = memory.peek(
        memory.codeAt(address - (address % 4)) ? address - (address % 4) : address,
      );
      return word === undefined ? undefined : (word >> (8 * (address % 4))) & 0xff;
    },
    isEditable: ({ space, address, size }: Cell) =>
      space === SPACE &&
      address % Math.min(size, 4) === 0 &&
      memory.view(address, size).length === size,
  };
}

/** The labels of data, each with the type that its directive gives. */
export function globalsOf(image: MipsImage): DataSymbol[] {
  const lines = new Map([...image.sources].map(([file, text]) => [file, text.split(/\r\n?|\n/)]));
  const symbols = image.symbols
    .filter(({ kind }) => kind === 'data')
    .toSorted((a, b) => a.address - b.address);
  let next = 0;
  return symbols.map((symbol) => {
    const { name, address, file, line } = symbol;
    while (symbols[next]?.address <= address) next++;
    const near = lines.get(file)?.slice(line - 1, line - 1 + DIRECTIVE_LINES) ?? [];
    const directive = DIRECTIVE.exec(near.map((text) => text.replace(/#.*/, '')).join('\n'));
    return { name, space: SPACE, address, type: typeOf(image, symbol, symbols[next], directive) };
  });
}

function typeOf(
  { data, layout }: MipsImage,
  { address }: ImageSymbol,
  next: ImageSymbol | undefined,
  directive: RegExpExecArray | null,
): DataType {
  const [name, operands] = [directive?.[1].toLowerCase() ?? 'word', directive?.[2].trim() ?? ''];
  const filled = data.findLast((each) => each.address <= address);
  const isNeighbour = next && within(layout.data, next.address) === within(layout.data, address);
  const stated = name === 'space' ? parseInteger(operands) : undefined;
  const end = isNeighbour ? next.address : (filled?.address ?? 0) + (filled?.bytes.length ?? 0);
  const room = stated ?? end - address;
  const [size, format] = UNITS[name] ?? UNITS[room % 4 || address % 4 ? 'byte' : 'word'];
  const element = { name: `.${name}`, size, format };
  // What follows a lone byte or half may be only padding.
  const isLone = room < 2 * size || (room <= 4 && !/[,:]/.test(operands) && stated === undefined);
  if (isLone && format !== 'text') return element;
  const count = Math.max(1, Math.floor(room / size));
  const title = name === 'space' ? `.space ${room}` : `.${name} × ${count}`;
  return { name: title, size: count * size, element, ...(format === 'text' && { format }) };
}

export function registersOf(
  cpu: MipsCpu,
  code: TargetCode,
  globals: readonly DataSymbol[],
): Omit<RegisterView, 'changed'>[] {
  const labelAt = (address: number): string | undefined =>
    address < MIN_POINTER
      ? undefined
      : (code.labels.get(address) ?? globals.find((each) => each.address === address)?.name);
  const register = (
    group: string,
    name: string,
    [space, address, value]: readonly [string, number, number],
    format: ValueFormat = 'signed',
  ): Omit<RegisterView, 'changed'> => ({
    name,
    group,
    hex: hex(value),
    text: (format !== 'float' && labelAt(value >>> 0)) || showNumber(value, 4, format),
    cell: name === '$zero' ? null : { space, address, size: 4 },
    format,
  });
  const from = (bank: 'registers' | 'hiLo' | 'floats' | 'flags' | 'control', i: number) =>
    [bank, i, cpu[bank][i]] as const;
  return [
    ...REGISTER_NAMES.map((name, i) => register('Registers', `$${name}`, from('registers', i))),
    register('Registers', 'pc', ['pc', 0, cpu.pc], 'hex'),
    register('Registers', 'hi', from('hiLo', 1)),
    register('Registers', 'lo', from('hiLo', 0)),
    ...Array.from(cpu.floats, (_, i) => register('FPU', `$f${i}`, from('floats', i), 'float')),
    ...Array.from(cpu.flags, (_, i) => register('FPU', `flag ${i}`, from('flags', i))),
    ...Object.entries(CONTROL).map(([name, i]) =>
      register('Coprocessor 0', name, from('control', i), 'hex'),
    ),
  ];
}
