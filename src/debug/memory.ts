/** Resolves the places that a user types, and reads and edits the memory there. */
import { quote } from '../core/diagnostic.ts';
import { type Edit, editOfValue } from '../core/input.ts';
import type { Cell, MemoryQuery, MemoryRow, Refusal, ValueFormat, VariableView } from './api.ts';
import type { Address, DataSymbol, DataType, TargetCpu, TargetMemory } from './target.ts';
import { type Bytes, numberIn, parseInteger, parseValue, showNumber, showValue } from './values.ts';

const MAX_CELLS = 256;
const EDITABLE_SIZES = [1, 2, 4, 8];

export interface Located extends Address {
  /** Where the text names a whole variable, or an element or member of one. */
  readonly type?: DataType;
}

/** Reads a name or an address, then any `[index]`, `.member` and offset. */
export function locate(memory: TargetMemory, text: string): Located | Refusal {
  const [, head = '', tail = ''] = /^([^-+[]*)(.*)$/.exec(text.replace(/\s/g, '')) ?? [];
  // A dot may be part of a label, or come before a member.
  const whole = named(memory, head);
  const name = whole ? head : head.split('.')[0];
  let place = whole ?? named(memory, name);
  if (!place) return { problem: `${quote(head || text)} is no label, register or address.` };
  for (const [part] of (head.slice(name.length) + tail).matchAll(/.[^-+[.]*/g)) {
    const next = follow(place, part, memory.wordSize);
    if (!next) return { problem: `${quote(part)} means nothing after ${quote(name)}.` };
    place = next;
  }
  if (memory.read(place.space, place.address) !== undefined) return place;
  return { problem: `There is no memory at ${memory.name(place)}.` };
}

export function bytesAt(memory: TargetMemory, { space, address }: Address): Bytes {
  return (offset) => memory.read(space, address + offset);
}

export function memoryRows(memory: TargetMemory, query: MemoryQuery): MemoryRow[] | Refusal {
  const place = locate(memory, query.at);
  if ('problem' in place) return place;
  const { space } = place;
  const { format, skip = 0 } = query;
  const asked = query.size ?? (format === 'text' ? 1 : memory.wordSize);
  const size = format === 'float' ? Math.max(4, asked) : asked;
  const [rows, columns] = [query.rows, query.columns].map((count) => Math.min(count, MAX_CELLS));
  const start = place.address - (place.address % Math.min(size, memory.wordSize));
  const labels = new Map(
    memory.globals.filter((each) => each.space === space).map((each) => [each.address, each.name]),
  );
  const cellAt = (address: number): MemoryRow['cells'][number] => {
    const cell = { space, address, size };
    const value = numberIn(bytesAt(memory, cell), size);
    const names = Array.from({ length: size }, (_, i) => labels.get(address + i));
    return {
      text: value === undefined ? '' : showNumber(value, size, format),
      label: names.find(Boolean) ?? null,
      cell: value !== undefined && memory.isEditable(cell) ? cell : null,
    };
  };
  return Array.from({ length: rows }, (_, row) => start + (row + skip) * columns * size)
    .filter((address) => address >= 0 && address < 2 ** memory.addressBits)
    .map((address) => ({
      hex: memory.name({ space, address }),
      cells: Array.from({ length: columns }, (_, column) => cellAt(address + column * size)),
    }));
}

export function variables(memory: TargetMemory): Omit<VariableView, 'changed'>[] {
  return [...memory.locals(), ...memory.globals].map((symbol) => {
    const { name, type, space, address, scattered, local = false } = symbol;
    const { size, element, members, format = 'hex' } = type;
    const cell = { space, address, size };
    const isPlain = !element && !members && !scattered && EDITABLE_SIZES.includes(size);
    const bytes: Bytes = (i) => memory.read(space, scattered?.[i] ?? address + i);
    const isFirst = local || named(memory, name) === symbol;
    return {
      name,
      type: type.name,
      text: showValue(type, bytes),
      local,
      at: scattered ? null : isFirst ? name : memory.name(symbol),
      cell: isPlain && memory.isEditable(cell) ? cell : null,
      format,
    };
  });
}

export function editOf(
  cpu: TargetCpu,
  cell: Cell,
  typed: string,
  format: ValueFormat,
): Edit | Refusal {
  const { space, address, size } = cell;
  const text = typed.trim();
  const labelled =
    cpu.memory.globals.find(({ name }) => name === text)?.address ??
    [...cpu.code.labels].find(([, name]) => name === text)?.[0];
  const value =
    parseValue(text, size, format) ?? (labelled === undefined ? undefined : BigInt(labelled));
  const isRegister = cpu
    .registers()
    .some((each) => each.cell?.space === space && each.cell.address === address);
  const isCell = EDITABLE_SIZES.includes(size) && (isRegister || cpu.memory.isEditable(cell));
  if (!isCell) return { problem: 'That cannot be changed.' };
  if (value === undefined) {
    return { problem: `${quote(text)} is no number, label or character in quotes.` };
  }
  const unsigned = BigInt.asUintN(8 * size, value);
  if (value !== unsigned && value !== BigInt.asIntN(8 * size, value)) {
    return { problem: `${text} does not fit in ${8 * size} bits.` };
  }
  if (space === 'pc' && !cpu.code.at(Number(unsigned))) {
    return { problem: `There is no instruction at ${cpu.code.hex(Number(unsigned))}.` };
  }
  return editOfValue(cell, value);
}

function named(memory: TargetMemory, text: string): Located | undefined {
  const isIt = ({ name }: DataSymbol): boolean => name === text;
  const local = memory.locals().find((each) => isIt(each) && !each.scattered);
  return local ?? memory.globals.find(isIt) ?? memory.locate(text);
}

function follow(place: Located, part: string, wordSize: number): Located | undefined {
  const { space, address, type } = place;
  if (part.startsWith('.')) {
    const member = type?.members?.find(({ name }) => name === part.slice(1));
    return member && { space, address: address + member.offset, type: member.type };
  }
  const index = /^\[(.*)\]$/.exec(part)?.[1];
  const number = parseInteger(index ?? part);
  if (number === undefined) return undefined;
  if (index === undefined) return { space, address: address + number };
  const element = type?.element ?? type;
  return { space, address: address + number * (element?.size ?? wordSize), type: element };
}
